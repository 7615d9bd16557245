/* Movable parts, as kinematic bodies that follow their poses in the space. */
#include "physics/internal.h"

#include <stdlib.h>

static moving_part *part_at(const physics *self, uint32_t index)
{
    return ((moving_part **)self->parts.items)[index];
}

static void place_part(moving_part *part)
{
    gw_vec3 p = part->pose.position;
    gw_quat q = part->pose.rotation;
    dBodySetPosition(part->body, p.x, p.y, p.z);
    dBodySetQuaternion(part->body, (const dQuaternion){q.w, q.x, q.y, q.z});
}

static void reset_part(moving_part *part)
{
    part->present = gw_part_get_pose(part->space, part->id, &part->pose, NULL) == GW_OK;
    place_part(part);
}

static void free_part(moving_part *part)
{
    terrain_free(&part->shape);
    dBodyDestroy(part->body);
    free(part);
}

/* It counts as absent until the next step, which then wakes the props that it has come among. */
static moving_part *create_part(physics *self, const gw_space *space, gw_part_id id,
                                const gw_level *shape)
{
    moving_part *made = calloc(1, sizeof *made);
    if (!made) {
        return NULL;
    }
    *made = (moving_part){.shape.level = shape,
                          .space = space,
                          .id = id,
                          .body = dBodyCreate(self->world),
                          .pose.rotation.w = 1};
    dBodySetKinematic(made->body);
    if (!terrain_build(&made->shape, made->body)) {
        free_part(made);
        return NULL;
    }
    return made;
}

gw_result physics_add_part(physics *self, const gw_space *space, gw_part_id part,
                           const gw_level *shape, gw_error *error)
{
    uint32_t index = self->parts.count;
    while (index && part_at(self, index - 1)->id >= part) {
        index--;
    }
    /* After a rollback, a handle is given out again, perhaps for another shape. */
    moving_part *old =
        index < self->parts.count && part_at(self, index)->id == part ? part_at(self, index) : NULL;
    if (old && old->shape.level == shape) {
        return GW_OK;
    }
    moving_part *made = list_make_room(&self->parts, sizeof(moving_part *))
                            ? create_part(self, space, part, shape)
                            : NULL;
    if (!made) {
        return physics_no_memory(error);
    }
    if (old) {
        free_part(old);
    } else {
        list_insert(&self->parts, index, sizeof(moving_part *));
    }
    ((moving_part **)self->parts.items)[index] = made;
    return GW_OK;
}

/* Returns whether it moves at all. */
static bool steer_part(moving_part *part, const gw_pose *to, dReal seconds)
{
    gw_vec3 a = part->pose.position;
    gw_vec3 b = to->position;
    gw_quat q = to->rotation;
    dQuaternion turn;
    dQMultiply2(turn, (const dQuaternion){q.w, q.x, q.y, q.z}, dBodyGetQuaternion(part->body));
    dReal rate = (turn[0] < 0 ? -2 : 2) / seconds;
    dBodySetLinearVel(part->body, (b.x - a.x) / seconds, (b.y - a.y) / seconds,
                      (b.z - a.z) / seconds);
    dBodySetAngularVel(part->body, rate * turn[1], rate * turn[2], rate * turn[3]);
    return dCalcVectorLength3(dBodyGetLinearVel(part->body)) > 0 ||
           dCalcVectorLength3(dBodyGetAngularVel(part->body)) > 1e-3;
}

void parts_follow(physics *self)
{
    for (uint32_t i = 0; i < self->parts.count; i++) {
        moving_part *part = part_at(self, i);
        gw_pose now = part->pose;
        bool present = gw_part_get_pose(part->space, part->id, &now, NULL) == GW_OK;
        if (present && !part->present) {
            part->pose = now;
        }
        place_part(part);
        if (steer_part(part, &now, self->tick_seconds) || present != part->present) {
            dReal bounds[6];
            dGeomGetAABB(part->shape.geom, bounds);
            wake_props_near(self, bounds);
        }
        part->pose = now;
        part->present = present;
    }
}

void parts_reset(physics *self)
{
    for (uint32_t i = 0; i < self->parts.count; i++) {
        reset_part(part_at(self, i));
    }
}

void parts_free(physics *self)
{
    for (uint32_t i = 0; i < self->parts.count; i++) {
        free_part(part_at(self, i));
    }
    free(self->parts.items);
}
