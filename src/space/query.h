/*
 * Queries of the space, which trust their input. Each sees the level and the things that a gw_query
 * lets through. No result depends on the order in which things were added or are visited.
 *
 *     gw_query walls = {.space = space, .stops = GW_STOPS_WALKERS};
 *     if (gw_query_sweep(&walls, &body, motion, &hit, NULL)) { ... }
 */
#ifndef GW_SPACE_QUERY_H
#define GW_SPACE_QUERY_H

#include "level/bvh.h"
#include "level/slab_ray.h"
#include "space/space.h"

typedef struct gw_query {
    const gw_space *space;
    uint32_t stops; /* It sees what stops any of these bits. 0 sees each thing of its kinds. */
    uint32_t kinds; /* KIND_BITs. 0 is SOLID_KINDS, or SURFACE_KINDS when `stops` is 0 too. */
    gw_thing ignore[2];
    bool sealed; /* Rays do not pass cracks under a millimetre, or a few far from the origin. */
    const gw_thing *only; /* If not NULL, the one live thing that it may see. */
} gw_query;

/*
 * Casts. `hit` is filled whether or not something is hit, and so is `thing`, which may be NULL. On
 * a body or a character, `hit->triangle` is GW_NO_INDEX. A cast passes out of one that it starts
 * in.
 */
bool gw_query_ray(const gw_query *query, gw_vec3 from, gw_vec3 to, gw_hit *hit, gw_thing *thing);
bool gw_query_sweep(const gw_query *query, const gw_capsule *shape, gw_vec3 motion, gw_hit *hit,
                    gw_thing *thing);

/* Quicker forms that stop at anything. */
bool gw_query_ray_blocked(const gw_query *query, gw_vec3 from, gw_vec3 to);
bool gw_query_sweep_blocked(const gw_query *query, const gw_capsule *shape, gw_vec3 motion);

/* A segment against the thickened triangles of surfaces; see slab_ray.h. `hit` is filled only on a
 * hit. */
bool gw_query_slabs(const gw_query *query, gw_vec3 from, gw_vec3 to, gw_slab_hit *hit);

/* The nearest point of anything within `max_distance`. Inside a convex thing it is the point
 * itself. */
bool gw_query_nearest(const gw_query *query, gw_vec3 point, float max_distance, gw_hit *hit,
                      gw_thing *thing);

/*
 * The gap between a capsule and the real shape of a live thing, a target too: 0 when they overlap,
 * and INFINITY when it is more than `reach`. `nearest`, which may be NULL, is on or in the thing.
 */
float gw_thing_distance(const gw_space *space, gw_thing thing, const gw_capsule *capsule,
                        float reach, gw_vec3 *nearest);

/*
 * A point near `point` that is two safe margins from every triangle, and that it reaches without
 * crossing one. From exactly on a surface it goes to the side of the unit vector `hint`; when that
 * is zero or lies along the surface, to the upper side. False when the point is wedged.
 */
bool gw_query_leave_surface(const gw_query *query, gw_vec3 point, gw_vec3 hint, gw_vec3 *clear);

/* A triangle in world coordinates. */
typedef struct gw_found_triangle {
    gw_triangle triangle;
    uint32_t index; /* In its own level, tile or part. */
    gw_part_id part;
    gw_thing thing;
} gw_found_triangle;

/* Returns false to stop. */
typedef bool gw_triangle_visitor(void *context, const gw_found_triangle *found);

/*
 * Visits each triangle of a surface whose bounds overlap `box`, and returns false if it was
 * stopped. The order differs after a restore, so no result may depend on it. `sieve` may
 * be NULL, and only saves time: a part's triangles do not go through it.
 */
bool gw_query_sifted(const gw_query *query, gw_box box, const gw_sieve *sieve,
                     gw_triangle_visitor *visit, void *context);

static inline bool gw_query_triangles(const gw_query *query, gw_box box, gw_triangle_visitor *visit,
                                      void *context)
{
    return gw_query_sifted(query, box, NULL, visit, context);
}

/* The triangles, in their own coordinates, of a part or tile that was hit, or of the level. */
static inline const gw_level *space_triangles_of(const gw_space *space, gw_thing thing)
{
    return thing.kind ? space_proxy(space, thing)->shape.triangles : space->level;
}

/*
 * The things whose bounds a region meets, in an order on which no result may depend. Nothing may be
 * added, moved or removed meanwhile.
 *
 *     gw_thing_walk walk;
 *     for (gw_query_things(&query, box, &walk); gw_things_next(&walk, &thing);) { ... }
 */
typedef struct gw_thing_walk {
    const gw_query *query;
    gw_swept_box region;
    bool takes_swept; /* It tests each thing's whole way in this epoch, not only where it is. */
    uint32_t kind, kinds_left;
    uint32_t rider; /* The next of an owner's targets, as its slot plus one. */
    gw_broad_walk tree;
} gw_thing_walk;

void gw_query_things(const gw_query *query, gw_box box, gw_thing_walk *walk);
bool gw_things_next(gw_thing_walk *walk, gw_thing *thing);

static inline uint32_t kinds_of(const gw_query *query)
{
    return query->kinds ? query->kinds : query->stops ? SOLID_KINDS : SURFACE_KINDS;
}

/* The kinds of which the query may see any thing at all. Often 0. */
static inline uint32_t query_live_kinds(const gw_query *query)
{
    return kinds_of(query) &
           query->space->live_kinds[query->stops > MECHANICS_STOPS ? 0 : query->stops];
}

/* A plane with a convex piece of a thing behind it, and a capsule `gap` in front. */
typedef struct gw_parting {
    gw_vec3 normal;
    float gap; /* Negative where they overlap. */
} gw_parting;

#define GW_MAX_PARTINGS 6u

typedef struct gw_partings {
    float reach;
    uint32_t count; /* Over GW_MAX_PARTINGS when the list does not hold all that is in reach. */
    gw_parting at[GW_MAX_PARTINGS];
} gw_partings;

/*
 * Adds a plane for each convex piece of a live thing that is within the list's reach of a capsule.
 * There are none if the capsule's axis is inside the thing, and too many if it may be near a part's
 * triangles. It returns the gap to the thing, or less.
 */
float gw_thing_partings(const gw_space *space, gw_thing thing, const gw_capsule *capsule,
                        gw_partings *list);

/* The same query for casts that stay within `box`. It skips the parts and props if none is there.
 */
gw_query gw_query_within(const gw_query *query, gw_box box);

/* Equal whenever the same things, with the same shapes and poses, overlap `box`. It keys caches. */
uint64_t gw_query_signature(const gw_query *query, gw_box box);

typedef void gw_target_visitor(void *context, gw_target_id id, gw_vec3 position,
                               const gw_target_params *params);

/* Visits each target whose shape's bounds overlap `box`, in an order on which nothing may depend.
 */
void gw_visit_targets(const gw_space *space, gw_box box, gw_target_visitor *visit, void *context);

#endif
