/* The holes as release 1.0.0 saved them, with the bodies among them. These layouts are frozen. */
#include "base/error.h"
#include "hole/system.h"

typedef struct hole_version1 {
    gw_vec3 position;
    float slope_x, slope_z, firm_height;
    gw_vec3 before, velocity, remainder;
    float radius, radius_before, target_radius;
    uint32_t placed, changed, part_revision, swallowed;
    float score;
} hole_version1;

typedef struct body_version1 {
    gw_pose pose, before;
    uint32_t flags; /* Held 1, just released 2, ejected 4. */
    uint32_t phase, hole, calm_tick;
    float ground, lowest;
    uint32_t stalled;
} body_version1;

static void convert_holes(gw_hole_system *system, const gw_pool *saved)
{
    gw_pool_copy_handles(&system->holes, saved);
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_view_next(system, &cursor, &view);) {
        uint32_t slot = slot_of(view.id);
        const hole_version1 *old = pool_at(saved, slot);
        memcpy(pool_params_at(&system->holes, slot), pool_params_at(saved, slot),
               sizeof(gw_hole_params));
        *view.hole =
            (gw_hole){.at = {old->position, old->slope_x, old->slope_z, old->firm_height, 0},
                      .before = old->before,
                      .home = old->position,
                      .velocity = old->velocity,
                      .remainder = old->remainder,
                      .radius = old->radius,
                      .radius_before = old->radius_before,
                      .target_radius = old->target_radius,
                      .placed = old->placed,
                      .changed = old->changed,
                      .swallowed = old->swallowed,
                      .score = old->score};
    }
}

static bool pose_is_sound(const gw_pose *pose)
{
    gw_quat q = pose->rotation;
    float length_sq = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return v3_within(pose->position, GW_MAX_COORDINATE) && fabsf(length_sq - 1.0f) < 0.01f;
}

static void convert_body(gw_hole_system *system, const gw_pool *saved, uint32_t slot,
                         bool was_reported)
{
    const body_version1 *old = pool_at(saved, slot);
    gw_body_id id = pool_id_at(saved, slot);
    gw_space *space = space_to_change(system->space);
    gw_space_adopt_body(space, id, pool_params_at(saved, slot), &old->pose);
    mark_as_own(system, id);
    /* The space has not logged the last report, so the next step is made to look at the body. */
    gw_body_record record = {.id = id,
                             .flags = (old->flags & 7u) | (was_reported ? GW_BODY_WAS_RELEASED : 0),
                             .phase = old->phase,
                             .hole = old->hole,
                             .calm_tick = old->calm_tick,
                             .position = old->pose.position,
                             .ground = old->ground,
                             .lowest = old->lowest,
                             .stalled = old->stalled};
    gw_body_keep_record(system, &record);
}

/* After the pool comes a word for each slot that was ever used. Its lowest bit marks a new report.
 */
static void load_bodies(gw_hole_system *system, gw_pool *saved, gw_reader *reader)
{
    gw_pool_load(saved, reader);
    for (uint32_t slot = 0; slot < saved->extent; slot++) {
        const body_version1 *old = pool_at(saved, slot);
        gw_read_check(reader, !pool_id_at(saved, slot) || pose_is_sound(&old->pose), "bodies");
    }
    if (reader->result != GW_OK) {
        return;
    }
    gw_space_adopt_handles(space_to_change(system->space), GW_THING_BODY, saved);
    for (uint32_t slot = 0; slot < saved->ever_used; slot++) {
        bool was_reported = (gw_read_u32(reader) & 1u) != 0;
        if (pool_id_at(saved, slot)) {
            convert_body(system, saved, slot, was_reported);
        }
    }
}

void gw_hole_load_version1(gw_hole_system *system, gw_reader *reader)
{
    const gw_allocator *allocator = &system->space->allocator;
    const gw_config *config = &system->space->config;
    gw_pool holes = {0};
    gw_pool bodies = {0};
    system->globals =
        (gw_hole_globals){.tick = gw_read_u32(reader), .number = system->globals.number};
    if (gw_pool_init(&holes, allocator, config->max_holes, sizeof(hole_version1),
                     gw_hole_params_table(), "max_holes") &&
        gw_pool_init(&bodies, allocator, config->max_bodies, sizeof(body_version1),
                     gw_body_params_table(), "max_bodies")) {
        gw_pool_load(&holes, reader);
        convert_holes(system, &holes);
        load_bodies(system, &bodies, reader);
    } else if (reader->result == GW_OK) {
        reader->result = gw_fail_memory(reader->error);
    }
    gw_pool_free(&holes, allocator);
    gw_pool_free(&bodies, allocator);
}
