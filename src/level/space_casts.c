/* Queries that see the level and then each movable part, in that part's own coordinates. */
#include "level/bvh.h"
#include "level/space.h"

static void hit_to_world(const gw_space *space, uint32_t slot, const gw_pose *pose, gw_hit *hit)
{
    hit->position = pose_to_world(pose, hit->position);
    hit->normal = quat_rotate(pose->rotation, hit->normal);
    hit->part = pool_id_at(&space->parts, slot);
}

static bool cast_ray(const gw_space *space, gw_vec3 from, gw_vec3 to, bool any, gw_hit *hit)
{
    *hit = no_hit();
    bool found = space->level && gw_bvh_ray(space->level, &(gw_ray){from, to}, any, hit);
    for (uint32_t slot = 0; slot < space->parts.extent && !(found && any); slot++) {
        const gw_pose *pose = space_part_near(space, slot, box_of_segment(from, to));
        if (pose &&
            gw_bvh_ray(space->placed[slot].shape,
                       &(gw_ray){pose_to_local(pose, from), pose_to_local(pose, to)}, any, hit)) {
            hit_to_world(space, slot, pose, hit);
            found = true;
        }
    }
    return found;
}

static bool cast_capsule(const gw_space *space, const gw_capsule *shape, gw_vec3 motion, bool any,
                         gw_hit *hit)
{
    *hit = no_hit();
    bool found = space->level && gw_bvh_sweep(space->level, shape, motion, any, hit);
    gw_box swept = box_grow(box_of_segment(shape->a, shape->b), shape->radius);
    swept = box_union(swept, (gw_box){v3_add(swept.min, motion), v3_add(swept.max, motion)});
    for (uint32_t slot = 0; slot < space->parts.extent && !(found && any); slot++) {
        const gw_pose *pose = space_part_near(space, slot, swept);
        if (!pose) {
            continue;
        }
        gw_capsule local = {pose_to_local(pose, shape->a), pose_to_local(pose, shape->b),
                            shape->radius};
        if (gw_bvh_sweep(space->placed[slot].shape, &local, quat_unrotate(pose->rotation, motion),
                         any, hit)) {
            hit_to_world(space, slot, pose, hit);
            found = true;
        }
    }
    return found;
}

bool gw_cast_ray(const gw_space *space, gw_vec3 from, gw_vec3 to, gw_hit *hit)
{
    return cast_ray(space, from, to, false, hit);
}

bool gw_ray_is_blocked(const gw_space *space, gw_vec3 from, gw_vec3 to)
{
    gw_hit unused;
    return cast_ray(space, from, to, true, &unused);
}

bool gw_cast_capsule(const gw_space *space, const gw_capsule *shape, gw_vec3 motion, gw_hit *hit)
{
    return cast_capsule(space, shape, motion, false, hit);
}

bool gw_capsule_is_blocked(const gw_space *space, const gw_capsule *shape, gw_vec3 motion)
{
    gw_hit unused;
    return cast_capsule(space, shape, motion, true, &unused);
}

bool gw_find_nearest(const gw_space *space, gw_vec3 point, float max_distance, gw_hit *hit)
{
    *hit = no_hit();
    if (space->level) {
        gw_bvh_nearest(space->level, point, max_distance, hit);
    }
    for (uint32_t slot = 0; slot < space->parts.extent; slot++) {
        float reach = hit->hit ? hit->distance : max_distance;
        const gw_pose *pose = space_part_near(space, slot, box_around(point, reach));
        if (pose &&
            gw_bvh_nearest(space->placed[slot].shape, pose_to_local(pose, point), reach, hit)) {
            hit_to_world(space, slot, pose, hit);
        }
    }
    return hit->hit != 0;
}

typedef struct triangle_relay {
    gw_triangle_visitor *visit;
    void *context;
    gw_box box;
    const gw_pose *pose; /* NULL for the level itself. */
    gw_part_id part;
} triangle_relay;

static bool relay_triangle(void *context, const gw_triangle *triangle, uint32_t index)
{
    const triangle_relay *relay = context;
    gw_found_triangle found = {*triangle, index, relay->part};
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
    gw_quat q = pose->rotation;
    gw_pose inverse = {v3(0, 0, 0), {-q.x, -q.y, -q.z, q.w}};
    gw_box shifted = {v3_sub(box.min, pose->position), v3_sub(box.max, pose->position)};
    return box_grow(box_to_world(&inverse, shifted), safe_margin(pose->position));
}

bool gw_visit_triangles(const gw_space *space, gw_box box, gw_triangle_visitor *visit,
                        void *context)
{
    triangle_relay relay = {visit, context, box, NULL, 0};
    bool going = !space->level || gw_bvh_overlap(space->level, box, relay_triangle, &relay);
    for (uint32_t slot = 0; slot < space->parts.extent && going; slot++) {
        relay.pose = space_part_near(space, slot, box);
        relay.part = pool_id_at(&space->parts, slot);
        going =
            !relay.pose || gw_bvh_overlap(space->placed[slot].shape, box_to_local(relay.pose, box),
                                          relay_triangle, &relay);
    }
    return going;
}
