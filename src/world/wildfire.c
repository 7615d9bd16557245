/*
 * Fire in grass. A flame that lights grass becomes an ember, which tries six directions, each after
 * the time that the wind allows it. Every try is one of the fire's own unobstructed steps, so a
 * grass fire keeps the fire's guarantee, and the grass is asked only then, so a strip that is mown
 * ahead of the front still stops it.
 */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "world/world.h"

#define DIRECTIONS 6u
#define ALL_DIRECTIONS ((1u << DIRECTIONS) - 1u)

/* In steps. A flame burns all the grass between it and its neighbours, but not where they go. */
#define BURN_RADIUS 0.75f
#define FUEL_RADIUS 0.25f

#define ENOUGH_FUEL 0.2f
#define WIND_GAIN 0.5f     /* Metres a second of the front for each of a following wind. */
#define STRIKE_HEIGHT 1.5f /* A bolt that ends this near the ground, as on a chest, lights it. */
#define ABOVE_GROUND 0.1f

/* A flame in grass that has yet to try some of its directions. */
typedef struct ember {
    gw_fire_id fire;
    uint32_t flame;
    gw_vec3 position;
    gw_vec3 normal;
    uint32_t lit;     /* The tick. */
    uint32_t life;    /* In ticks. */
    uint32_t wait;    /* Ticks from `lit` to its next try. */
    uint32_t untried; /* One bit a direction. */
} ember;

struct gw_wildfire {
    uint32_t missed_fires, missed_flames;
    uint32_t ember_count;
    ember embers[];
};

/* On grass a flame outlasts its step in still air, or a slow fire would go out. */
static float flame_seconds(const gw_world *world, float step)
{
    float crossing = step / world->rules.grass_fire_speed;
    return min_f(max_f(world->rules.grass_fire_duration, 1.5f * crossing), 600.0f);
}

static bool strike(gw_world *world, gw_vec3 from, gw_vec3 end)
{
    /* Back toward the start: the end may lie exactly on a surface. */
    gw_vec3 above = v3_mad(end, v3_unit_or(v3_sub(from, end), v3(0, 1, 0)), ABOVE_GROUND);
    gw_hit ground;
    if (!gw_cast_ray(world->space, above, v3_sub(above, v3(0, STRIKE_HEIGHT, 0)), &ground)) {
        return true;
    }
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    float step = 2 * params.flame_radius;
    gw_vec3 spot = v3_mad(ground.position, ground.normal, ABOVE_GROUND);
    if (gw_grass_fuel(world->grass, spot, step / 2) < ENOUGH_FUEL) {
        return true;
    }
    if (!world->rules.fire_lights_grass) {
        gw_grass_burn_disc(world->grass, spot, BURN_RADIUS * step);
    }
    params.duration = flame_seconds(world, step);
    return gw_fire_ignite_one(world->fire, &params, spot, NULL, NULL) != GW_ERROR_FULL;
}

static float front_speed(const gw_world *world, float following_wind)
{
    float still = world->rules.grass_fire_speed;
    float gain = WIND_GAIN * fabsf(following_wind);
    return following_wind >= 0 ? still + gain : still * still / (still + gain);
}

/* Ticks from an ember's lighting to its try. Against the wind it may not live that long. */
static uint32_t ticks_to_cross(const gw_world *world, const ember *at, gw_vec3 direction,
                               float step)
{
    float wind = v3_dot(world->rules.wind, direction);
    uint32_t ticks = max_u(space_ticks(world->space, step / front_speed(world, wind)), 1);
    return wind < -world->rules.grass_fire_speed ? ticks : min_u(ticks, max_u(at->life, 2) - 1);
}

static bool is_mown(const gw_world *world, gw_vec3 spot)
{
    gw_grass_sample sample;
    return gw_grass_sample_at(world->grass, spot, 0, &sample, NULL) == GW_OK &&
           sample.cut + sample.cleared > 0.5f;
}

static void try_direction(gw_world *world, const ember *at, gw_vec3 direction, float step)
{
    gw_vec3 start = v3_mad(at->position, at->normal, ABOVE_GROUND);
    gw_vec3 end = v3_mad(start, direction, step);
    if (gw_grass_fuel(world->grass, end, FUEL_RADIUS * step) >= ENOUGH_FUEL &&
        !is_mown(world, v3_lerp(start, end, 1.0f / 3)) &&
        !is_mown(world, v3_lerp(start, end, 2.0f / 3))) {
        gw_fire_extend(world->fire, at->fire, at->flame, direction, flame_seconds(world, step));
    }
}

