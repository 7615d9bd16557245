/* Queries that stand still: nearest points, distances, and the triangles in a box. */
#include "level/precise.h"
#include "space/internal.h"

static bool nearest_of_thing(const gw_space *space, gw_thing thing, gw_vec3 point, float reach,
                             gw_hit *hit)
{
    const gw_shape *shape = &space_proxy(space, thing)->shape;
    *hit = no_hit();
    if (thing.kind == GW_THING_TILE) {
        return gw_bvh_nearest(shape->triangles, point, reach, hit);
    }
    const gw_pose *pose = &space_placement(space, thing)->pose;
    gw_vec3 local = pose_to_local(pose, point);
    if (shape->triangles) {
        gw_bvh_nearest(shape->triangles, local, reach, hit);
    } else {
        hit->distance = gw_convex_distance(shape, &(gw_capsule){local, local, 0}, &hit->position);
        hit->normal = v3_unit_or(v3_sub(local, hit->position), v3(0, 1, 0));
        hit->hit = hit->distance <= reach;
    }
    hit->position = pose_to_world(pose, hit->position);
    hit->normal = quat_rotate(pose->rotation, hit->normal);
    hit->part = thing.kind == GW_THING_PART ? thing.id : 0;
    return hit->hit;
}

bool gw_query_nearest(const gw_query *query, gw_vec3 point, float max_distance, gw_hit *hit,
                      gw_thing *thing)
{
    const gw_space *space = query->space;
    *hit = no_hit();
    if (query_sees_level(query)) {
        gw_bvh_nearest(space->level, point, max_distance, hit);
    }
    gw_thing nearest = thing_of(GW_THING_NONE, 0);
    gw_thing_walk walk;
    gw_thing other;
    gw_query_things(query, box_around(point, hit->hit ? hit->distance : max_distance), &walk);
    while (gw_things_next(&walk, &other)) {
        float reach =
            hit->hit ? min_f(hit->distance * 1.0001f + 1e-6f, max_distance) : max_distance;
        gw_hit candidate;
        if (nearest_of_thing(space, other, point, reach, &candidate) &&
            (!hit->hit || candidate.distance < hit->distance ||
             (candidate.distance == hit->distance && gw_thing_wins_tie(space, other, nearest)))) {
            *hit = candidate;
            nearest = other;
            walk.region.bounds = box_around(point, hit->distance + safe_margin(point));
        }
    }
    if (thing) {
        *thing = nearest;
    }
    return hit->hit;
}

typedef struct segment_search {
    dvec3 a, b;
    precise_gap least;
} segment_search;

static bool try_triangle(void *context, const gw_triangle *triangle, uint32_t index)
{
    (void)index;
    segment_search *search = context;
    precise_triangle precise = precise_from(triangle->a, triangle->b, triangle->c);
    precise_gap gap = gw_gap_to_segment(&precise, search->a, search->b);
    search->least = gap.length_sq < search->least.length_sq ? gap : search->least;
    return true;
}

static float distance_to_triangles(const gw_level *triangles, const gw_capsule *capsule,
                                   float reach, gw_vec3 *nearest)
{
    /* Nothing further off than the nearest point to one end can win. */
    gw_hit bound = no_hit();
    float around = finite_reach(reach + capsule->radius);
    around = gw_bvh_nearest(triangles, capsule->a, around, &bound) ? bound.distance : around;
    segment_search search = {d3_from(capsule->a), d3_from(capsule->b), {.length_sq = 1e30}};
    gw_bvh_overlap(
        triangles,
        box_grow(box_of_segment(capsule->a, capsule->b), around + safe_margin(capsule->a)),
        try_triangle, &search);
    *nearest = d3_narrow(search.least.on_triangle);
    return max_f((float)sqrt(search.least.length_sq) - capsule->radius, 0);
}

