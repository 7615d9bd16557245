/*
 * The fire's part of a saved game: char and liquids by place, with no handles and no tuning. On
 * loading, each record looks for its surface again, so it survives whatever else has changed.
 */
#include "fire/system.h"

/* How far a surface may have moved along its normal, in metres. */
#define SURFACE_SLACK 0.1f
/* How far a part may have moved, in metres, and still be known by its shape. */
#define PART_SLACK 16.0f
#define NEVER_DRIES 1e9f

typedef struct saved_patch {
    gw_vec3 point, normal; /* In the world. */
    float charred;
    float oil, wet; /* Seconds until each is dry. */
    /* For one on a part: the fingerprint of its shape, where it stood, and the place on it. */
    uint32_t shape[2];
    gw_vec3 origin, local_point, local_normal;
} saved_patch;

static bool lies_in(const gw_fire_system *system, const surface_patch *patch, gw_box region)
{
    return patch && patch_has_ground(&system->ground, patch) &&
           box_contains(region,
                        box_around(gw_spot_to_world(system->space, &patch->spot).point, 0.0f));
}

static float seconds_until(const gw_fire_system *system, uint32_t tick)
{
    return tick == NEVER
               ? NEVER_DRIES
               : (float)(max_u(tick, system->tick) - system->tick) * system->space->tick_seconds;
}

/* False for a patch that lies outside the region, or holds nothing that lasts. */
static bool describe(const gw_fire_system *system, uint32_t slot, gw_box region, saved_patch *saved)
{
    const surface_patch *patch = patch_at(&system->ground, slot);
    if (!lies_in(system, patch, region)) {
        return false;
    }
    surface_spot spot = gw_spot_to_world(system->space, &patch->spot);
    *saved = (saved_patch){.point = spot.point,
                           .normal = spot.normal,
                           .charred = system->fuel[spot.material] > 0.0f
                                          ? gw_patch_charred(system, patch)
                                          : patch->charred,
                           .oil = seconds_until(system, patch->oil_until),
                           .wet = seconds_until(system, patch->wet_until)};
    if (spot.part) {
        const gw_placement *part =
            space_placement(system->space, thing_of(GW_THING_PART, spot.part));
        saved->shape[0] = part->fingerprint[0];
        saved->shape[1] = part->fingerprint[1];
        saved->origin = part->pose.position;
        saved->local_point = patch->spot.point;
        saved->local_normal = patch->spot.normal;
    }
    return saved->charred + saved->oil + saved->wet > 0.0f;
}

void gw_fire_save_game(const void *object, gw_box region, gw_writer *writer)
{
    const gw_fire_system *system = object;
    saved_patch saved;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < system->ground.patches.extent; slot++) {
        count += describe(system, slot, region, &saved);
    }
    gw_write_u32(writer, count);
    for (uint32_t slot = 0; count && slot < system->ground.patches.extent; slot++) {
        if (describe(system, slot, region, &saved)) {
            gw_write_array(writer, &saved, 1, sizeof saved);
        }
    }
}

static bool is_sound(const saved_patch *saved)
{
    return v3_within(saved->point, FARTHEST_PLACE) && v3_within(saved->origin, FARTHEST_PLACE) &&
           v3_within(saved->local_point, FARTHEST_PLACE) &&
           fabsf(v3_length_sq(saved->normal) - 1.0f) < 0.1f &&
           v3_within(saved->local_normal, 1.1f) && saved->charred >= 0.0f &&
           saved->charred <= 1.0f && saved->oil >= 0.0f && saved->oil <= NEVER_DRIES &&
           saved->wet >= 0.0f && saved->wet <= NEVER_DRIES;
}

