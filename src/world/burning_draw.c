/* What burning things look like: how far each is charred, and the flames on its shape. */
#include "base/bits.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/random.h"
#include "space/hulls.h"
#include "world/burning.h"
#include "world/openings.h"

#define HEATING_GLOW 0.3f  /* The glow of a thing that is about to catch. */
#define FLARE_SECONDS 0.5f /* In this time the flames cover a thing that has caught. */

#define AREA_A_FLAME 0.55f /* In square metres. */
#define FEWEST_FLAMES 4u
#define MOST_FLAMES 64u
#define FLAME_LOOKS 4u
#define OPEN_SKY 8.0f /* The `headroom` of a flame that has not been fitted. */

/* A count of ticks that rose by one in the last step, in seconds. */
static float rising(const gw_world *world, uint32_t ticks, float alpha)
{
    return max_f((float)ticks - 1.0f + alpha, 0.0f) * world->space->tick_seconds;
}

static gw_burn_state state_of(const gw_world *world, const gw_fuel *fuel, float alpha)
{
    const gw_fuel_params *params = fuel_params(world, fuel);
    float tick = world->space->tick_seconds;
    float load = (float)fuel_load(world, fuel) * tick;
    bool is_burning = fuel->flags & FUEL_BURNING;
    float spent = rising(world, fuel->spent, is_burning ? alpha : 1.0f);
    gw_burn_state state = {
        .thing = fuel->thing,
        .burning = is_burning,
        .age = rising(world, fuel->age, alpha),
        .remaining = load - spent,
        .charred = load > 0.0f ? spent / load : 0.0f,
        .wet = min_f((float)fuel->wet * tick / max_f(world->rules.wet_duration, tick), 1.0f),
        .teams = is_burning ? fuel->teams : 0};
    float heating = HEATING_GLOW * (float)fuel->heat * tick / max_f(params->catch_time, tick);
    float cooling = (float)fuel->cooling / (float)cooling_ticks(world, fuel);
    state.glow =
        is_burning ? HEATING_GLOW + state.age / FLARE_SECONDS : max_f(heating, cooling * cooling);
    state.glow = min_f(state.glow, 1.0f);
    return state;
}

gw_result gw_world_get_burn_state(const gw_world *world, gw_thing thing, gw_burn_state *state,
                                  gw_error *error)
{
    GW_TRY(gw_fuel_read_thing(world, &thing, error));
    GW_REQUIRE(state);
    const gw_fuel *fuel = gw_fuel_find(world, thing);
    *state = fuel ? state_of(world, fuel, 1.0f) : (gw_burn_state){.thing = thing};
    state->wet = gw_thing_is_in_water(world, thing) ? 1.0f : state->wet;
    return GW_OK;
}

static gw_result check_draw(const gw_world *world, float alpha, gw_error *error)
{
    GW_REQUIRE(world);
    return gw_check_range(alpha, 0.0f, 1.0f, "alpha", error);
}

gw_result gw_world_draw_burn_states(const gw_world *world, float alpha, gw_burn_state *states,
                                    uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(check_draw(world, alpha, error));
    uint32_t needed = 0;
    for (uint32_t slot = 0; world->burning && slot < world->burning->fuels.extent; slot++) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (fuel && (fuel->spent || bit_at(world->burning->awake, slot))) {
            if (states && needed < capacity) {
                states[needed] = state_of(world, fuel, alpha);
            }
            needed++;
        }
    }
    return gw_check_buffer(states, capacity, needed, count, error);
}

/* Its bounds about its own origin, which do not change as it turns. */
static gw_box own_bounds(const gw_shape *shape)
{
    gw_level_info info;
    if (shape->triangles && gw_level_get_info(shape->triangles, &info, NULL) == GW_OK) {
        return info.bounds;
    }
    return shape->hulls ? shape->hulls->bounds : (gw_box){v3_neg(shape->half), shape->half};
}

