/* What a game draws: each character's state, and the debug view. */
#include "base/error.h"
#include "base/maths.h"
#include "jump/orders.h"

#define RING_LINES 8u
#define BODY_LINES (2 * RING_LINES + 2)
#define ARC_LINES 16u

#define BODY_COLOR 0x40E0D0u
#define FACING_COLOR 0xFFFFFFu
#define ARC_COLOR 0xFFD040u
#define ROUTE_COLOR 0xFF70C0u

static gw_character_state state_of(const gw_jump_system *system, gw_character_id id, float alpha)
{
    const character_record *who = record_of(system, id);
    const gw_character_params *params = params_of(system, id);
    gw_vec3 moved = v3_sub(who->feet, who->previous_feet);
    float unrun = 1 - alpha;
    gw_thing support = footings_of(system, id)->ground.support;
    return (gw_character_state){
        .character = id,
        .airborne = who->mode != MODE_GROUNDED,
        .stage = who->stage,
        .position = v3_mad(who->feet, moved, -unrun),
        .facing = who->facing,
        .velocity = v3_scale(moved, (float)system->space->config.tick_rate),
        .arc = who->arc,
        .elapsed = max_f(seconds_since(system, who) - unrun * system->space->tick_seconds, 0),
        .walked = max_f(who->walked - unrun * who->stride, 0),
        .radius = params->radius,
        .height = params->height,
        .part = who->mode == MODE_GROUNDED && support.kind == GW_THING_PART ? support.id : 0,
        .going = who->is_going,
        .in_hole = who->mode == MODE_IN_HOLE};
}

gw_result gw_character_get_state(const gw_jump_system *system, gw_character_id character,
                                 float alpha, gw_character_state *state, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    GW_REQUIRE(state);
    GW_TRY(gw_check_range(alpha, 0, 1, "alpha", error));
    *state = state_of(system, character, alpha);
    return GW_OK;
}

gw_result gw_jump_draw_characters(const gw_jump_system *system, float alpha,
                                  gw_character_state *states, uint32_t capacity, uint32_t *count,
                                  gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_range(alpha, 0, 1, "alpha", error));
    GW_TRY(gw_check_buffer(states, capacity, system->characters.count, count, error));
    gw_character_view view;
    for (uint32_t cursor = 0; states && gw_jump_next_character(system, &cursor, &view);) {
        *states++ = state_of(system, view.id, alpha);
    }
    return GW_OK;
}

static gw_vec3 ring_point(gw_vec3 centre, float radius, uint32_t index)
{
    float angle = (float)index * (2 * GW_PI / RING_LINES);
    return v3_mad(centre, v3(gw_cos(angle), 0, gw_sin(angle)), radius);
}

static gw_debug_line *draw_ring(gw_debug_line *line, gw_vec3 centre, float radius, uint32_t color)
{
    for (uint32_t i = 0; i < RING_LINES; i++) {
        *line++ = (gw_debug_line){ring_point(centre, radius, i), ring_point(centre, radius, i + 1),
                                  color};
    }
    return line;
}

static gw_debug_line *draw_character(gw_debug_line *line, const character_record *who,
                                     const gw_character_params *params)
{
    capsule_size shape = capsule_of(params);
    gw_vec3 head = v3_raised(who->feet, shape.high);
    line = draw_ring(line, v3_raised(who->feet, shape.low), shape.radius, BODY_COLOR);
    line = draw_ring(line, head, shape.radius, BODY_COLOR);
    *line++ = (gw_debug_line){who->feet, v3_raised(who->feet, params->height), BODY_COLOR};
    *line++ = (gw_debug_line){head, v3_mad(head, who->facing, 2 * shape.radius), FACING_COLOR};
    if (who->mode != MODE_FLYING) {
        return line;
    }
    for (uint32_t i = 0; i < ARC_LINES; i++) {
        *line++ = (gw_debug_line){arc_at(&who->arc, (float)i / ARC_LINES),
                                  arc_at(&who->arc, (float)(i + 1) / ARC_LINES), ARC_COLOR};
    }
    return draw_ring(line, who->arc.to, shape.radius, ARC_COLOR);
}

static gw_debug_line *draw_route(gw_debug_line *line, const gw_jump_system *system,
                                 gw_character_id id)
{
    uint32_t count;
    const gw_route_point *points = gw_order_points(system, id, &count);
    gw_vec3 from = record_of(system, id)->feet;
    for (uint32_t i = 0; i < count; from = points[i++].position) {
        *line++ = (gw_debug_line){from, points[i].position,
                                  points[i].stage_count ? ARC_COLOR : ROUTE_COLOR};
    }
    return line;
}

gw_result gw_jump_debug_lines(const gw_jump_system *system, gw_debug_line *lines, uint32_t capacity,
                              uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    gw_character_id id;
    uint32_t needed = 0;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        uint32_t corners;
        gw_order_points(system, id, &corners);
        needed += BODY_LINES + corners +
                  (record_of(system, id)->mode == MODE_FLYING ? ARC_LINES + RING_LINES : 0);
    }
    GW_TRY(gw_check_buffer(lines, capacity, needed, count, error));
    for (uint32_t cursor = 0; lines && (id = next_character(system, &cursor)) != 0;) {
        lines = draw_character(lines, record_of(system, id), params_of(system, id));
        lines = draw_route(lines, system, id);
    }
    return GW_OK;
}
