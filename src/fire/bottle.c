/* A thrown bottle flies one straight piece of its parabola a tick. */
#include "base/error.h"
#include "base/params.h"
#include "fire/side.h"
#include "fire/system.h"

#define FASTEST_THROW 1000.0f
/* A probe costs by the volume of its bounds, so a long piece is flown in parts of this length. */
#define LONGEST_PROBE 4.0f

typedef enum flight_outcome {
    FLIGHT_ON,
    FLIGHT_BROKE,
    FLIGHT_LOST
} flight_outcome;

gw_vec3 gw_bottle_place(const fire_record *fire, const gw_fire_params *params, float seconds)
{
    gw_vec3 flown = v3_scale(fire->velocity, seconds);
    flown.y -= 0.5f * params->gravity * seconds * seconds;
    return v3_add(fire->start, flown);
}

/* Flies the tick after `ticks` whole ones to `*end`. A hit's fraction is of that tick. */
static flight_outcome fly(const gw_space *space, const fire_record *fire,
                          const gw_fire_params *params, uint32_t ticks, gw_vec3 *end,
                          probe_hit *hit)
{
    float seconds = min_f((float)ticks * space->tick_seconds, GW_MAX_FIRE_FLIGHT);
    gw_vec3 from = gw_bottle_place(fire, params, seconds);
    gw_vec3 to = gw_bottle_place(fire, params, ((float)ticks + 1.0f) * space->tick_seconds);
    if (seconds >= GW_MAX_FIRE_FLIGHT || !v3_within(to, GW_MAX_COORDINATE)) {
        return FLIGHT_LOST;
    }
    fire_probe probe = {space, 0};
    uint32_t parts = (uint32_t)(v3_distance(from, to) / LONGEST_PROBE) + 1;
    *end = from;
    for (uint32_t i = 1; i <= parts; i++) {
        gw_vec3 next = i < parts ? v3_lerp(from, to, (float)i / (float)parts) : to;
        if (gw_probe_cast(&probe, *end, next, hit)) {
            *end = v3_lerp(*end, next, hit->fraction);
            hit->fraction = ((float)(i - 1) + hit->fraction) / (float)parts;
            return FLIGHT_BROKE;
        }
        *end = next;
    }
    return FLIGHT_ON;
}

void gw_fly_bottle(gw_fire_system *system, gw_fire_id id)
{
    const gw_space *space = system->space;
    fire_record *fire = fire_at(system, id);
    const gw_fire_params *params = fire_params(system, id);
    uint32_t ticks = system->tick - fire->first_tick;
    gw_vec3 end;
    probe_hit hit;
    flight_outcome outcome = fly(space, fire, params, ticks, &end, &hit);
    if (outcome == FLIGHT_ON) {
        return;
    }
    gw_fire_stop_spreading(system, id);
    if (outcome == FLIGHT_LOST) {
        return;
    }
    gw_event event = {.type = GW_EVENT_BOTTLE_BREAK,
                      .offset = hit.fraction * space->tick_seconds,
                      .source = id,
                      .position = end,
                      .vector = hit.normal};
    gw_events_push(&system->events, &event);
    fire->velocity.y -= params->gravity * (float)ticks * space->tick_seconds;
    fire->hint = hit.normal;
    if (gw_leave_surface(space, end, hit.normal, &fire->start)) {
        gw_plan_enqueue(system, id);
    }
}

/* Checks a throw, and sets its `start` and `velocity`. */
static gw_result read_throw(const gw_fire_system *system, const gw_fire_params *given, gw_vec3 from,
                            gw_vec3 velocity, gw_fire_params *params, fire_record *fire,
                            gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_params_read(gw_fire_params_table(), given, params, error));
    GW_TRY(gw_check_vector(from, "from", error));
    GW_TRY(gw_check_vector(velocity, "velocity", error));
    GW_TRY(gw_check_range(v3_length(velocity), 0.0f, FASTEST_THROW, "velocity", error));
    fire->velocity = velocity;
    /* From exactly on a floor it leaves upward. A wedged bottle breaks where it is. */
    gw_leave_surface(system->space, from, v3(0.0f, 0.0f, 0.0f), &fire->start);
    return GW_OK;
}

gw_result gw_fire_throw(gw_fire_system *system, const gw_fire_params *params, gw_vec3 from,
                        gw_vec3 velocity, gw_fire_id *fire, gw_error *error)
{
    gw_fire_params whole;
    fire_record thrown;
    gw_fire_id id;
    GW_TRY(read_throw(system, params, from, velocity, &whole, &thrown, error));
    GW_TRY(gw_fire_add(system, &whole, &id, error));
    fire_record *record = fire_at(system, id);
    record->start = thrown.start;
    record->velocity = thrown.velocity;
    record->bounds = (gw_box){thrown.start, thrown.start};
    if (fire) {
        *fire = id;
    }
    return GW_OK;
}

gw_result gw_fire_preview_throw(const gw_fire_system *system, const gw_fire_params *params,
                                gw_vec3 from, gw_vec3 velocity, gw_vec3 *points, uint32_t capacity,
                                uint32_t *count, gw_hit *hit, gw_error *error)
{
    gw_fire_params whole;
    fire_record thrown;
    GW_TRY(read_throw(system, params, from, velocity, &whole, &thrown, error));
    flight_outcome outcome = FLIGHT_ON;
    gw_vec3 end = from;
    probe_hit broke;
    float distance = 0.0f;
    uint32_t found = 0;
    while (outcome != FLIGHT_LOST) {
        if (points && found < capacity) {
            points[found] = end;
        }
        found++;
        if (outcome == FLIGHT_BROKE) {
            break;
        }
        gw_vec3 last = end;
        outcome = fly(system->space, &thrown, &whole, found - 1, &end, &broke);
        distance += v3_distance(last, end);
    }
    GW_TRY(gw_check_buffer(points, capacity, found, count, error));
    if (hit && outcome == FLIGHT_BROKE) {
        float seconds = ((float)(found - 2) + broke.fraction) * system->space->tick_seconds;
        *hit =
            (gw_hit){.hit = 1,
                     .fraction = min_f(seconds / GW_MAX_FIRE_FLIGHT, 1.0f),
                     .distance = distance,
                     .position = v3_mad(end, broke.normal, -min_f(broke.thickness, broke.height)),
                     .normal = broke.normal,
                     .triangle = broke.triangle,
                     .material = broke.material,
                     .part = broke.part};
    } else if (hit) {
        *hit = (gw_hit){.fraction = 1.0f, .triangle = GW_NO_INDEX};
    }
    return GW_OK;
}
