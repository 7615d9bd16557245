/* Ten minutes' drive across the streaming city, with all five mechanics at work around the focus.
 */
#include "base/vec.h"
#include "city_tiles.h"

#include <stdio.h>
#include <stdlib.h>

#define MINUTES 10u
#define TICKS (MINUTES * 3600u)
#define FOLLOWERS 32u
#define MARGIN_TILES 3

typedef struct drive {
    city *town;
    gw_random random;
    gw_vec3 focus;
    gw_character_id followers[FOLLOWERS];
    gw_hole_id hole;
    uint32_t seen[512]; /* By event type. */
} drive;

/* It follows the roads from one corner to the other, a block east and then a block south. */
static gw_vec3 focus_at(uint32_t tick)
{
    float blocks = 2.0f * (CITY_TILES - 1 - 2 * MARGIN_TILES) * (float)tick / TICKS;
    float steps = floorf(blocks / 2);
    float rest = blocks - 2 * steps;
    float start = MARGIN_TILES * TILE_SIZE + PIECE_SIZE / 2;
    return v3(start + (steps + min_f(rest, 1)) * TILE_SIZE, 0.5f,
              start + (steps + max_f(rest - 1, 0)) * TILE_SIZE);
}

static gw_vec3 somewhere_near(drive *trip, float reach, float height)
{
    gw_vec3 spot = random_point_in(&trip->random, box_around(trip->focus, reach));
    return v3(spot.x, height, spot.z);
}

/* One that has fallen behind, or into the hole, is replaced at the focus. */
static void order_follower(drive *trip, gw_character_id *follower, uint32_t tick)
{
    gw_jump_system *jump = gw_world_jump(trip->town->world);
    gw_character_state state;
    if (gw_character_get_state(jump, *follower, 1, &state, NULL) != GW_OK ||
        v3_distance(state.position, trip->focus) > 60) {
        gw_character_remove(jump, *follower, NULL);
        gw_character_add(jump, NULL, somewhere_near(trip, 12, 0.5f), v3(1, 0, 0), follower, NULL);
    } else if (random_below(&trip->random, 4)) {
        city_must(gw_character_go(jump, *follower, NULL, focus_at(tick + 200), &city_error));
    } else {
        city_must(gw_character_jump(jump, *follower, &city_error));
    }
}

static void give_orders(drive *trip, uint32_t tick)
{
    gw_world *world = trip->town->world;
    if (tick % 4 == 0) {
        order_follower(trip, &trip->followers[tick / 4 % FOLLOWERS], tick);
    }
    if (tick % 120 == 0) {
        gw_fire_params molotov = GW_FIRE_PARAMS_DEFAULT;
        molotov.max_spread = 25;
        gw_vec3 velocity = v3_sub(somewhere_near(trip, 12, 4), trip->focus);
        city_must(gw_fire_throw(gw_world_fire(world), &molotov, v3_raised(trip->focus, 1.5f),
                                velocity, NULL, &city_error));
    }
    if (tick % 300 == 30) {
        gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
        pour.liquid = tick / 300 % 2;
        city_must(gw_fire_pour(gw_world_fire(world), &pour, focus_at(tick + 60), &city_error));
    }
    if (tick % 60 == 15) {
        gw_bolt_end caster = {v3_raised(trip->focus, 3), 0};
        city_must(gw_lightning_chain(gw_world_lightning(world), NULL, NULL, &caster, 0, NULL,
                                     &city_error));
    }
    gw_hole_state hole;
    city_must(gw_hole_get_state(gw_world_hole(world), trip->hole, &hole, &city_error));
    gw_vec3 way = v3_sub(trip->focus, hole.position);
    city_must(v3_length(way) < 20
                  ? gw_hole_set_velocity(gw_world_hole(world), trip->hole, way, &city_error)
                  : gw_hole_respawn(gw_world_hole(world), trip->hole, trip->focus, &city_error));
}

static void count_events(drive *trip)
{
    uint32_t count;
    const gw_event *events = gw_world_events(trip->town->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        bench_require(events[i].type != GW_EVENT_FULL, "city", "capacity %u ran out",
                      events[i].index);
        trip->seen[events[i].type]++;
    }
}

static double mean(const timings *list)
{
    double sum = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        sum += list->seconds[i];
    }
    return sum / list->count;
}

static void report_tiles(const city *town)
{
    static const char *const layers[CITY_LAYERS] = {"level", "navmesh", "grass"};
    for (int layer = 0; layer < CITY_LAYERS; layer++) {
        for (int task = ADDING; task <= REMOVING; task++) {
            char unit[80];
            snprintf(unit, sizeof unit, "us to %s a tile of %s, beside building it",
                     task == ADDING ? "add" : "remove", layers[layer]);
            bench_report_figure("city", NULL, unit, 1e6 * mean(&town->times[layer][task]),
                                1e6 * mean(&town->times[layer][BUILDING]));
        }
    }
}

void bench_city(void)
{
    drive trip = {.town = bench_wants("city") ? city_open() : NULL, .focus = focus_at(0)};
    if (!trip.town) {
        if (bench_wants("city")) {
            bench_skip("city", "which needs the city kit");
        }
        return;
    }
    city_stream(trip.town, trip.focus);
    gw_hole_params hole = GW_HOLE_PARAMS_DEFAULT;
    hole.max_radius = 2;
    city_must(
        gw_hole_add(gw_world_hole(trip.town->world), &hole, trip.focus, &trip.hole, &city_error));

    static double seconds[TICKS];
    double peaks[MINUTES] = {0};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        trip.focus = focus_at(tick);
        if (tick % 30 == 0) {
            city_stream(trip.town, trip.focus);
        }
        double start = bench_now();
        give_orders(&trip, tick);
        city_must(gw_world_step(trip.town->world, &city_error));
        seconds[tick] = bench_now() - start;
        count_events(&trip);
        peaks[tick / 3600] = fmax(peaks[tick / 3600], (double)trip.town->memory.bytes / 1e6);
    }
    const uint32_t wanted[] = {GW_EVENT_FLAME_LIT, GW_EVENT_CHAIN_HIT, GW_EVENT_LAND,
                               GW_EVENT_SWALLOW_CHARACTER};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        bench_require(trip.seen[wanted[i]] >= MINUTES, "city", "only %u events of type %u",
                      trip.seen[wanted[i]], wanted[i]);
    }
    bench_report_times("city", NULL, "ms/tick", seconds, TICKS);
    bench_report_figure("city", NULL, "MB at most in the last minute, beside the first",
                        peaks[MINUTES - 1], peaks[0]);
    report_tiles(trip.town);
    city_close(trip.town);
}