/* Tries the directions that are due, and sets the wait for the next. */
static void advance_ember(gw_world *world, ember *at, float step)
{
    uint32_t age = world->tick - at->lit;
    uint32_t seed = mix_seed(mix_seed(world->space->config.seed, at->fire), at->flame);
    float turn = unit_from_bits(seed);
    gw_vec3 side = v3_perpendicular(at->normal);
    gw_vec3 ahead = v3_cross(at->normal, side);
    at->wait = at->life;
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        if (!(at->untried >> i & 1u)) {
            continue;
        }
        float angle = ((float)i + turn) * (2 * GW_PI / (float)DIRECTIONS);
        gw_vec3 direction = v3_mad(v3_scale(side, gw_cos(angle)), ahead, gw_sin(angle));
        uint32_t due = ticks_to_cross(world, at, direction, step);
        if (due > age) {
            at->wait = min_u(at->wait, due);
            continue;
        }
        at->untried &= ~(1u << i);
        try_direction(world, at, direction, step);
    }
}

/* Whether an ember has anything left to try. Most lie inside a fire, with no grass left near. */
static bool ember_lives_on(gw_world *world, ember *at)
{
    if (world->tick - at->lit < at->wait) {
        return true;
    }
    float step = gw_fire_step_length(world->fire, at->fire);
    gw_vec3 spot = v3_mad(at->position, at->normal, ABOVE_GROUND);
    if (step == 0 || (at->untried == ALL_DIRECTIONS &&
                      gw_grass_fuel(world->grass, spot, (1 + FUEL_RADIUS) * step) == 0)) {
        return false;
    }
    advance_ember(world, at, step);
    return at->untried && at->wait < at->life;
}

static void spread(gw_world *world)
{
    report_full(world, GW_CAPACITY_FIRES, world->wildfire->missed_fires);
    world->wildfire->missed_fires = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->wildfire->ember_count && world->rules.fire_lights_grass; i++) {
        if (ember_lives_on(world, &world->wildfire->embers[i])) {
            world->wildfire->embers[kept++] = world->wildfire->embers[i];
        }
    }
    world->wildfire->ember_count = kept;
}

/* Its first look comes when a step straight down the wind would be due. */
static ember ember_of(const gw_world *world, const gw_event *lit, float step)
{
    ember made = {.fire = lit->source,
                  .flame = lit->index,
                  .position = lit->position,
                  .normal = lit->vector,
                  .lit = world->tick,
                  .life = space_ticks(world->space, clamp_f(lit->duration, 0, 1e6f)),
                  .untried = ALL_DIRECTIONS};
    made.wait = ticks_to_cross(world, &made, v3_unit_or(world->rules.wind, v3(0, 0, 0)), step);
    return made;
}

static void hear(gw_world *world, const gw_event *event)
{
    struct gw_wildfire *wildfire = world->wildfire;
    if (event->type == GW_EVENT_BOLT && world->rules.lightning_lights_grass) {
        wildfire->missed_fires += !strike(world, event->position, event->vector);
    }
    if (event->type != GW_EVENT_FLAME_LIT || !world->rules.fire_lights_grass) {
        return;
    }
    float step = gw_fire_step_length(world->fire, event->source);
    if (step == 0 || !gw_grass_burn_disc(world->grass, event->position, BURN_RADIUS * step) ||
        event->vector.y < 0.1f) {
        return;
    }
    if (wildfire->ember_count == world->space->config.max_flames) {
        wildfire->missed_flames++;
    } else {
        wildfire->embers[wildfire->ember_count++] = ember_of(world, event, step);
    }
}

static void report_missed_flames(gw_world *world)
{
    report_full(world, GW_CAPACITY_FLAMES, world->wildfire->missed_flames);
    world->wildfire->missed_flames = 0;
}

static void save(const void *object, gw_writer *writer)
{
    const gw_world *world = object;
    gw_write_array(writer, world->wildfire->embers, world->wildfire->ember_count, sizeof(ember));
}

static void load(void *object, gw_reader *reader)
{
    gw_world *world = object;
    world->wildfire->ember_count =
        gw_read_array(reader, world->wildfire->embers, world->space->config.max_flames,
                      sizeof(ember), "max_flames");
    for (uint32_t i = 0; i < world->wildfire->ember_count; i++) {
        const ember *at = &world->wildfire->embers[i];
        gw_read_check(
            reader, v3_within(at->position, 2 * GW_MAX_COORDINATE) && v3_within(at->normal, 1.01f),
            "embers");
    }
}

static gw_result create(gw_world *world, gw_error *error)
{
    size_t size = sizeof(struct gw_wildfire) + world->space->config.max_flames * sizeof(ember);
    world->wildfire = gw_allocate(&world->space->allocator, size, 1);
    return world->wildfire ? GW_OK : gw_fail_memory(error);
}

static void destroy(gw_world *world)
{
    gw_release(&world->space->allocator, world->wildfire);
}

const gw_rule_type gw_wildfire_rule = {
    .section = {GW_TAG('W', 'I', 'L', 'D'), 1, save, load},
    .needs = GW_SYSTEM_FIRE | GW_SYSTEM_GRASS,
    .create = create,
    .destroy = destroy,
    .hear = hear,
    .act = {[GW_AFTER_LIGHTNING] = spread, [GW_AFTER_FIRE] = report_missed_flames},
};
