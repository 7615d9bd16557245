#include "hole/system.h"

#include <string.h>

/* The ground of a movable part can lie beyond the range of coordinates. */
#define FAR (8.0f * GW_MAX_COORDINATE)

void gw_hole_save(const gw_hole_system *system, gw_writer *writer)
{
    gw_write_u32(writer, system->tick);
    gw_pool_save(&system->holes, writer);
    gw_pool_save(&system->bodies, writer);
    for (uint32_t slot = 0; slot < system->bodies.ever_used; slot++) {
        uint32_t generation = system->seen[slot] >> GW_SLOT_BITS;
        gw_write_u32(writer, generation << 1 | slot_is_marked(system->reported, slot));
    }
}

static bool is_radius(float radius)
{
    return radius >= 0.04f && radius <= 51.0f;
}

static bool hole_is_sound(const gw_hole *hole)
{
    const gw_footing *at = &hole->at;
    return v3_within(at->position, FAR) && v3_within(v3(at->slope_x, 0.0f, at->slope_z), 2.0f) &&
           fabsf(at->firm_height) <= FAR &&
           v3_within(v3_sub(hole->before, at->position), 1000.0f) &&
           v3_within(hole->velocity, GW_MAX_HOLE_SPEED) && v3_within(hole->carry, 1.0f) &&
           is_radius(hole->radius) && is_radius(hole->radius_before) &&
           is_radius(hole->target_radius) && hole->score >= 0.0f && hole->score <= 1e30f;
}

static bool pose_is_sound(const gw_pose *pose)
{
    gw_quat q = pose->rotation;
    float length_sq = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return v3_within(pose->position, GW_MAX_COORDINATE) && fabsf(length_sq - 1.0f) < 0.01f;
}

static bool body_is_sound(const gw_body *body)
{
    return pose_is_sound(&body->pose) && pose_is_sound(&body->before) &&
           body->phase < GW_BODY_SWALLOWED && fabsf(body->ground) <= 2.0f * FAR &&
           fabsf(body->lowest) <= 4.0f * FAR;
}

static void clear_bodies(gw_hole_system *system)
{
    uint32_t used = system->bodies.ever_used;
    for (uint32_t slot = 0; slot < used; slot++) {
        gw_body_grid_remove(&system->grid, slot);
    }
    memset(system->seen, 0, used * sizeof *system->seen);
    memset(system->reported, 0, words_for_slots(used) * sizeof *system->reported);
    memset(system->watched, 0, words_for_slots(used) * sizeof *system->watched);
}

static void load_body(gw_hole_system *system, uint32_t slot, gw_reader *reader)
{
    uint32_t word = gw_read_u32(reader);
    uint32_t generation_bits = word >> 1 << GW_SLOT_BITS;
    system->seen[slot] = generation_bits ? generation_bits | slot : 0;
    if (word & 1u) {
        mark_slot(system->reported, slot);
    }
    const gw_body *body = pool_at(&system->bodies, slot);
    if (pool_id_at(&system->bodies, slot) && gw_read_check(reader, body_is_sound(body), "bodies")) {
        gw_body_refile(system, slot);
        if (body_needs_watching(body)) {
            mark_slot(system->watched, slot);
        }
    }
}

void gw_hole_load(gw_hole_system *system, gw_reader *reader)
{
    clear_bodies(system);
    system->tick = gw_read_u32(reader);
    gw_events_begin(&system->events, system->tick);
    system->order_count = system->change_count = 0;

    gw_pool_load(&system->holes, reader);
    gw_hole_view view;
    for (uint32_t cursor = 0; gw_hole_view_next(system, &cursor, &view);) {
        if (gw_read_check(reader, hole_is_sound(view.hole), "holes")) {
            gw_hole_resurvey(system, &view);
        }
    }
    gw_pool_load(&system->bodies, reader);
    for (uint32_t slot = 0; slot < system->bodies.ever_used; slot++) {
        load_body(system, slot, reader);
    }
}
