/*
 * The space as mechanics see it. Each kind of thing has a pool of records, which is state, and an
 * index of proxies and a broad phase, which follow from the records. Calls here trust their input.
 */
#ifndef GW_SPACE_SPACE_H
#define GW_SPACE_SPACE_H

#include "base/pool.h"
#include "space/broad_phase.h"

#include <groundwork/bodies.h>
#include <groundwork/jobs.h>
#include <groundwork/things.h>

#define GW_THING_KINDS 6u
#define KIND_BIT(kind) (1u << (kind))
/* The bit of tiles stands for the space's own level too. */
#define STATIC_KINDS KIND_BIT(GW_THING_TILE)
#define SURFACE_KINDS (STATIC_KINDS | KIND_BIT(GW_THING_PART))
#define SOLID_KINDS (SURFACE_KINDS | KIND_BIT(GW_THING_BODY) | KIND_BIT(GW_THING_CHARACTER))
#define MECHANICS_STOPS (2u * GW_STOPS_HOLES - 1)

/* The record of a part, a tile, a body or a character. The last two also have gw_body_params. */
typedef struct gw_placement {
    gw_pose pose;
    uint32_t fingerprint[2]; /* Of its triangles or hulls: low word, high word. Else zeros. */
    gw_pose before;          /* Its pose when the epoch began in which it last changed. */
    uint32_t epoch;
    uint32_t own_stops; /* Its mask plus one, so that 0 is GW_STOPS_DEFAULT. */
    uint32_t
        key[2]; /* A tile's. In a body, the first word is the hole system that added it, or 0. */
} gw_placement;

/* The record of a target, beside its gw_target_params. */
typedef struct gw_target {
    gw_pose pose;
    uint32_t owner_kind, owner_id;
    uint32_t takes_shape;
    gw_pose offset; /* From its owner. */
} gw_target;

/* A shape about its own origin: triangles, hulls, or else a primitive. */
typedef struct gw_shape {
    const gw_level *triangles;
    const struct gw_hulls *hulls;
    uint32_t primitive; /* A gw_body_shape. */
    gw_vec3 half;       /* Of the primitive itself, which may not fill the extent it was given. */
} gw_shape;

typedef struct gw_proxy {
    gw_shape shape;
    gw_box bounds; /* In the world, with a margin. */
    gw_box swept;  /* Around all of its way from `before` to `pose`. */
    /* The targets that ride on a thing are chained by slot plus one. */
    uint32_t first_rider, next_rider;
} gw_proxy;

typedef struct gw_thing_index {
    gw_proxy *proxies; /* By slot. NULL until the kind is reserved. */
    uint32_t *changed; /* One bit a slot: it is alive, and changed in the present epoch. */
    gw_broad_phase tree;
    uint32_t slot_limit; /* No slot from here on has ever been in the tree. */
    uint32_t default_stops;
    uint32_t own_stops_seen; /* No thing of this kind has a bit of its own outside this. */
} gw_thing_index;

/* Where a thing was until it was removed or teleported. */
typedef struct gw_vacancy {
    uint32_t kind, id;
    gw_box bounds;
} gw_vacancy;

#define GW_MAX_VACANCIES 256u

/* See changes.h. */
typedef struct gw_change_log {
    uint32_t epoch;
    uint32_t is_read;       /* A step has read it, so the next change begins another epoch. */
    uint32_t is_incomplete; /* It could not hold all that changed. */
    uint32_t vacancy_count;
    gw_vacancy vacancies[GW_MAX_VACANCIES];
} gw_change_log;

/* Triangles or hulls that the game has lent to the space. */
typedef struct gw_loan {
    uint64_t fingerprint;
    const void *shape;
    bool is_hulls;
} gw_loan;

struct gw_space {
    const gw_level *level; /* May be NULL, and is not all of the ground: ask through query.h. */
    gw_config config;
    gw_allocator allocator;
    float tick_seconds;

