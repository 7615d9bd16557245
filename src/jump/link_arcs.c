/*
 * The arcs of a jump between two given points. One stage is timed as a press would be. With two,
 * the first is the beginning of an ordinary jump toward the goal, cut off after a whole number of
 * ticks.
 */
#include "jump/links.h"

/* The first of two stages: a jump over this share of the way, in this variant, cut at this share.
 */
static const struct {
    float range;
    uint32_t variant;
    float cut;
} first_stages[] = {{1, 0, 0.6f}, {1, HIGHEST_ARC, 0.55f}, {0, HIGHEST_ARC, 0.5f}, {1, 0, 1}};
#define FIRST_STAGE_COUNT (sizeof first_stages / sizeof *first_stages)

/* The variants that a second stage tries, as bits: the usual arc, the highest and a flat one. */
#define SECOND_VARIANTS (1u | 1u << HIGHEST_ARC | 1u << 5)

jump_table gw_jump_table_of(const gw_jump_system *system, gw_character_id id)
{
    return (jump_table){*params_of(system, id),
                        {gw_stage_of(system, id, 1), gw_stage_of(system, id, 2)}};
}

float gw_link_reach(const jump_table *table, uint32_t stage_count)
{
    return table->stages[0].distance + (stage_count > 1 ? table->stages[1].distance : 0);
}

/* What a stage's `distance` is measured against. */
static float span_between(gw_vec3 from, gw_vec3 to)
{
    return v3_distance(from, v3(to.x, max_f(to.y, from.y), to.z));
}

uint32_t gw_judge_span(const jump_table *table, uint32_t stage_count, gw_vec3 from, gw_vec3 to)
{
    float slack = safe_margin(from);
    return stage_count > table->body.stage_count                                ? GW_REASON_NO_STAGE
           : to.y - from.y > table->body.max_rise + slack                       ? GW_REASON_TOO_HIGH
           : from.y - to.y > table->body.max_drop + slack                       ? GW_REASON_TOO_LOW
           : span_between(from, to) > gw_link_reach(table, stage_count) + slack ? GW_REASON_TOO_FAR
                                                                                : GW_REASON_NONE;
}

/* A drop leaves the ground as fast as a level jump does, and takes as long as the fall needs. */
static gw_arc usual_arc(const gw_stage_params *stage, float gravity, gw_vec3 from, gw_vec3 to)
{
    float span = span_between(from, to);
    float duration = span < stage->hop_distance ? stage->hop_duration : span / stage->speed;
    if (to.y < from.y) {
        float up = gravity * duration / 2;
        duration = (up + sqrtf(up * up + 2 * gravity * (from.y - to.y))) / gravity;
    }
    return arc_between(from, to, duration, gravity);
}

static bool find_clear_arc(const walker *who, const gw_stage_params *stage, uint32_t variants,
                           gw_vec3 from, gw_vec3 to, gw_arc *arc)
{
    gw_arc usual = usual_arc(stage, who->params->gravity, from, to);
    for (uint32_t variant = 0; variant < ARC_VARIANTS; variant++) {
        *arc = usual;
        /* An arc that is still rising at its end would reach the landing from below. */
        if (variants >> variant & 1u &&
            gw_vary_arc(arc, variant, who->params->extra_height) != GW_JUMP_REFUSED &&
            arc_velocity(arc, arc->duration).y < 0 &&
            gw_arc_is_clear(&who->solids, arc, &who->shape, 0)) {
            return true;
        }
    }
    return false;
}

static gw_arc first_of_two(const walker *who, const jump_table *table, uint32_t choice,
                           gw_vec3 from, gw_vec3 to)
{
    gw_vec3 way = flattened(v3_sub(to, from));
    float range = first_stages[choice].range * min_f(v3_length(way), table->stages[0].distance);
    gw_vec3 end = v3_mad(from, v3_unit_or(way, v3(0, 0, 0)), range);
    gw_arc arc = usual_arc(&table->stages[0], who->params->gravity, from, end);
    gw_vary_arc(&arc, first_stages[choice].variant, who->params->extra_height);
    float tick = who->solids.space->tick_seconds;
    float seconds = max_f(floorf(first_stages[choice].cut * arc.duration / tick + 0.01f), 1) * tick;
    return (gw_arc){from, arc_at(&arc, seconds / arc.duration), seconds, arc.gravity};
}

gw_link gw_plan_stages(const walker *who, const jump_table *table, uint32_t stage_count,
                       gw_vec3 from, gw_vec3 to)
{
    gw_link link = {from, to, .reason = gw_judge_span(table, stage_count, from, to)};
    if (link.reason != GW_REASON_NONE) {
        return link;
    }
    gw_arc first;
    gw_arc second = {0};
    bool is_clear =
        stage_count == 1 && find_clear_arc(who, &table->stages[0], ~0u, from, to, &first);
    link.reason = stage_count == 1 ? GW_REASON_BLOCKED : GW_REASON_TOO_FAR;
    walker aloft = *who;
    aloft.shape.take_off_radius = aloft.shape.radius;
    for (uint32_t i = 0; stage_count == 2 && i < FIRST_STAGE_COUNT && !is_clear; i++) {
        first = first_of_two(who, table, i, from, to);
        if (span_between(first.to, to) <= table->stages[1].distance + safe_margin(to)) {
            link.reason = GW_REASON_BLOCKED;
            is_clear =
                find_clear_arc(&aloft, &table->stages[1], SECOND_VARIANTS, first.to, to, &second) &&
                gw_arc_is_clear(&who->solids, &first, &who->shape, 0);
        }
    }
    return is_clear ? (gw_link){from, to, stage_count, GW_REASON_NONE, first, second, {0}} : link;
}

gw_link gw_plan_link(const walker *who, const jump_table *table, gw_vec3 from, gw_vec3 to)
{
    walker squeezed = *who;
    gw_capsule_squeeze(&who->solids, from, &squeezed.shape);
    gw_link link = gw_plan_stages(&squeezed, table, 1, from, to);
    return link.stage_count || table->body.stage_count < 2
               ? link
               : gw_plan_stages(&squeezed, table, 2, from, to);
}

gw_box gw_link_bounds(const jump_table *table, gw_vec3 from, gw_vec3 to)
{
    const gw_character_params *body = &table->body;
    gw_box bounds = box_grow(box_of_segment(from, to), 2 * body->radius);
    for (uint32_t i = 0; i < min_u(body->stage_count, 2); i++) {
        const gw_stage_params *stage = &table->stages[i];
        float seconds = max_f(stage->hop_duration,
                              min_f(span_between(from, to) + body->extra_height, stage->distance) /
                                  stage->speed);
        bounds.max.y += body->gravity * seconds * seconds / 8 + 4 * body->extra_height;
    }
    bounds.max.y += body->height;
    return bounds;
}
