#include "grass/footing.h"

#include "grass/nearby.h"
#include "grass/state.h"
#include "grass/streaming.h"
#include "grass/tree.h"

/* How far above or below a root its ground may be, in metres. */
#define SCATTERED_SLACK 0.05f
#define PLANTED_SLACK 0.5f

/* Tiles have changed within `box`. */
typedef struct ground_change {
    gw_box box;
    bool may_have_gone, may_have_come;
} ground_change;

static float slack_of(const grass_field *field)
{
    return field->layout->kind == LAYOUT_PLANTED ? PLANTED_SLACK : SCATTERED_SLACK;
}

static bool stop_at_once(void *context, const gw_found_triangle *found)
{
    (void)context;
    (void)found;
    return false;
}

static void follow_in_chunk(const gw_grass_system *system, grass_field *field, uint32_t chunk,
                            const ground_change *change)
{
    gw_query ground = {.space = system->space, .kinds = STATIC_KINDS, .sealed = true};
    float slack = slack_of(field);
    gw_box bounds = box_grow(gw_chunk_bounds(field->layout, chunk), slack);
    bool has_any_ground = !gw_query_triangles(&ground, bounds, stop_at_once, NULL);
    bool changed = false;
    for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < chunk_end(field->layout, chunk); i++) {
        gw_vec3 root = root_at(field->layout, i);
        uint32_t harm = field->harm[i];
        bool was_rooted = !is_uprooted(harm);
        if (!(was_rooted ? change->may_have_gone : change->may_have_come) ||
            !box_overlaps(change->box, box_around(root, slack))) {
            continue;
        }
        bool is_rooted = has_any_ground && gw_query_ray_blocked(&ground, v3_raised(root, slack),
                                                                v3_raised(root, -slack));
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