    gw_pool pools[GW_THING_KINDS]; /* By gw_thing_kind. */
    gw_change_log *surface_log, *body_log;

    /* Not state. */
    gw_jobs jobs;
    const void *character_keeper; /* The jump system whose characters are things here, or NULL. */
    uint32_t hole_systems_made;   /* Each marks the bodies that it adds with its number. */
    uint32_t restores;
    gw_thing_index indices[GW_THING_KINDS];
    uint8_t live_kinds[MECHANICS_STOPS + 1]; /* By mask: see query_live_kinds. */
    uint32_t target_owner_kinds; /* The kinds through which some target has been found. */
    uint32_t surface_edits;      /* Moves whenever a part or a tile changes, and at each restore. */
    gw_loan *loans;              /* In order of fingerprint. */
    uint32_t loan_count, loan_capacity;
    gw_writer backup; /* To undo a restore that fails part way. */
};

static inline gw_thing thing_of(uint32_t kind, uint32_t id)
{
    return (gw_thing){kind, id};
}

static inline bool same_thing(gw_thing a, gw_thing b)
{
    return a.kind == b.kind && a.id == b.id;
}

static inline bool space_has(const gw_space *space, gw_thing thing)
{
    return thing.kind < GW_THING_KINDS && pool_has(&space->pools[thing.kind], thing.id);
}

/* GW_ERROR_INVALID or GW_ERROR_STALE, naming `field`, unless the thing is alive. */
gw_result gw_thing_check(const gw_space *space, gw_thing thing, const char *field, gw_error *error);

/* The next four need a thing that is alive, and the first two one that is not a target. */
static inline const gw_placement *space_placement(const gw_space *space, gw_thing thing)
{
    return pool_at(&space->pools[thing.kind], slot_of(thing.id));
}

/* Every write goes through this, so that checkpoints know of it. */
static inline gw_placement *edit_placement(const gw_space *space, gw_thing thing)
{
    return pool_edit(&space->pools[thing.kind], slot_of(thing.id));
}

static inline gw_proxy *space_proxy(const gw_space *space, gw_thing thing)
{
    return &space->indices[thing.kind].proxies[slot_of(thing.id)];
}

static inline uint32_t space_stops(const gw_space *space, gw_thing thing)
{
    uint32_t own = thing.kind == GW_THING_TARGET ? 0 : space_placement(space, thing)->own_stops;
    return own ? own - 1 : space->indices[thing.kind].default_stops;
}

/* Starts loading a thing's records, which a game's physics has mostly pushed out of the cache. */
static inline void fetch_thing(const gw_space *space, gw_thing thing)
{
    prefetch(&space->pools[thing.kind].ids[slot_of(thing.id)]);
    prefetch_all(space_proxy(space, thing), offsetof(gw_proxy, swept));
    prefetch_all(space_placement(space, thing), sizeof(gw_pose));
}

/* The rest of what a move of it reads. */
static inline void fetch_for_move(const gw_space *space, gw_thing thing)
{
    const gw_broad_phase *tree = &space->indices[thing.kind].tree;
    prefetch(&tree->places[slot_of(thing.id)]);
    prefetch_all(&tree->boxes[slot_of(thing.id)], sizeof(gw_box));
    prefetch(&space_proxy(space, thing)->next_rider);
    prefetch(&space_placement(space, thing)->epoch);
}

/* NULL when it is gone. Every kind's record begins with its pose. */
static inline const gw_pose *space_pose(const gw_space *space, gw_thing thing)
{
    return pool_find(&space->pools[thing.kind], thing.id);
}

/* NULL when it is gone. */
static inline const gw_pose *space_part_pose(const gw_space *space, gw_part_id part)
{
    return space_pose(space, thing_of(GW_THING_PART, part));
}

/* Its centre, or NULL when it is gone. */
static inline const gw_vec3 *space_target_position(const gw_space *space, gw_target_id target)
{
    const gw_pose *pose = space_pose(space, thing_of(GW_THING_TARGET, target));
    return pose ? &pose->position : NULL;
}