float gw_thing_distance(const gw_space *space, gw_thing thing, const gw_capsule *capsule,
                        float reach, gw_vec3 *nearest)
{
    if (!box_overlaps(space_proxy(space, thing)->bounds,
                      box_grow(box_of_capsule(capsule), reach))) {
        return INFINITY;
    }
    if (thing.kind == GW_THING_TARGET) {
        const gw_target *target = pool_at(&space->pools[thing.kind], slot_of(thing.id));
        thing = target->takes_shape ? thing_of(target->owner_kind, target->owner_id) : thing;
    }
    const gw_shape *shape = &space_proxy(space, thing)->shape;
    const gw_pose *pose = pool_at(&space->pools[thing.kind], slot_of(thing.id));
    gw_capsule local = capsule_to_local(pose, capsule);
    gw_vec3 point = local.a;
    float distance = shape->triangles
                         ? distance_to_triangles(shape->triangles, &local, reach, &point)
                         : gw_convex_distance(shape, &local, &point);
    if (nearest) {
        *nearest = pose_to_world(pose, point);
    }
    return distance <= reach ? distance : INFINITY;
}

float gw_thing_partings(const gw_space *space, gw_thing thing, const gw_capsule *capsule,
                        gw_partings *list)
{
    const gw_shape *shape = &space_proxy(space, thing)->shape;
    const gw_pose *pose = &space_placement(space, thing)->pose;
    gw_capsule local = capsule_to_local(pose, capsule);
    float rounding = 4 * (safe_margin(capsule->a) + safe_margin(local.a));
    if (shape->triangles) {
        gw_box bounds = gw_shape_bounds(shape);
        gw_shape box = gw_primitive(GW_SHAPE_BOX, v3_sub(bounds.max, bounds.min));
        gw_vec3 middle = v3_add(bounds.min, box.half);
        local = (gw_capsule){v3_sub(local.a, middle), v3_sub(local.b, middle), local.radius};
        float gap = gw_convex_distance(&box, &local, &middle);
        list->count += gap <= list->reach ? GW_MAX_PARTINGS + 1 : 0;
        return gap - rounding;
    }
    uint32_t first = list->count;
    float gap = gw_convex_partings(shape, &local, list);
    for (uint32_t i = first; i < min_u(list->count, GW_MAX_PARTINGS); i++) {
        list->at[i].normal = quat_rotate(pose->rotation, list->at[i].normal);
    }
    return gap - rounding;
}

typedef struct triangle_relay {
    gw_triangle_visitor *visit;
    void *context;
    gw_box box;
    const gw_pose *pose; /* NULL for what is in world coordinates. */
    gw_thing thing;
} triangle_relay;

static bool relay_triangle(void *context, const gw_triangle *triangle, uint32_t index)
{
    const triangle_relay *relay = context;
    gw_found_triangle found = {*triangle, index, relay->pose ? relay->thing.id : 0, relay->thing};
    if (relay->pose) {
        gw_triangle *t = &found.triangle;
        t->a = pose_to_world(relay->pose, t->a);
        t->b = pose_to_world(relay->pose, t->b);
        t->c = pose_to_world(relay->pose, t->c);
        if (!box_overlaps(relay->box,
                          box_union(box_of_segment(t->a, t->b), (gw_box){t->c, t->c}))) {
            return true;
        }
    }
    return relay->visit(relay->context, &found);
}

/* Around all of a part that `box` can overlap, in the part's coordinates. */
static gw_box box_to_local(const gw_pose *pose, gw_box box)
{
    gw_pose inverse = {v3(0, 0, 0), quat_inverse(pose->rotation)};
    gw_box shifted = {v3_sub(box.min, pose->position), v3_sub(box.max, pose->position)};
    return box_grow(box_to_world(&inverse, shifted), safe_margin(pose->position));
}

bool gw_query_sifted(const gw_query *query, gw_box box, const gw_sieve *sieve,
                     gw_triangle_visitor *visit, void *context)
{
    const gw_space *space = query->space;
    triangle_relay relay = {.visit = visit, .context = context, .box = box};
    bool going = !query_sees_level(query) ||
                 gw_bvh_overlap_sifted(space->level, box, sieve, relay_triangle, &relay);
    gw_thing_walk walk;
    gw_query_things(query, box, &walk);
    walk.kinds_left &= SURFACE_KINDS;
    while (going && gw_things_next(&walk, &relay.thing)) {
        bool is_part = relay.thing.kind == GW_THING_PART;
        relay.pose = is_part ? &space_placement(space, relay.thing)->pose : NULL;
        going = gw_bvh_overlap_sifted(space_proxy(space, relay.thing)->shape.triangles,
                                      is_part ? box_to_local(relay.pose, box) : box,
                                      is_part ? NULL : sieve, relay_triangle, &relay);
    }
    return going;
}
