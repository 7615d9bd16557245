#include "grass/footing.h"

#include "grass/nearby.h"
#include "grass/state.h"
#include "grass/streaming.h"
#include "grass/tree.h"
#include "level/precise.h"

/* How far above or below a root its ground may be, in metres. */
#define SCATTERED_SLACK 0.05f
#define PLANTED_SLACK 0.5f
#define FLOOR_TRIANGLES 8u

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

/* The last few triangles that rays have found. A tuft that plainly stands on one needs no ray. */
typedef struct known_floor {
    gw_vec3 origin;
    floor_planes triangles[FLOOR_TRIANGLES];
    uint32_t added;
} known_floor;

static void add_to_floor(known_floor *under, const gw_triangle *triangle)
{
    precise_triangle exact = precise_from(triangle->a, triangle->b, triangle->c);
    dvec3 up = exact.normal;
    if (up.y * up.y <= 0.25 * d3_dot(up, up)) {
        return;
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
    under->triangles[under->added++ % FLOOR_TRIANGLES] =
        (floor_planes){f4_load(planes[0]), f4_load(planes[1]), f4_load(planes[2])};
}

/* Whether every root in a box plainly stands on one and the same triangle. */
static bool plainly_stand(const known_floor *under, gw_box roots, float slack)
{
    gw_vec3 low = v3_sub(roots.min, under->origin);
    gw_vec3 high = v3_sub(roots.max, under->origin);
    float margin = max_f(safe_margin(roots.min), safe_margin(roots.max)) +
                   max_f(safe_margin(low), safe_margin(high));
    f4 least = f4_set(margin, margin, margin, high.y - slack + 2 * margin);
    f4 most = f4_set(INFINITY, INFINITY, INFINITY, low.y + slack - 2 * margin);
    for (uint32_t age = 1; age <= min_u(under->added, FLOOR_TRIANGLES); age++) {
        const floor_planes *on = &under->triangles[(under->added - age) % FLOOR_TRIANGLES];
        f4 x[2] = {times(on->along_x, low.x), times(on->along_x, high.x)};
        f4 z[2] = {times(on->along_z, low.z), times(on->along_z, high.z)};
        f4 lowest = f4_add(f4_add(on->at_origin, f4_min(x[0], x[1])), f4_min(z[0], z[1]));
        f4 highest = f4_add(f4_add(on->at_origin, f4_max(x[0], x[1])), f4_max(z[0], z[1]));
        if (u4_lanes(u4_and(f4_lt(least, lowest), f4_lt(highest, most))) == 15) {
            return true;
        }
    }
    return false;
}

static bool stands(known_floor *under, const gw_space *space, gw_vec3 root, float slack)
{
    if (plainly_stand(under, (gw_box){root, root}, slack)) {
        return true;
    }
    gw_query ground = {.space = space, .kinds = STATIC_KINDS};
    gw_hit hit;
    gw_thing tile;
    if (gw_query_ray(&ground, v3_raised(root, slack), v3_raised(root, -slack), &hit, &tile)) {
        gw_triangle triangle;
        gw_level_get_triangle(space_triangles_of(space, tile), hit.triangle, &triangle, NULL);
        add_to_floor(under, &triangle);
        return true;
    }
    ground.sealed = true;
    return gw_query_ray_blocked(&ground, v3_raised(root, slack), v3_raised(root, -slack));
}

static bool stop_at_once(void *context, const gw_found_triangle *found)
{
    (void)context;
    (void)found;
    return false;
}

static void follow_in_chunk(const gw_grass_system *system, grass_field *field, uint32_t chunk,
                            const ground_change *change, known_floor *under)
{
    gw_query ground = {.space = system->space, .kinds = STATIC_KINDS};
    float slack = slack_of(field);
    gw_box roots = gw_chunk_bounds(field->layout, chunk);
    bool all_stand = plainly_stand(under, roots, slack);
    bool none_stands =
        !all_stand && gw_query_triangles(&ground, box_grow(roots, slack), stop_at_once, NULL);
    bool all_in_change = box_contains(change->box, roots);
    bool changed = false;
    for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
        gw_vec3 root = root_at(field->layout, i);
        uint32_t harm = field->harm[i];
        bool was_rooted = !is_uprooted(harm);
        if (!(was_rooted ? change->may_have_gone : change->may_have_come) ||
            !(all_in_change || box_overlaps(change->box, box_around(root, slack)))) {
            continue;
        }
        bool is_rooted = all_stand || (!none_stands && stands(under, system->space, root, slack));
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
    known_floor under;
    under.origin = box_middle(box_common(change->box, field->layout->bounds));
    under.added = 0;
    chunk_walk walk;
    gw_chunks_begin(&walk, field->layout, box_grow(change->box, slack_of(field)), NULL, 0);
    for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
        if (change->may_have_gone || (field->flags[chunk] & CHUNK_HARMED)) {
            follow_in_chunk(system, field, chunk, change, &under);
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
