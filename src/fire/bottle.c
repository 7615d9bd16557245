/* A thrown bottle flies one straight piece of its parabola a tick. */
#include "base/error.h"
#include "base/params.h"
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

/* Where a bottle breaks. `hit.fraction` is of the tick. */
typedef struct breakage {
    gw_hit hit;
    gw_thing thing;
} breakage;

/* Nothing on this piece moves, so the thickened triangles say where it ends, clear of them all. */
static bool meets_still(const gw_query *query, gw_vec3 *end, gw_vec3 to, breakage *broke)
{
    gw_slab_hit hit;
    if (!gw_query_slabs(query, *end, to, &hit)) {
        return false;
    }
    *end = v3_lerp(*end, to, hit.fraction);
    broke->thing = hit.thing;
    broke->hit = (gw_hit){.hit = 1,
                          .fraction = hit.fraction,
                          .position = v3_mad(*end, hit.normal, -min_f(hit.thickness, hit.height)),
                          .normal = hit.normal,
                          .triangle = hit.triangle,
                          .material = hit.material,
                          .part = hit.part};
    return true;
}

/* The piece spans the shares `start` to `stop` of the tick. It ends on the side that it came from.
 */
static bool meets_moving(const gw_query *query, const gw_changes *changes, gw_vec3 *end, gw_vec3 to,
                         float start, float stop, breakage *broke)
{
    const gw_hit *hit = &broke->hit;
    if (!gw_query_moving(query, changes, &(gw_capsule){*end, *end, 0.0f}, v3_sub(to, *end), start,
                         stop, &broke->hit, &broke->thing)) {
        return false;
    }
    float margin = safe_margin(hit->position);
    if (broke->thing.kind == GW_THING_NONE || broke->thing.kind == GW_THING_TILE) {
        *end = v3_lerp(*end, to,
                       max_f(hit->fraction - margin / max_f(v3_distance(*end, to), margin), 0.0f));
    } else {
        *end = v3_mad(hit->position, hit->normal, margin);
    }
    return true;
}

/* Flies the tick after `ticks` whole ones to `*end`. */
static flight_outcome fly(const gw_changes *changes, const fire_record *fire,
                          const gw_fire_params *params, uint32_t ticks, gw_vec3 *end,
                          breakage *broke)
{
    const gw_space *space = changes->space;
    float seconds = min_f((float)ticks * space->tick_seconds, GW_MAX_FIRE_FLIGHT);
    gw_vec3 from = gw_bottle_place(fire, params, seconds);
    gw_vec3 to = gw_bottle_place(fire, params, ((float)ticks + 1.0f) * space->tick_seconds);
    *end = from;
    if (seconds >= GW_MAX_FIRE_FLIGHT || !v3_within(to, GW_MAX_COORDINATE)) {
        return FLIGHT_LOST;
    }
    const gw_query query = {.space = space, .stops = GW_STOPS_BOTTLES, .sealed = true};
    bool is_busy =
        gw_props_pass_through(space, GW_STOPS_BOTTLES, PROP_KINDS, box_of_segment(from, to)) ||
        gw_changes_touch(changes, KIND_BIT(GW_THING_PART), box_of_segment(from, to));
    uint32_t pieces = (uint32_t)(v3_distance(from, to) / LONGEST_PROBE) + 1;
    for (uint32_t i = 0; i < pieces; i++) {
        float start = (float)i / (float)pieces, stop = (float)(i + 1) / (float)pieces;
        gw_vec3 next = i + 1 < pieces ? v3_lerp(from, to, stop) : to;
        if (is_busy ? meets_moving(&query, changes, end, next, start, stop, broke)
                    : meets_still(&query, end, next, broke)) {
            broke->hit.fraction = lerp_f(start, stop, broke->hit.fraction);
            return FLIGHT_BROKE;
        }
        *end = next;
    }
    return FLIGHT_ON;
}

void gw_fly_bottle(gw_fire_system *system, const gw_changes *changes, gw_fire_id id)
{
    const gw_space *space = system->space;
    fire_record *fire = fire_at(system, id);
    const gw_fire_params *params = fire_params(system, id);
    uint32_t ticks = system->tick - fire->first_tick;
    gw_vec3 end;
    breakage broke;
    flight_outcome outcome = fly(changes, fire, params, ticks, &end, &broke);
    if (outcome == FLIGHT_ON) {
        return;
    }
    gw_fire_stop_spreading(system, id);
    fire->start = end;
    if (outcome == FLIGHT_LOST) {
        return;
    }
    /* Its flames come after the break, not at the start of the tick. */
    fire->delay = min_u((uint32_t)(broke.hit.fraction * TICK_MOMENTS) + 1, TICK_MOMENTS - 1);
    fire->first_tick = system->tick;
    bool on_ground = broke.thing.kind == GW_THING_NONE || broke.thing.kind == GW_THING_TILE;
    gw_event event = {.type = GW_EVENT_BOTTLE_BREAK,
                      .offset = min_f(broke.hit.fraction * space->tick_seconds,
                                      (float)fire->delay * moment_seconds(system)),
                      .source = id,
                      .subject = on_ground ? 0 : broke.thing.id,
                      .index = on_ground ? 0 : broke.thing.kind,
                      .position = end,
                      .vector = broke.hit.normal};
    gw_events_push(&system->events, &event);
    fire->velocity.y -= params->gravity * (float)ticks * space->tick_seconds;
    fire->hint = broke.hit.normal;
    const gw_query surfaces = flame_query(space);
    if (gw_clear_point(&surfaces, end, broke.hit.normal, &fire->start)) {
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
    const gw_query surfaces = {.space = system->space, .stops = GW_STOPS_BOTTLES};
    gw_clear_point(&surfaces, from, v3(0.0f, 0.0f, 0.0f), &fire->start);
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
    const gw_changes none = {.space = system->space};
    breakage broke;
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
        outcome = fly(&none, &thrown, &whole, found - 1, &end, &broke);
        distance += v3_distance(last, end);
    }
    GW_TRY(gw_check_buffer(points, capacity, found, count, error));
    if (hit && outcome == FLIGHT_BROKE) {
        float seconds = ((float)(found - 2) + broke.hit.fraction) * system->space->tick_seconds;
        *hit = broke.hit;
        hit->fraction = min_f(seconds / GW_MAX_FIRE_FLIGHT, 1.0f);
        hit->distance = distance;
    } else if (hit) {
        *hit = (gw_hit){.fraction = 1.0f, .triangle = GW_NO_INDEX};
    }
    return GW_OK;
}
