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

gw_result physics_add_part(physics *self, const gw_space *space, gw_part_id part,
                           const gw_level *shape, gw_error *error)
{
    moving_part *made =
        list_make_room(&self->parts, sizeof(moving_part *)) ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        return physics_no_memory(error);
    }
    *made = (moving_part){.shape.level = shape,
                          .space = space,
                          .id = part,
                          .body = dBodyCreate(self->world),
                          .pose.rotation.w = 1};
    if (!terrain_build(&made->shape, made->body)) {
        dBodyDestroy(made->body);
        free(made);
        return physics_no_memory(error);
    }
    dBodySetKinematic(made->body);
    reset_part(made);
    ((moving_part **)self->parts.items)[self->parts.count++] = made;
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
        place_part(part);
        if (steer_part(part, &now, self->tick_seconds) || present != part->present) {
            wake_props_near(self, part->shape.geom);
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
        terrain_free(&part_at(self, i)->shape);
        free(part_at(self, i));
    }
    free(self->parts.items);
}
