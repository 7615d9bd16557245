#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pool_copies.h"
#include "base/vec.h"

#include <string.h>

#define LAST_GENERATION ((1u << (32u - GW_SLOT_BITS)) - 1u)

bool gw_pool_init(gw_pool *pool, const gw_allocator *allocator, uint32_t capacity,
                  size_t record_size, const gw_param_table *table, const char *limit)
{
    *pool = (gw_pool){
        .table = table, .limit = limit, .record_size = (uint32_t)record_size, .capacity = capacity};
    size_t params_size = table ? table->size : 0;
    size_t slot_size = 4 * sizeof(uint32_t) + record_size + params_size;
    pool->ids =
        gw_allocate(allocator, capacity * slot_size + bit_words(capacity) * sizeof(uint32_t), 1);
    if (!pool->ids) {
        return false;
    }
    pool->generations = pool->ids + capacity;
    pool->user_data = pool->generations + capacity;
    pool->records = (char *)(pool->user_data + 2 * (size_t)capacity);
    pool->params = pool->records + capacity * record_size;
    pool->edited = (void *)(pool->params + capacity * params_size);
    return true;
}

void gw_pool_free(gw_pool *pool, const gw_allocator *allocator)
{
    gw_pool_free_copies(pool, allocator);
    gw_release(allocator, pool->ids);
    *pool = (gw_pool){0};
}

gw_result gw_pool_check_room(const gw_pool *pool, gw_error *error)
{
    if (pool->count == pool->capacity) {
        return gw_fail(error, GW_ERROR_FULL, pool->limit, "is %u, and all are in use",
                       pool->capacity);
    }
    return GW_OK;
}

void gw_pool_add_as(gw_pool *pool, const void *params, uint32_t id)
{
    uint32_t slot = slot_of(id);
    /* Slots that are skipped count as used once, so that every saved generation is above 0. */
    for (; pool->ever_used <= slot; pool->ever_used++) {
        pool->generations[pool->ever_used] = 1;
        pool_edit(pool, pool->ever_used);
    }
    pool->generations[slot] = id >> GW_SLOT_BITS;
    pool->ids[slot] = id;
    pool->user_data[2 * slot] = pool->user_data[2 * slot + 1] = 0;
    memset(pool_edit(pool, slot), 0, pool->record_size);
    if (pool->table) {
        memcpy(pool_params_at(pool, slot), params, pool->table->size);
    }
    pool->count++;
    pool->extent = max_u(pool->extent, slot + 1);
}

gw_result gw_pool_add(gw_pool *pool, const void *params, uint32_t *id, gw_error *error)
{
    GW_TRY(gw_pool_check_room(pool, error));
    uint32_t slot = pool->first_free;
    while (pool->ids[slot]) {
        slot++;
    }
    *id = (pool->generations[slot] % LAST_GENERATION + 1) << GW_SLOT_BITS | slot;
    gw_pool_add_as(pool, params, *id);
    pool->first_free = slot + 1;
    return GW_OK;
}

static void edit_all(gw_pool *pool)
{
    if (pool->ever_used) {
        memset(pool->edited, 255, bit_words(pool->ever_used) * sizeof *pool->edited);
    }
}

static void forget_all(gw_pool *pool)
{
    edit_all(pool);
    if (pool->ever_used) {
        memset(pool->ids, 0, pool->ever_used * sizeof *pool->ids);
        memset(pool->generations, 0, pool->ever_used * sizeof *pool->generations);
        memset(pool->user_data, 0, 2 * sizeof *pool->user_data * pool->ever_used);
    }
    pool->count = pool->extent = pool->ever_used = pool->first_free = 0;
}

void gw_pool_copy_handles(gw_pool *pool, const gw_pool *from)
{
    forget_all(pool);
    for (uint32_t slot = 0; slot < from->ever_used; slot++) {
        if (from->ids[slot]) {
            gw_pool_add_as(pool, pool->table ? pool->table->defaults : NULL, from->ids[slot]);
        }
        pool->generations[slot] = from->generations[slot];
        pool_edit(pool, slot);
        pool->ever_used = slot + 1;
    }
}

void gw_pool_remove(gw_pool *pool, uint32_t id)
{
    pool_edit(pool, slot_of(id));
    pool->ids[slot_of(id)] = 0;
    pool->count--;
    pool->first_free = min_u(pool->first_free, slot_of(id));
    while (pool->extent && !pool->ids[pool->extent - 1]) {
        pool->extent--;
    }
}

gw_result gw_pool_check(const gw_pool *pool, uint32_t id, const char *field, gw_error *error)
{
    if (pool_has(pool, id)) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_STALE, field, "%u is gone, or never was", id);
}

