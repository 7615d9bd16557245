/* What the files of the space share, and mechanics do not need. */
#ifndef GW_SPACE_INTERNAL_H
#define GW_SPACE_INTERNAL_H

#include "base/error.h"
#include "level/bvh.h"
#include "space/changes.h"
#include "space/hulls.h"

#define IDENTITY_POSE ((gw_pose){.rotation.w = 1.0f})

static inline uint64_t join_words(const uint32_t words[2])
{
    return words[0] | (uint64_t)words[1] << 32;
}

static inline void split_words(uint32_t words[2], uint64_t value)
{
    words[0] = (uint32_t)value;
    words[1] = (uint32_t)(value >> 32);
}

static inline gw_thing thing_at(const gw_space *space, uint32_t kind, uint32_t slot)
{
    return thing_of(kind, pool_id_at(&space->pools[kind], slot));
}

/* shapes.c */

/* The largest `primitive` that fits in `extent`. */
gw_shape gw_primitive(uint32_t primitive, gw_vec3 extent);
/* In its own coordinates. */
gw_box gw_shape_bounds(const gw_shape *shape);
/* In the world, with a margin. */
gw_box gw_shape_bounds_at(const gw_shape *shape, const gw_pose *pose);

/* The same bits as that gives for a primitive that is not turned. */
static inline gw_box upright_bounds(gw_vec3 center, gw_vec3 half)
{
    return box_grow((gw_box){v3_sub(center, half), v3_add(center, half)},
                    safe_margin(center) + safe_margin(half));
}

/* convex.c: hulls and primitives, in their own coordinates. */

/* Replaces `hit` with a touch that is no further than `hit->fraction`, and returns whether it did.
 */
bool gw_convex_sweep(const gw_shape *shape, const gw_capsule *capsule, gw_vec3 motion, gw_hit *hit);
float gw_convex_distance(const gw_shape *shape, const gw_capsule *capsule, gw_vec3 *nearest);
/* As gw_thing_partings, with no allowance for rounding. */
float gw_convex_partings(const gw_shape *shape, const gw_capsule *capsule, gw_partings *list);

/* loans.c */

/* NULL when the game has lent no such shape. */
const void *gw_space_find_loan(const gw_space *space, uint64_t fingerprint, bool is_hulls);

/* things.c: parts, tiles, bodies and characters. */

/* `params` and `pose` are checked. */
gw_result gw_thing_add(gw_space *space, uint32_t kind, const void *params, const gw_shape *shape,
                       const gw_pose *pose, uint32_t *id, gw_error *error);
void gw_thing_move(gw_space *space, gw_thing thing, const gw_pose *pose);
void gw_thing_set_shape(gw_space *space, gw_thing thing, const gw_shape *shape);
/* Removes it and its riders, and logs nothing. */
void gw_thing_drop(gw_space *space, gw_thing thing);
/* Works out its proxy's bounds from its record and its shape. */
void gw_thing_reindex(gw_space *space, gw_thing thing);
/* The same, and it brings its riders along. */
void gw_thing_refresh(gw_space *space, gw_thing thing);

static inline gw_vec3 last_motion(const gw_placement *at)
{
    return v3_sub(at->pose.position, at->before.position);
}

/* Call it when a kind gains its first thing or loses its last, and when masks change. */
void gw_space_note_kinds(gw_space *space);
/* Drops the bits of `own_stops_seen` that no thing has any more, and notes the kinds. */
void gw_space_recount_stops(gw_space *space, uint32_t kind);

static inline void index_thing(gw_space *space, uint32_t kind, uint32_t slot, gw_box bounds,
                               gw_vec3 motion)
{
    gw_thing_index *index = &space->indices[kind];
    broad_phase_follow(&index->tree, slot, bounds, motion);
    index->slot_limit = max_u(index->slot_limit, slot + 1);
    if (!(space->live_kinds[0] & KIND_BIT(kind))) {
        gw_space_note_kinds(space);
    }
}

static inline void unindex_thing(gw_space *space, uint32_t kind, uint32_t slot)
{
    gw_broad_phase_remove(&space->indices[kind].tree, slot);
    if (!space->indices[kind].tree.count && space->live_kinds[0] & KIND_BIT(kind)) {
        gw_space_note_kinds(space);
    }
}

/* The bodies of the public calls, which check the handle and the pose. */
gw_result gw_thing_remove(gw_space *space, gw_thing thing, const char *field, gw_error *error);
gw_result gw_thing_set_pose(gw_space *space, gw_thing thing, const gw_pose *pose, const char *field,
                            gw_error *error);

/* changes.c */

/* NULL for a kind that has none. */
gw_change_log *gw_log_of(const gw_space *space, uint32_t kind);
/* Call it before a thing changes. */
void gw_log_change(gw_space *space, gw_thing thing);
/* Call it before a thing leaves its place other than by moving. */
void gw_log_vacancy(gw_space *space, gw_thing thing);
void gw_log_everything(gw_space *space, uint32_t kind);

static inline void set_changed_bit(gw_space *space, gw_thing thing, bool changed)
{
    uint32_t slot = slot_of(thing.id);
    uint32_t *word = &space->indices[thing.kind].changed[slot / 32];
    *word = (*word & ~(1u << slot % 32)) | (uint32_t)changed << slot % 32;
}

/* targets.c */

static inline bool can_carry_targets(uint32_t kind)
{
    return kind == GW_THING_PART || kind == GW_THING_BODY || kind == GW_THING_CHARACTER;
}

/* Such a target is not in the broad phase, where it would repeat every move of its owner's. */
static inline bool goes_by_owner(const gw_target *target)
{
    return target->takes_shape && target->owner_kind != GW_THING_PART;
}

void gw_riders_follow(gw_space *space, gw_thing owner);
void gw_riders_remove(gw_space *space, gw_thing owner);
/* For a target whose record was just read. */
void gw_target_reindex(gw_space *space, gw_target_id target);
/* For one whose record is about to be. */
void gw_target_dismount(gw_space *space, uint32_t slot);

/* walk.c */

void gw_query_things_along(const gw_query *query, const gw_swept_box *region, uint32_t kinds,
                           gw_thing_walk *walk);

static inline bool query_sees_level(const gw_query *query)
{
    return query->space->level && kinds_of(query) & STATIC_KINDS;
}

/* Which of two things at the same distance is reported: the level, tiles by key, and the rest by
 * slot. */
bool gw_thing_wins_tie(const gw_space *space, gw_thing a, gw_thing b);

#endif
