/*
 * Fixed-capacity slots named by generation handles: 18 bits of slot under 14 of generation. A new
 * record takes the lowest free slot, so the same calls give the same handles everywhere.
 *
 *     for (uint32_t slot = 0; slot < pool->extent; slot++) {
 *         if (pool_id_at(pool, slot)) { record *r = pool_at(pool, slot); ... }
 *     }
 *
 * Records hold no parameter struct, since those grow in later versions and would shift what
 * follows. A pool made with a table keeps one beside each record.
 *
 * A checkpoint copies a pool whole, unless its owner notes every write by pool_edit, and stores it
 * through pool_copies.h.
 */
#ifndef GW_BASE_POOL_H
#define GW_BASE_POOL_H

#include "base/bits.h"
#include "base/stream.h"

#define GW_SLOT_BITS 18u
#define GW_SLOT_MASK ((1u << GW_SLOT_BITS) - 1u)

typedef struct gw_pool {
    char *records;
    char *params;
    uint32_t *ids;            /* Each slot's handle, or 0 while it is free. */
    uint32_t *generations;    /* The last that each slot gave out. */
    uint32_t *user_data;      /* Two words a slot. */
    uint32_t *edited;         /* A bit for each slot that has changed since the copies were told. */
    struct pool_copy *copies; /* A list; see pool_copies.c. */
    const gw_param_table *table;
    const char *limit; /* The field of gw_config that sets the capacity. */
    uint32_t record_size;
    uint32_t capacity;
    uint32_t count;
    uint32_t extent;     /* No slot from here on is alive. */
    uint32_t ever_used;  /* No slot from here on ever was. */
    uint32_t first_free; /* No slot before this is free. */
} gw_pool;

/* `table` may be NULL. On failure the pool can still be freed. */
bool gw_pool_init(gw_pool *pool, const gw_allocator *allocator, uint32_t capacity,
                  size_t record_size, const gw_param_table *table, const char *limit);
void gw_pool_free(gw_pool *pool, const gw_allocator *allocator);

/* GW_ERROR_FULL unless gw_pool_add would succeed. */
gw_result gw_pool_check_room(const gw_pool *pool, gw_error *error);
/* A zeroed record, with a copy of the whole, checked `params` if the pool has a table. */
gw_result gw_pool_add(gw_pool *pool, const void *params, uint32_t *id, gw_error *error);
/* As gw_pool_add, under a handle that another pool of the same capacity has just given out. */
void gw_pool_add_as(gw_pool *pool, const void *params, uint32_t id);
/* Empties the pool and gives it the handles of another, with zeroed records and default params. */
void gw_pool_copy_handles(gw_pool *pool, const gw_pool *from);
/* `id` must be alive. Safe while looping over the slots. */
void gw_pool_remove(gw_pool *pool, uint32_t id);
/* GW_ERROR_STALE, naming `field`, unless `id` is alive. */
gw_result gw_pool_check(const gw_pool *pool, uint32_t id, const char *field, gw_error *error);

/* The bodies of `*_set_user_data` and `*_get_user_data`. A dead handle reads until its slot is
 * reused. */
gw_result gw_pool_set_user_data(gw_pool *pool, uint32_t id, uint64_t user_data, const char *field,
                                gw_error *error);
gw_result gw_pool_get_user_data(const gw_pool *pool, uint32_t id, uint64_t *user_data,
                                const char *field, gw_error *error);

void gw_pool_save(const gw_pool *pool, gw_writer *writer);
/* Checks the handles and the parameters. The records are the caller's to check. */
void gw_pool_load(gw_pool *pool, gw_reader *reader);

static inline uint32_t slot_of(uint32_t id)
{
    return id & GW_SLOT_MASK;
}

static inline uint32_t pool_id_at(const gw_pool *pool, uint32_t slot)
{
    return pool->ids[slot];
}

static inline void *pool_at(const gw_pool *pool, uint32_t slot)
{
    return pool->records + (size_t)slot * pool->record_size;
}

/* For writing to a slot's record or its parameters. */
static inline void *pool_edit(const gw_pool *pool, uint32_t slot)
{
    put_bit(pool->edited, slot, true);
    return pool_at(pool, slot);
}

static inline void *pool_params_at(const gw_pool *pool, uint32_t slot)
{
    return pool->params + (size_t)slot * pool->table->size;
}

static inline bool pool_has(const gw_pool *pool, uint32_t id)
{
    return id != 0 && slot_of(id) < pool->extent && pool->ids[slot_of(id)] == id;
}

/* The record of a handle, or NULL when it is dead. */
static inline void *pool_find(const gw_pool *pool, uint32_t id)
{
    return pool_has(pool, id) ? pool_at(pool, slot_of(id)) : NULL;
}

#endif
