/* A fall that has no planned landing. It is stepped tick by tick, and slides along what it meets.
 */
#include "jump/system.h"

#define TERMINAL_SPEED 55.0f /* Metres a second. */
/* How far down the forecast of a fall looks, in metres. */
#define FORECAST_DEPTH 200.0f
/* The least y of the normal of a floor that ends a fall. The body slides down a steeper one. */
#define LANDING_NORMAL 0.4f
/* A body that gets no lower for this long, in seconds, is wedged and counts as landed. */
#define WEDGED_SECONDS 0.5f

#define FLOOR_KINDS (SURFACE_KINDS | KIND_BIT(GW_THING_BODY))

void gw_start_fall(gw_jump_system *system, gw_character_id id, gw_vec3 velocity)
{
    character_record *record = record_of(system, id);
    walker who = walker_of(system, id);
    float speed = v3_length(velocity);
    velocity = v3_scale(velocity, speed > TERMINAL_SPEED ? TERMINAL_SPEED / speed : 1);
    footing below = footing_at(record->feet);
    float drop = gw_probe_floor(&who, FLOOR_KINDS, 0, FORECAST_DEPTH, &below) > 0
                     ? max_f(record->feet.y - below.floor, 0)
                     : FORECAST_DEPTH;
    float gravity = who.params->gravity;
    float duration = (velocity.y + sqrtf(velocity.y * velocity.y + 2 * gravity * drop)) / gravity;
    gw_vec3 end = v3_raised(v3_mad(record->feet, flattened(velocity), duration), -drop);

    record->stage = record->mode == MODE_GROUNDED ? 0 : record->stage;
    record->mode = MODE_FALLING;
    record->arc = arc_between(record->feet, end, duration, gravity);
    record->next_arc = (gw_arc){0};
    record->since_tick = system->tick;
    record->since_offset = 0;
    record->fall_velocity = velocity;
    record->fall_lowest = record->feet.y;
    record->wedged_ticks = 0;
    gw_report_event(system, &(gw_event){.type = GW_EVENT_FALL,
                                        .source = id,
                                        .position = record->feet,
                                        .vector = end,
                                        .duration = record->arc.duration});
}

static bool is_wedged(const gw_jump_system *system, character_record *record, bool is_touching)
{
    bool is_lower = record->feet.y < record->fall_lowest - 10 * safe_margin(record->feet);
    record->fall_lowest =
        is_lower || !is_touching ? min_f(record->feet.y, record->fall_lowest) : record->fall_lowest;
    record->wedged_ticks = is_lower ? 0 : record->wedged_ticks + is_touching;
    return record->wedged_ticks > space_ticks(system->space, WEDGED_SECONDS);
}

/* With no level, the navmesh is what a fall ends on. */
static bool meets_navmesh(const walker *who, gw_vec3 from, gw_vec3 to, footing *place)
{
    nav_spot spot;
    float reach = from.y - to.y + nav_seam_gap(to);
    if (who->needs_floor || !gw_nav_locate(who->map, to, reach, GW_ALL_AREAS, &spot) ||
        flat_distance(spot.position, to) > 0 || spot.position.y < to.y) {
        return false;
    }
    *place = footing_on(spot);
    return true;
}

/* A body with tucked legs would slide on under a roof too low to stand under, so it lands short. */
static bool drops_straight(const walker *who, gw_vec3 from, float drop, footing *place)
{
    float slack = 3 * safe_margin(from);
    footing below = footing_at(from);
    if (gw_probe_floor(who, FLOOR_KINDS, slack, drop + slack, &below) < LANDING_NORMAL) {
        return false;
    }
    gw_capsule body = tucked_capsule(&who->shape, from);
    *place = below;
    return !gw_query_sweep_blocked(&who->solids, &body, v3(0, below.floor - from.y, 0));
}

void gw_step_fall(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    walker who = walker_of(system, id);
    float tick = system->space->tick_seconds;
    gw_vec3 before = record->fall_velocity;
    gw_vec3 after = before;
    after.y = max_f(before.y - who.params->gravity * tick, -TERMINAL_SPEED);

    gw_vec3 from = record->feet;
    gw_vec3 normal;
    gw_vec3 motion = v3_scale(v3_add(before, after), tick / 2);
    gw_vec3 to =
        v3_add(from, gw_slide_capsule(&who.solids, &who.shape, from, motion, false, &normal));
    gw_vec3 limit = v3(GW_MAX_COORDINATE, GW_MAX_COORDINATE, GW_MAX_COORDINATE);
    record->feet = v3_max(v3_min(to, limit), v3_neg(limit));
    record->fall_velocity = v3_mad(after, normal, max_f(-v3_dot(after, normal), 0));

    footing place = footing_at(record->feet);
    float legs = max_f(from.y - to.y, 0) + who.shape.tucked_low;
    bool has_landed =
        gw_probe_floor(&who, FLOOR_KINDS, legs, 2 * safe_margin(to), &place) >= LANDING_NORMAL;
    if (has_landed && !gw_has_headroom(&who.solids, &who.shape, record->feet, place.floor)) {
        has_landed = after.y <= 0 && drops_straight(&who, from, from.y - to.y, &place);
        /* Legs that are already in the floor sink no further. */
        if (!has_landed && to.y < from.y) {
            record->feet = from;
            record->fall_velocity = v3(0, 0, 0);
            normal = v3(0, 1, 0);
        }
    }
    if (has_landed && after.y > 0) {
        /* It is still on its way up, and only draws its feet out of the floor. */
        record->feet.y = place.floor;
        return;
    }
    if (!has_landed) {
        place = footing_at(record->feet);
        has_landed = is_wedged(system, record, v3_length_sq(normal) > 0) ||
                     (to.y < from.y && meets_navmesh(&who, from, to, &place));
    }
    if (has_landed) {
        gw_rejoin_navmesh(&who, &place);
        footings_of(system, id)->landing = place;
        record->arc.to = feet_on(&place);
        float share = motion.y < 0 ? clamp_f((place.floor - from.y) / motion.y, 0, 1) : 1;
        gw_land(system, id, share * tick, max_f(-lerp_f(before.y, after.y, share), 0));
    }
}
