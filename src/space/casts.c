/*
 * Rays and sweeps. A cast meets the level, and then each thing on its way, in that thing's own
 * coordinates. For a thing that moves, the cast's two ends are taken there at their two moments, so
 * neither side can tunnel through the other. A turn bends that path, which is then cut into pieces.
 */
#include "space/internal.h"

#include <string.h>

#define MAX_PIECES 32u

typedef struct cast {
    gw_capsule shape;
    gw_vec3 to;     /* Where a ray ends. */
    gw_vec3 motion; /* How a sweep moves. */
    bool is_ray;
    bool any;                  /* It may stop at the first thing, and fill in no hit. */
    const gw_changes *changes; /* NULL when things stand still. */
    float start, end;          /* The shares of the tick that it spans. */
} cast;

static bool cast_at_shape(const gw_shape *shape, const cast *local, gw_hit *hit)
{
    if (!shape->triangles) {
        return gw_convex_sweep(shape, &local->shape, local->motion, hit);
    }
    return local->is_ray
               ? gw_bvh_ray(shape->triangles, &(gw_ray){local->shape.a, local->to}, local->any, hit)
               : gw_bvh_sweep(shape->triangles, &local->shape, local->motion, local->any, hit);
}

static bool cast_at_still(const gw_shape *shape, const gw_pose *pose, const cast *world,
                          gw_hit *hit)
{
    cast local = *world;
    local.shape = capsule_to_local(pose, &world->shape);
    local.to = pose_to_local(pose, world->to);
    local.motion = quat_unrotate(pose->rotation, world->motion);
    return cast_at_shape(shape, &local, hit);
}

/* The cast's shape, a share `t` of its way, as the thing sees it at that moment. */
static gw_capsule seen_from(const gw_placement *at, const cast *world, float t)
{
    gw_pose pose = pose_between(&at->before, &at->pose,
                                t < 1 ? lerp_f(world->start, world->end, t) : world->end);
    gw_capsule moved = {v3_mad(world->shape.a, world->motion, t),
                        v3_mad(world->shape.b, world->motion, t), world->shape.radius};
    return capsule_to_local(&pose, &moved);
}

static bool cast_at_moving(const gw_shape *shape, const gw_placement *at, const cast *world,
                           gw_hit *hit)
{
    /* The sine of half the turn, in steps of about 3 degrees. */
    float cosine = quat_dot(at->before.rotation, at->pose.rotation);
    float turn = sqrtf(max_f(1 - cosine * cosine, 0)) * (world->end - world->start);
    /* A long way bends in a slight turn too. So many pieces keep within half a millimetre of it. */
    float travel = v3_length(world->motion) + v3_distance(at->before.position, at->pose.position);
    float wanted = max_f(turn * 40, sqrtf(turn * travel * 1000));
    uint32_t pieces = 1 + (uint32_t)clamp_f(wanted, 0, MAX_PIECES - 1);
    cast local = *world;
    local.shape = seen_from(at, world, 0);
    for (uint32_t piece = 0; piece < pieces; piece++) {
        gw_capsule next = seen_from(at, world, (float)(piece + 1) / (float)pieces);
        local.to = next.a;
        local.motion = v3_lerp(v3_sub(next.a, local.shape.a), v3_sub(next.b, local.shape.b), 0.5f);
        *hit = no_hit();
        if (cast_at_shape(shape, &local, hit)) {
            hit->fraction = ((float)piece + hit->fraction) / (float)pieces;
            hit->distance = hit->fraction * v3_length(world->motion);
            return true;
        }
        local.shape = next;
    }
    return false;
}

static bool is_moving(const cast *world, gw_thing thing)
{
    return world->changes &&
           memcmp(gw_changes_pose_before(world->changes, thing),
                  &space_placement(world->changes->space, thing)->pose, sizeof(gw_pose)) != 0;
}