/* The pose of the part of the saved shape that is nearest to where that stood, or NULL. */
static const gw_pose *find_part(const gw_space *space, const saved_patch *saved)
{
    const gw_query parts = {.space = space, .kinds = KIND_BIT(GW_THING_PART)};
    const gw_pose *nearest = NULL;
    float nearest_sq = PART_SLACK * PART_SLACK;
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(&parts, box_around(saved->point, PART_SLACK), &walk);
         gw_things_next(&walk, &thing);) {
        const gw_placement *part = space_placement(space, thing);
        float distance_sq = v3_distance_sq(part->pose.position, saved->origin);
        if (part->fingerprint[0] == saved->shape[0] && part->fingerprint[1] == saved->shape[1] &&
            (distance_sq < nearest_sq ||
             (distance_sq == nearest_sq && nearest && &part->pose < nearest))) {
            nearest = &part->pose;
            nearest_sq = distance_sq;
        }
    }
    return nearest;
}

static bool find_spot(const gw_space *space, const saved_patch *saved, surface_spot *spot)
{
    const gw_pose *pose = saved->shape[0] | saved->shape[1] ? find_part(space, saved) : NULL;
    gw_vec3 point = pose ? pose_to_world(pose, saved->local_point) : saved->point;
    gw_vec3 normal = pose ? quat_rotate(pose->rotation, saved->local_normal) : saved->normal;
    surface_walker walker = gw_spot_walker(space, NULL, point);
    walker.probe.meets_props = false;
    /* From where it was first, so that it stays under a low shelf; then from above, for risen
     * ground. */
    for (uint32_t i = 0; i < 2; i++) {
        surface_step step = {.route_count = 0};
        if (gw_walk_land(&walker, v3_mad(point, normal, i ? SURFACE_SLACK : 0.0f),
                         v3_mad(point, normal, -SURFACE_SLACK), &step) == STEP_LANDED &&
            v3_dot(step.normal, normal) > 0.9f) {
            *spot = spot_of_step(&step);
            return true;
        }
    }
    /* A patch at the very edge of its surface may overhang it. */
    gw_hit edge;
    gw_vec3 hover = v3_mad(point, normal, crawl_rise(point));
    bool found = gw_query_nearest(&walker.probe.query, point, 3.0f * SPOT_LIFT, &edge, NULL) &&
                 v3_dot(edge.normal, normal) > 0.3f && probe_is_clear(&walker.probe, point, hover);
    *spot = (surface_spot){point, normal, hover, edge.part, edge.material};
    return found;
}

static uint32_t tick_when_dry(const gw_fire_system *system, float seconds)
{
    return seconds >= 1e6f ? NEVER : seconds > 0.0f ? tick_after(system, seconds) : 0;
}

/* Each record gets a patch of its own, since it had one when it was saved. */
static bool place(gw_fire_system *system, const saved_patch *saved)
{
    surface_spot spot;
    if (!find_spot(system->space, saved, &spot)) {
        return false;
    }
    const surface_patch *patch = gw_patch_find(&system->ground, &spot);
    if (!patch || v3_distance(gw_spot_to_world(system->space, &patch->spot).point, spot.point) >
                      SURFACE_SLACK) {
        patch = gw_patch_add(&system->ground, &spot);
    }
    if (patch) {
        surface_patch *placed = edit_patch(&system->ground, patch);
        placed->charred = saved->charred;
        placed->oil_until = tick_when_dry(system, saved->oil);
        placed->wet_until = tick_when_dry(system, saved->wet);
    }
    return patch != NULL;
}

void gw_fire_load_game(void *object, gw_game_load *load)
{
    gw_fire_system *system = object;
    for (uint32_t slot = 0; load->applies && slot < system->ground.patches.extent; slot++) {
        if (lies_in(system, patch_at(&system->ground, slot), load->region)) {
            gw_patch_drop(system, patch_at(&system->ground, slot));
        }
    }
    for (uint32_t count = gw_read_u32(&load->reader); count; count--) {
        saved_patch saved;
        gw_read_record(&load->reader, &saved, sizeof saved);
        if (!gw_read_check(&load->reader, is_sound(&saved), "patches")) {
            return;
        }
        if (load->applies && box_contains(load->region, box_around(saved.point, 0.0f)) &&
            !place(system, &saved)) {
            gw_load_report_unplaced(load, GW_UNPLACED_SURFACE, saved.point,
                                    SPOT_SPACING * SPOT_SPACING);
        }
    }
    if (load->applies) {
        gw_ground_tidy(system);
    }
}
