/* What a system's bolts look like between two steps. The flash limit lives here alone. */
#include "base/error.h"
#include "base/lines.h"
#include "lightning/bolt.h"
#include "lightning/system.h"

#define FADE_SHARE 0.5f       /* Of its duration, at the end, over which a bolt fades. */
#define WAITING_GLOW 0.04f    /* The brightness of a bolt that waits for its beat. */
#define FLASH_STRENGTH 10.0f  /* Of each light, at a `flash` of 1. */
#define FLASH_SECONDS 0.08f   /* In this time the first blaze falls to half. */
#define FLASH_AFTERGLOW 0.45f /* The share of it that stays. */

#define LINE_COLOR 0x66AAFFu
#define CUT_OFF_COLOR 0xFF4040u
#define CHAIN_COLOR 0xFFE066u

typedef struct bolt_view {
    gw_bolt_params params;
    gw_bolt_line line;
    double time; /* Of the shape that is shown. */
    float brightness;
    float light;
} bolt_view;

/* Whole steps from the last beat to the last step. Beats are just over 1 / flash_limit apart. */
static uint32_t steps_since_beat(const gw_lightning_system *system)
{
    float steps = (float)system->space->config.tick_rate / max_f(system->params.flash_limit, 1e-3f);
    return (system->tick - 1) % ((uint32_t)steps + 1);
}

static float fade_at(float age, float duration)
{
    if (duration == 0.0f) {
        return 1.0f;
    }
    float spent = age < duration ? age / duration : 1.0f;
    return min_f((1.0f - spent) / FADE_SHARE, 1.0f);
}

/* `steps` is how many the bolt has been through. */
static bolt_view view_at_age(const gw_lightning_system *system, const gw_bolt_params *params,
                             uint32_t steps, float alpha)
{
    double rate = system->space->config.tick_rate;
    double age = steps ? ((double)(steps - 1) + alpha) / rate : 0.0;
    bolt_view view = {.params = *params, .time = age};
    bool waiting = false;
    if (system->params.flash_limit > 0.0f) {
        uint32_t since = steps_since_beat(system);
        waiting = steps <= since;
        view.time = waiting ? 0.0 : (steps - 1 - since) / rate;
    }
    /* The flicker follows `view.time`; the fade and the blaze only ever fall. */
    float fade = fade_at((float)age, view.params.duration);
    float blaze = FLASH_SECONDS / (FLASH_SECONDS + (float)age);
    view.brightness = fade * (waiting ? WAITING_GLOW : gw_bolt_flicker(&view.params, view.time));
    view.light = waiting ? 0.0f : view.brightness * lerp_f(FLASH_AFTERGLOW, 1.0f, blaze);
    return view;
}

static bolt_view view_of(const gw_lightning_system *system, uint32_t slot, float alpha)
{
    const gw_bolt *bolt = pool_at(&system->bolts, slot);
    gw_bolt_params params = gw_lightning_params_at(system, slot);
    bolt_view view = view_at_age(system, &params, bolt->age, alpha);
    view.line =
        gw_bolt_aim(system->space, &params, end_at(&bolt->from, alpha), end_at(&bolt->to, alpha));
    return view;
}

gw_bolt_phase gw_lightning_phase(const gw_lightning_system *system, const gw_bolt_params *params,
                                 uint32_t steps, float alpha)
{
    bolt_view view = view_at_age(system, params, steps, alpha);
    return (gw_bolt_phase){view.time, view.brightness};
}

static gw_result check_draw(const gw_lightning_system *system, float alpha, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_check_range(alpha, 0.0f, 1.0f, "alpha", error);
}

static void draw_bolt(const gw_lightning_system *system, uint32_t slot, float alpha,
                      gw_bolt_output *output)
{
    bolt_view view = view_of(system, slot, alpha);
    gw_bolt_grow(&view.line, &view.params, view.time, view.brightness, output);
}

gw_result gw_lightning_draw_shape(const gw_lightning_system *system, gw_bolt_id bolt, float alpha,
                                  gw_bolt_point *points, uint32_t capacity, uint32_t *count,
                                  gw_error *error)
{
    GW_TRY(check_draw(system, alpha, error));
    GW_TRY(gw_pool_check(&system->bolts, bolt, "bolt", error));
    gw_bolt_output output;
    gw_output_begin(&output, points, capacity, NULL);
    draw_bolt(system, slot_of(bolt), alpha, &output);
    return gw_output_end(&output, count, error);
}

gw_result gw_lightning_draw_mesh(const gw_lightning_system *system, float alpha, gw_vec3 eye,
                                 gw_ribbon_vertex *vertices, uint32_t capacity, uint32_t *count,
                                 gw_error *error)
{
    GW_TRY(check_draw(system, alpha, error));
    GW_TRY(gw_check_vector(eye, "eye", error));
    gw_bolt_output output;
    gw_output_begin(&output, vertices, capacity, &eye);
    for (uint32_t slot = 0; slot < system->bolts.extent; slot++) {
        if (pool_id_at(&system->bolts, slot)) {
            draw_bolt(system, slot, alpha, &output);
        }
    }
    return gw_output_end(&output, count, error);
}

gw_result gw_lightning_draw_lights(const gw_lightning_system *system, float alpha,
                                   gw_bolt_light *lights, uint32_t capacity, uint32_t *count,
                                   gw_error *error)
{
    /* On the straight line, which is clear, and short of the end, which may be on a surface. */
    static const float places[2] = {0.3f, 0.85f};
    GW_TRY(check_draw(system, alpha, error));
    uint32_t needed = 0;
    for (uint32_t slot = 0; slot < system->bolts.extent; slot++) {
        gw_bolt_id id = pool_id_at(&system->bolts, slot);
        if (!id) {
            continue;
        }
        bolt_view view = view_of(system, slot, alpha);
        float strength = FLASH_STRENGTH * view.params.flash * view.light;
        for (uint32_t i = 0; i < 2 && strength > 0.0f; i++, needed++) {
            if (lights && needed < capacity) {
                gw_vec3 at =
                    v3_lerp(view.line.from.point.position, view.line.to.point.position, places[i]);
                gw_vec3 color = v3_scale(view.params.color, strength);
                lights[needed] = (gw_bolt_light){at, view.params.flash_radius, color, id};
            }
        }
    }
    return gw_check_buffer(lights, capacity, needed, count, error);
}

gw_result gw_lightning_debug_lines(const gw_lightning_system *system, gw_debug_line *lines,
                                   uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    line_list list = {lines, capacity, 0};
    for (uint32_t slot = 0; slot < system->bolts.extent; slot++) {
        if (pool_id_at(&system->bolts, slot)) {
            gw_bolt_line line = view_of(system, slot, 1.0f).line;
            add_line(&list, line.from.point.position, line.to.point.position, LINE_COLOR);
            if (line_is_cut(&line)) {
                add_line(&list, line.to.point.position, line.goal, CUT_OFF_COLOR);
            }
        }
    }
    for (uint32_t slot = 0; slot < system->chains.extent; slot++) {
        const gw_chain *chain = pool_find(&system->chains, pool_id_at(&system->chains, slot));
        const gw_link *links = system->paths[slot].links;
        for (uint32_t i = 1; chain && i < chain->link_count; i++) {
            add_line(&list, links[links[i].parent].position, links[i].position, CHAIN_COLOR);
        }
    }
    return gw_check_buffer(lines, capacity, list.count, count, error);
}