static bool cast_at_thing(const gw_space *space, gw_thing thing, const cast *world, gw_hit *hit)
{
    const gw_shape *shape = &space_proxy(space, thing)->shape;
    if (thing.kind == GW_THING_TILE) {
        return cast_at_shape(shape, world, hit);
    }
    const gw_placement *at = space_placement(space, thing);
    if (!(is_moving(world, thing) ? cast_at_moving(shape, at, world, hit)
                                  : cast_at_still(shape, &at->pose, world, hit))) {
        return false;
    }
    hit->position = pose_to_world(&at->pose, hit->position);
    hit->normal = quat_rotate(at->pose.rotation, hit->normal);
    hit->part = thing.kind == GW_THING_PART ? thing.id : 0;
    return true;
}

static bool cast_at_all(const gw_query *query, const cast *world, uint32_t kinds, gw_hit *hit,
                        gw_thing *struck)
{
    const gw_space *space = query->space;
    *hit = no_hit();
    *struck = thing_of(GW_THING_NONE, 0);
    bool found = kinds & STATIC_KINDS && query_sees_level(query) &&
                 cast_at_shape(&(gw_shape){.triangles = space->level}, world, hit);
    kinds &= query_live_kinds(query);
    if (!kinds) {
        return found;
    }
    gw_swept_box region = swept_box(box_of_capsule(&world->shape), world->motion);
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things_along(query, &region, kinds, &walk);
    walk.takes_swept = world->changes != NULL;
    while (!(found && world->any) && gw_things_next(&walk, &thing)) {
        /* It looks a little past the best so far, so that a tie is seen as one in any order. */
        gw_hit candidate = no_hit();
        candidate.fraction = min_f(hit->fraction * 1.0001f + 1e-30f, 1);
        if (cast_at_thing(space, thing, world, &candidate) &&
            (!found || candidate.fraction < hit->fraction ||
             (candidate.fraction == hit->fraction && gw_thing_wins_tie(space, thing, *struck)))) {
            found = true;
            *hit = candidate;
            *struck = thing;
        }
    }
    return found;
}

static bool slabs_of_thing(const gw_space *space, gw_thing thing, gw_slab_ray *ray,
                           gw_slab_hit *hit)
{
    const gw_level *triangles = space_proxy(space, thing)->shape.triangles;
    if (thing.kind == GW_THING_TILE) {
        return gw_bvh_slab_ray(triangles, ray, hit);
    }
    const gw_pose *pose = &space_placement(space, thing)->pose;
    gw_slab_ray local = *ray;
    local.from = pose_to_local(pose, ray->from);
    local.to = pose_to_local(pose, ray->to);
    local.margin = max_f(ray->margin, safe_margin(local.from));
    bool found = gw_bvh_slab_ray(triangles, &local, hit);
    ray->spared_one = local.spared_one;
    if (found) {
        hit->normal = quat_rotate(pose->rotation, hit->normal);
        hit->part = thing.id;
    }
    return found;
}

/* It leaves out the things that move during `world`. */
static bool cast_at_slabs(const gw_query *query, const cast *world, gw_slab_ray *ray,
                          gw_slab_hit *hit)
{
    const gw_space *space = query->space;
    bool found = query_sees_level(query) && gw_bvh_slab_ray(space->level, ray, hit);
    uint32_t kinds = query_live_kinds(query) & SURFACE_KINDS;
    if (!kinds) {
        return found;
    }
    gw_swept_box region = swept_box(box_around(ray->from, ray->margin), v3_sub(ray->to, ray->from));
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things_along(query, &region, kinds, &walk);
         !(found && world->any) && gw_things_next(&walk, &thing);) {
        gw_slab_hit candidate;
        if (!is_moving(world, thing) && slabs_of_thing(space, thing, ray, &candidate) &&
            (!found || candidate.fraction < hit->fraction ||
             (candidate.fraction == hit->fraction &&
              gw_thing_wins_tie(space, thing, hit->thing)))) {
            found = true;
            *hit = candidate;
            hit->thing = thing;
        }
    }
    return found;
}