/* A point just outside the box. Successive ones spread evenly over its height and round its sides.
 */
static gw_vec3 point_around(gw_box box, uint32_t nth, uint32_t count, uint32_t seed)
{
    float turn = 2.39996f * (float)nth + 2.0f * GW_PI * unit_from_bits(seed);
    float height = 1.0f - 1.6f * ((float)nth + 0.5f) / (float)count;
    float ring = sqrtf(1.0f - height * height);
    gw_vec3 way = v3(ring * gw_cos(turn), height, ring * gw_sin(turn));
    way = v3_scale(way, 1.0f / v3_largest_abs(way));
    gw_box around = box_grow(box, 0.05f);
    gw_vec3 half = v3_scale(v3_sub(around.max, around.min), 0.5f);
    return v3_add(box_middle(box), v3(way.x * half.x, way.y * half.y, way.z * half.z));
}

/* Writes the thing's flames unless `flames` is NULL, and returns how many it has. */
static uint32_t draw_flames(const gw_world *world, const gw_fuel *fuel, float alpha,
                            gw_flame *flames)
{
    const gw_space *space = world->space;
    gw_box box = own_bounds(&space_proxy(space, shape_owner(space, fuel->thing))->shape);
    gw_vec3 size = v3_sub(box.max, box.min);
    float area = 2.0f * (size.x * size.y + size.y * size.z + size.z * size.x);
    uint32_t count = (uint32_t)clamp_f(area / AREA_A_FLAME, FEWEST_FLAMES, MOST_FLAMES);
    float radius = clamp_f(0.33f * sqrtf(area / (float)count), 0.08f, 2.0f);
    gw_burn_state state = state_of(world, fuel, alpha);
    uint32_t seed = mix_seed(fuel->thing.kind, fuel->thing.id);
    for (uint32_t i = 0; flames && i < count; i++) {
        gw_vec3 probe = pose_to_world(space_pose(space, shape_owner(space, fuel->thing)),
                                      point_around(box, i, count, seed));
        gw_vec3 nearest = gw_thing_nearest(space, fuel->thing, probe);
        gw_vec3 normal = v3_sub(probe, nearest);
        /* A flame on an underside licks up round the thing, and does not hang as from a ceiling. */
        normal.y = max_f(normal.y, 0.0f);
        normal = v3_unit_or(normal, v3(0.0f, 1.0f, 0.0f));
        uint32_t random = mix_seed(seed, i);
        flames[i] =
            (gw_flame){.position = v3_mad(nearest, fuel->motion, alpha - 1.0f),
                       .radius = radius,
                       .normal = normal,
                       .age = state.age - FLARE_SECONDS * (float)(count - 1 - i) / (float)count,
                       .tangent = v3_perpendicular(normal),
                       .remaining = state.remaining,
                       .height = 2.8f * radius,
                       .index = i,
                       .look = mix_bits(random) % FLAME_LOOKS,
                       .random = random,
                       .headroom = OPEN_SKY};
    }
    return count;
}

/* `flames` is NULL, or has room for all. */
static uint32_t draw_all_flames(const gw_world *world, float alpha, gw_flame *flames)
{
    const gw_burning *state = world->burning;
    uint32_t count = 0;
    for (uint32_t slot = 0; state && next_bit(state->awake, state->fuels.extent, &slot); slot++) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (fuel && fuel->flags & FUEL_BURNING && !gw_thing_is_in_shaft(world, fuel->thing)) {
            count += draw_flames(world, fuel, alpha, flames ? flames + count : NULL);
        }
    }
    return count;
}

gw_result gw_world_draw_burning_flames(const gw_world *world, float alpha, gw_flame *flames,
                                       uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(check_draw(world, alpha, error));
    GW_TRY(gw_check_buffer(flames, capacity, draw_all_flames(world, alpha, NULL), count, error));
    if (flames) {
        draw_all_flames(world, alpha, flames);
    }
    return GW_OK;
}
