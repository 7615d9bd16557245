#include "grass/footing.h"

#include "grass/nearby.h"
#include "grass/state.h"
#include "grass/streaming.h"
#include "grass/tree.h"
#include "level/precise.h"

/* How far above or below a root its ground may be, in metres. */
#define SCATTERED_SLACK 0.05f
#define PLANTED_SLACK 0.5f
#define FLOOR_TRIANGLES 64u

/* Tiles have changed within `box`. */
typedef struct ground_change {
    gw_box box;
    bool may_have_gone, may_have_come;
} ground_change;

static float slack_of(const grass_field *field)
{
    return field->layout->kind == LAYOUT_PLANTED ? PLANTED_SLACK : SCATTERED_SLACK;
}

/* A triangle as four planes over x and z: how far inside each edge a point is, and its height. */
typedef struct floor_planes {
    f4 at_origin, along_x, along_z;
} floor_planes;

/* Some of the triangles under a chunk. A tuft that plainly stands on one needs no ray. */
typedef struct chunk_floor {
    gw_vec3 origin;
    floor_planes triangles[FLOOR_TRIANGLES];
    uint32_t count;
    bool has_any;
} chunk_floor;

static bool add_to_floor(void *context, const gw_found_triangle *found)
{
    chunk_floor *under = context;
    under->has_any = true;
    precise_triangle exact = precise_from(found->triangle.a, found->triangle.b, found->triangle.c);
    dvec3 up = exact.normal;
    if (up.y * up.y <= 0.25 * d3_dot(up, up)) {
        return true;
    }
    dvec3 origin = d3_from(under->origin);
    float planes[3][4] = {{[3] = (float)(d3_dot(up, d3_sub(exact.corners[0], origin)) / up.y)},
                          {[3] = (float)(-up.x / up.y)},
                          {[3] = (float)(-up.z / up.y)}};
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 edge = d3_sub(exact.corners[(i + 1) % 3], exact.corners[i]);
        dvec3 inward = d3_scale((dvec3){edge.z, 0, -edge.x},
                                (up.y > 0 ? 1 : -1) / sqrt(edge.x * edge.x + edge.z * edge.z));
        planes[0][i] = (float)d3_dot(inward, d3_sub(origin, exact.corners[i]));
        planes[1][i] = (float)inward.x;
        planes[2][i] = (float)inward.z;
    }
    under->triangles[under->count++] =
        (floor_planes){f4_load(planes[0]), f4_load(planes[1]), f4_load(planes[2])};
    return under->count < FLOOR_TRIANGLES;
}

static bool plainly_stands(const chunk_floor *under, gw_vec3 root, float slack)
{
    gw_vec3 at = v3_sub(root, under->origin);
    float margin = safe_margin(root) + safe_margin(at);
    f4 least = f4_set(margin, margin, margin, at.y - slack + 2 * margin);
    f4 most = f4_set(INFINITY, INFINITY, INFINITY, at.y + slack - 2 * margin);
    for (const floor_planes *on = under->triangles; on < under->triangles + under->count; on++) {
        f4 values =
            f4_mad(f4_mad(on->at_origin, on->along_x, f4_splat(at.x)), on->along_z, f4_splat(at.z));
        if (u4_lanes(u4_and(f4_lt(least, values), f4_lt(values, most))) == 15) {
            return true;
        }
    }
    return false;
}

static void follow_in_chunk(const gw_grass_system *system, grass_field *field, uint32_t chunk,
                            const ground_change *change)
{
    gw_query ground = {.space = system->space, .kinds = STATIC_KINDS, .sealed = true};
    float slack = slack_of(field);
    gw_box bounds = box_grow(gw_chunk_bounds(field->layout, chunk), slack);
    chunk_floor under;
    under.origin = bounds.min;
    under.count = 0;
    under.has_any = false;
    gw_query_triangles(&ground, bounds, add_to_floor, &under);
    bool changed = false;
    for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
        gw_vec3 root = root_at(field->layout, i);
        uint32_t harm = field->harm[i];
        bool was_rooted = !is_uprooted(harm);
        if (!(was_rooted ? change->may_have_gone : change->may_have_come) ||
            !box_overlaps(change->box, box_around(root, slack))) {
            continue;
        }
        bool is_rooted = under.has_any && (plainly_stands(&under, root, slack) ||
                                           gw_query_ray_blocked(&ground, v3_raised(root, slack),
                                                                v3_raised(root, -slack)));
        if (is_rooted != was_rooted) {
            field->harm[i] = is_rooted ? gw_harm_when_rooted(system, harm) : uprooted_with(harm);
            changed = true;
        }
    }
    if (changed) {
        gw_chunk_refresh(field, chunk);
    }
}

static void follow_in_field(const gw_grass_system *system, grass_field *field,
                            const ground_change *change)
{
    if (field->part || (!change->may_have_gone && !field->harmed_chunks)) {
        return;
    }
    chunk_walk walk;
    gw_chunks_begin(&walk, field->layout, box_grow(change->box, slack_of(field)), NULL, 0);
    for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
        if (change->may_have_gone || (field->flags[chunk] & CHUNK_HARMED)) {
            follow_in_chunk(system, field, chunk, change);
        }
    }
}

static void follow_tiles(const gw_grass_system *system, const gw_changes *changes)
{
    grass_field *field;
    if (changes->unknown_kinds & STATIC_KINDS) {
        ground_change anywhere = {box_around(v3(0, 0, 0), GW_MAX_COORDINATE), true, true};
        for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
            follow_in_field(system, field, &anywhere);
        }
        return;
    }
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(changes, GW_THING_TILE, &cursor, &change);) {
        field_walk fields;
        gw_nearby_begin(&fields, system, box_grow(change.bounds, PLANTED_SLACK));
        while ((field = gw_nearby_next(&fields))) {
            follow_in_field(system, field,
                            &(ground_change){change.bounds, change.is_vacancy, !change.is_vacancy});
        }
    }
}

static void follow_part(gw_grass_system *system, grass_field *field, const gw_changes *changes)
{
    if (field_pose(system, field)) {
        field->moved_from = *gw_changes_pose_before(changes, thing_of(GW_THING_PART, field->part));
        field->moved_tick = system->tick;
    } else {
        gw_streamed_remove(system, field);
    }
}

static void follow_parts(gw_grass_system *system, const gw_changes *changes)
{
    grass_field *field;
    if (changes->unknown_kinds & KIND_BIT(GW_THING_PART)) {
        for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
            if (field->part) {
                follow_part(system, field, changes);
            }
        }
        return;
    }
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(changes, GW_THING_PART, &cursor, &change);) {
        /* A field that is removed still names the one that came after it. */
        for (field = gw_first_field_on(system, change.thing.id); field;
             field = gw_next_field_on(system, field)) {
            follow_part(system, field, changes);
        }
    }
}

void gw_grass_follow_ground(gw_grass_system *system)
{
    gw_changes changes = gw_changes_take(system->space, &system->cursor);
    if (system->space->pools[GW_THING_TILE].ever_used) {
        follow_tiles(system, &changes);
    }
    if (system->riding_count) {
        follow_parts(system, &changes);
    }
}
