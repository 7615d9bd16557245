/* The level and its movable parts, as ODE meshes. */
#include "game/physics_inside.h"

#include <math.h>
#include <stdlib.h>

/* ODE's triangles have one side, so each is there twice. This picks the one that faces the prop. */
static int faces_prop(dGeomID mesh, dGeomID geom, int triangle)
{
    dVector3 a;
    dVector3 b;
    dVector3 c;
    dVector3 normal;
    dVector3 to_prop;
    dGeomTriMeshGetTriangle(mesh, triangle, &a, &b, &c);
    dSubtractVectors3(b, b, a);
    dSubtractVectors3(c, c, a);
    dCalcVectorCross3(normal, b, c);
    dSubtractVectors3(to_prop, dGeomGetPosition(geom), a);
    return dCalcVectorDot3(normal, to_prop) > 0;
}

static uint32_t copy_triangles(terrain *ground, uint32_t count)
{
    static const uint32_t both_sides[6] = {0, 1, 2, 0, 2, 1};
    gw_vec3 origin = ground->origin;
    for (uint32_t i = 0; i < count; i++) {
        gw_triangle triangle;
        gw_level_get_triangle(ground->level, i, &triangle, NULL);
        const gw_vec3 corners[3] = {triangle.a, triangle.b, triangle.c};
        for (uint32_t k = 0; k < 3; k++) {
            ground->corners[3 * i + k] = (gw_vec3){corners[k].x - origin.x, corners[k].y - origin.y,
                                                   corners[k].z - origin.z};
        }
        for (uint32_t k = 0; k < 6; k++) {
            ground->indices[6 * i + k] = 3 * i + both_sides[k];
        }
    }
    return 2 * count;
}

bool terrain_build(terrain *ground, dBodyID body)
{
    gw_level_info info;
    gw_level_get_info(ground->level, &info, NULL);
    size_t count = info.triangle_count;
    ground->corners = calloc(count, 3 * sizeof *ground->corners);
    ground->indices = calloc(count, 6 * sizeof *ground->indices);
    if (!ground->corners || !ground->indices) {
        terrain_free(ground);
        return false;
    }
    gw_box box = info.bounds;
    gw_vec3 origin = {roundf((box.min.x + box.max.x) / 2), roundf((box.min.y + box.max.y) / 2),
                      roundf((box.min.z + box.max.z) / 2)};
    ground->origin = origin;
    uint32_t sides = copy_triangles(ground, info.triangle_count);

    ground->data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(ground->data, ground->corners, sizeof(gw_vec3), (int)(3 * count),
                                ground->indices, (int)(3 * sides), 3 * sizeof(dTriIndex));
    ground->geom = dCreateTriMesh(NULL, ground->data, faces_prop, NULL, NULL);
    if (body) {
        dGeomSetBody(ground->geom, body);
        dGeomSetOffsetPosition(ground->geom, origin.x, origin.y, origin.z);
    } else {
        dGeomSetPosition(ground->geom, origin.x, origin.y, origin.z);
    }
    return true;
}

void terrain_free(terrain *ground)
{
    if (ground->geom) {
        dGeomDestroy(ground->geom);
        dGeomTriMeshDataDestroy(ground->data);
    }
    free(ground->corners);
    free(ground->indices);
    *ground = (terrain){.level = ground->level};
}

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