gw_result gw_pool_set_user_data(gw_pool *pool, uint32_t id, uint64_t user_data, const char *field,
                                gw_error *error)
{
    GW_TRY(gw_pool_check(pool, id, field, error));
    pool_edit(pool, slot_of(id));
    pool->user_data[2 * slot_of(id)] = (uint32_t)user_data;
    pool->user_data[2 * slot_of(id) + 1] = (uint32_t)(user_data >> 32);
    return GW_OK;
}

gw_result gw_pool_get_user_data(const gw_pool *pool, uint32_t id, uint64_t *user_data,
                                const char *field, gw_error *error)
{
    GW_REQUIRE(user_data);
    uint32_t slot = slot_of(id);
    if (slot >= pool->ever_used || pool->generations[slot] != id >> GW_SLOT_BITS) {
        return gw_pool_check(pool, id, field, error);
    }
    *user_data = pool->user_data[2 * slot] | (uint64_t)pool->user_data[2 * slot + 1] << 32;
    return GW_OK;
}

/* The pool's arrays as they lie in memory, for a checkpoint. Each is given with its length in
 * words. */
typedef struct pool_arrays {
    void *at[5];
    size_t words[5];
} pool_arrays;

static pool_arrays arrays_of(const gw_pool *pool)
{
    size_t used = pool->ever_used;
    size_t params_size = pool->table ? pool->table->size : 0;
    return (pool_arrays){
        {pool->ids, pool->generations, pool->user_data, pool->records, pool->params},
        {used, used, 2 * used, (size_t)pool->extent * pool->record_size / 4,
         pool->extent * params_size / 4}};
}

static void save_arrays(const gw_pool *pool, gw_writer *writer)
{
    gw_write_words(writer, (const uint32_t[]){pool->ever_used, pool->extent, pool->count}, 3);
    pool_arrays arrays = arrays_of(pool);
    for (int i = 0; i < 5; i++) {
        gw_write_words(writer, arrays.at[i], arrays.words[i]);
    }
}

static void load_arrays(gw_pool *pool, gw_reader *reader)
{
    pool->ever_used = gw_read_u32(reader);
    pool->extent = gw_read_u32(reader);
    pool->count = gw_read_u32(reader);
    pool_arrays arrays = arrays_of(pool);
    for (int i = 0; i < 5; i++) {
        gw_read_words(reader, arrays.at[i], arrays.words[i]);
    }
}

void gw_pool_save(const gw_pool *pool, gw_writer *writer)
{
    if (writer->checkpoint) {
        save_arrays(pool, writer);
        return;
    }
    gw_write_u32(writer, pool->ever_used);
    for (uint32_t slot = 0; slot < pool->ever_used; slot++) {
        gw_write_u32(writer, pool->generations[slot] << 1 | (pool->ids[slot] != 0));
        if (pool->ids[slot]) {
            gw_write_array(writer, pool_at(pool, slot), 1, pool->record_size);
            if (pool->table) {
                gw_write_params(writer, pool_params_at(pool, slot));
            }
        }
    }
    /* Zeros at the end are left out, so a game with no user data has its hash as the checksum. */
    uint32_t words = writer->omits_user_data ? 0 : 2 * pool->ever_used;
    while (words && !pool->user_data[words - 1]) {
        words--;
    }
    gw_write_u32(writer, words);
    gw_write_words(writer, pool->user_data, words);
}

void gw_pool_load(gw_pool *pool, gw_reader *reader)
{
    forget_all(pool);
    if (reader->is_checkpoint) {
        load_arrays(pool, reader);
        return;
    }
    uint32_t used = gw_read_u32(reader);
    gw_read_fits(reader, used, pool->capacity, pool->limit);
    for (uint32_t slot = 0; slot < used; slot++) {
        uint32_t word = gw_read_u32(reader);
        uint32_t generation = word >> 1;
        if (!gw_read_check(reader, generation && generation <= LAST_GENERATION, "handles")) {
            return;
        }
        pool_edit(pool, slot);
        pool->generations[slot] = generation;
        pool->ever_used = slot + 1;
        if (word & 1u) {
            pool->ids[slot] = generation << GW_SLOT_BITS | slot;
            pool->count++;
            pool->extent = slot + 1;
            gw_read_record(reader, pool_at(pool, slot), pool->record_size);
            if (pool->table) {
                gw_read_params(reader, pool->table, pool_params_at(pool, slot));
            }
        }
    }
    uint32_t words = reader->is_version1 ? 0 : gw_read_u32(reader);
    if (gw_read_check(reader, words <= 2 * pool->ever_used, "user data")) {
        gw_read_words(reader, pool->user_data, words);
    }
}