/* What a target rides on. Nothing when it rides on nothing, or is gone. */
static inline gw_thing space_target_owner(const gw_space *space, gw_target_id target)
{
    const gw_target *record = pool_find(&space->pools[GW_THING_TARGET], target);
    return record ? thing_of(record->owner_kind, record->owner_id) : thing_of(GW_THING_NONE, 0);
}

/* Each target that rides on a live thing: start with `after` 0, and stop at 0. The order is not
 * state. */
gw_target_id gw_space_next_rider(const gw_space *space, gw_thing owner, gw_target_id after);

/* The nearest whole number of ticks, for 0 to a million seconds. */
static inline uint32_t space_ticks(const gw_space *space, float seconds)
{
    return (uint32_t)((double)seconds * space->config.tick_rate + 0.5);
}

/*
 * Hands a loop to the game's job system, and waits for it. Only one may be under way. Items may
 * read the space and write only what is their own: they push no event, and change no thing.
 */
void *gw_parallel_begin(const gw_space *space, uint32_t count, uint32_t min_range, gw_task *task,
                        void *context);
void gw_parallel_end(const gw_space *space, void *handle);

static inline void parallel_for(const gw_space *space, uint32_t count, uint32_t min_range,
                                gw_task *task, void *context)
{
    gw_parallel_end(space, gw_parallel_begin(space, count, min_range, task, context));
}

/* Only for choosing how to cut work up. No result may depend on it. */
static inline uint32_t space_workers(const gw_space *space)
{
    return max_u(space->jobs.worker_count, 1);
}

/* The released API gives systems a const space. Those that put things in it do so through this. */
static inline gw_space *space_to_change(const gw_space *space)
{
    return (gw_space *)space;
}

/* Takes the memory for a kind, if it has none yet. A system that adds things calls it at creation.
 */
gw_result gw_space_reserve(gw_space *space, uint32_t kind, gw_error *error);

/* What things of a kind stop when they have no mask of their own. It is not saved. */
void gw_space_set_default_stops(gw_space *space, uint32_t kind, uint32_t stops);

/* Within a step, puts a part that moved in this epoch back where it was, and begins no new epoch.
 */
void gw_space_hold_part(gw_space *space, gw_part_id part);

/* Bodies, beyond bodies.h. */

/* Removes a body in the middle of a tick, and logs nothing, so that the epoch goes on. */
void gw_space_drop_body(gw_space *space, gw_body_id body);
/* Gives a live body hulls, which the space borrows, or with NULL its primitive again. */
gw_result gw_space_give_hulls(gw_space *space, gw_body_id body, const struct gw_hulls *hulls,
                              gw_error *error);
/* The bodies of the public calls that lend and release hulls. */
gw_result gw_space_borrow_hulls(gw_space *space, const struct gw_hulls *hulls, gw_error *error);
gw_result gw_space_return_hulls(gw_space *space, const struct gw_hulls *hulls, gw_error *error);

/* Characters. Each is an upright capsule. The jump system owns them, and tells the space. */

gw_result gw_space_add_character(gw_space *space, gw_vec3 feet, float radius, float height,
                                 uint32_t *character, gw_error *error);
/* Call it each step and after a placement or a change of size. `before` is the feet a step ago. */
void gw_space_move_character(gw_space *space, uint32_t character, const gw_vec3 *before,
                             const gw_vec3 *feet, float radius, float height);
void gw_space_remove_character(gw_space *space, uint32_t character);
void gw_space_remove_characters(gw_space *space);

/*
 * For snapshots whose space holds no bodies or characters, because the system's own pool does: the
 * space takes that pool's handles. Then call gw_space_adopt_body or gw_space_move_character for
 * each, with checked values.
 */
void gw_space_adopt_handles(gw_space *space, uint32_t kind, const gw_pool *pool);
void gw_space_adopt_body(gw_space *space, gw_body_id body, const gw_body_params *params,
                         const gw_pose *pose);

#endif