static cast ray_cast(gw_vec3 from, gw_vec3 to)
{
    return (cast){.shape = {from, from, 0}, .to = to, .motion = v3_sub(to, from), .is_ray = true};
}

static gw_slab_ray sealed_ray(gw_vec3 from, gw_vec3 to)
{
    return (gw_slab_ray){from, to, max_f(safe_margin(from), safe_margin(to)), .spares_ends = true};
}

/* A sealed ray is a thin one, and then a thick one up to where that ended. */
static bool cast_to_first(const gw_query *query, const cast *world, gw_hit *hit, gw_thing *thing)
{
    gw_thing struck;
    bool found = cast_at_all(query, world, SOLID_KINDS, hit, &struck);
    if (query->sealed && world->is_ray) {
        gw_slab_ray ray =
            sealed_ray(world->shape.a,
                       found ? v3_mad(world->shape.a, world->motion, hit->fraction) : world->to);
        gw_slab_hit crack;
        if (cast_at_slabs(query, world, &ray, &crack)) {
            float fraction = hit->fraction * crack.fraction;
            *hit = (gw_hit){1,
                            fraction,
                            fraction * v3_length(world->motion),
                            v3_lerp(ray.from, ray.to, crack.fraction),
                            crack.normal,
                            crack.triangle,
                            crack.material,
                            crack.part};
            struck = crack.thing;
            found = true;
        }
    }
    if (thing) {
        *thing = struck;
    }
    return found;
}

bool gw_query_ray(const gw_query *query, gw_vec3 from, gw_vec3 to, gw_hit *hit, gw_thing *thing)
{
    if (!query->sealed && !query_live_kinds(query)) {
        *hit = no_hit();
        if (thing) {
            *thing = thing_of(GW_THING_NONE, 0);
        }
        return query_sees_level(query) &&
               gw_bvh_ray(query->space->level, &(gw_ray){from, to}, false, hit);
    }
    cast ray = ray_cast(from, to);
    return cast_to_first(query, &ray, hit, thing);
}

bool gw_query_sweep(const gw_query *query, const gw_capsule *shape, gw_vec3 motion, gw_hit *hit,
                    gw_thing *thing)
{
    return cast_to_first(query, &(cast){.shape = *shape, .motion = motion}, hit, thing);
}

bool gw_query_moving(const gw_query *query, const gw_changes *changes, const gw_capsule *shape,
                     gw_vec3 motion, float start, float end, gw_hit *hit, gw_thing *thing)
{
    cast world = {
        *shape, v3_add(shape->a, motion), motion, capsule_is_point(shape), false, changes, start,
        end};
    return cast_to_first(query, &world, hit, thing);
}

bool gw_query_ray_blocked(const gw_query *query, gw_vec3 from, gw_vec3 to)
{
    cast world = ray_cast(from, to);
    world.any = true;
    uint32_t kinds = SOLID_KINDS;
    if (query->sealed) {
        gw_slab_ray ray = sealed_ray(from, to);
        ray.any = true;
        gw_slab_hit crack;
        if (cast_at_slabs(query, &world, &ray, &crack)) {
            return true;
        }
        kinds = ray.spared_one ? kinds : kinds & ~SURFACE_KINDS;
    }
    gw_hit hit;
    gw_thing thing;
    return cast_at_all(query, &world, kinds, &hit, &thing);
}

bool gw_query_sweep_blocked(const gw_query *query, const gw_capsule *shape, gw_vec3 motion)
{
    gw_hit hit;
    gw_thing thing;
    return cast_at_all(query, &(cast){.shape = *shape, .motion = motion, .any = true}, SOLID_KINDS,
                       &hit, &thing);
}

bool gw_query_slabs(const gw_query *query, gw_vec3 from, gw_vec3 to, gw_slab_hit *hit)
{
    static const cast still = {.is_ray = true};
    return cast_at_slabs(query, &still, &(gw_slab_ray){from, to, .margin = safe_margin(from)}, hit);
}
