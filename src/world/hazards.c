/*
 * The hazards in a box. What has a place already is listed with its own bounds: flames, things,
 * live patches, holes, and the strikes that running chains will make. Fire that is still to spread
 * has none, so the box is cut into columns, and each is given the soonest that fire can get there.
 */
#include "world/hazards.h"

#include "base/error.h"
#include "world/burning.h"
#include "world/current.h"

#define LONGEST_FORECAST 3600.0f
#define COLUMN_WIDTH 2.0f  /* In metres, unless the box is too wide for that. */
#define MOST_COLUMNS 16u   /* Along each side. */
#define MOST_IGNITIONS 32u /* Any more are merged into the last. */

typedef struct hazard_list {
    gw_world *world;
    gw_box box;
    uint32_t teams;
    gw_outlook outlook;
    gw_ignition ignitions[MOST_IGNITIONS];
    /* What the last search for conductors found, and the chain that it was for. */
    const gw_conductor *found;
    uint32_t found_count;
    gw_chain_id found_for;
    gw_hazard *hazards;
    uint32_t capacity, count;
} hazard_list;

static void add(hazard_list *list, gw_hazard hazard)
{
    if (hazard.delay >= 0.0f && hazard.delay <= list->outlook.seconds &&
        (hazard.teams & list->teams) && box_overlaps(hazard.bounds, list->box)) {
        if (list->hazards && list->count < list->capacity) {
            list->hazards[list->count] = hazard;
        }
        list->count++;
    }
}

static void add_flame(void *context, const gw_fire_hazard *flame)
{
    gw_box axis = {flame->position, v3_raised(flame->position, flame->height)};
    add(context, (gw_hazard){.kind = GW_HAZARD_FIRE,
                             .source = flame->fire,
                             .bounds = box_grow(axis, flame->radius),
                             .delay = flame->delay,
                             .teams = flame->teams});
}

static void add_live_patch(hazard_list *list, gw_vec3 point, gw_chain_id chain, uint32_t teams,
                           float delay)
{
    add(list, (gw_hazard){.kind = GW_HAZARD_CURRENT,
                          .source = chain,
                          .bounds = box_around(point, GW_SHOCK_REACH),
                          .delay = delay,
                          .teams = teams});
}

static void add_currents(hazard_list *list)
{
    const gw_current *state = list->world->current;
    const gw_live_patch *patches = state->patches;
    for (uint32_t i = 0; i < state->record_count; i++) {
        const gw_current_record *record = &state->records[i];
        bool is_near =
            record->rides || box_overlaps(box_grow(record->bounds, GW_SHOCK_REACH), list->box);
        for (uint32_t k = 0; is_near && k < record->patch_count; k++) {
            gw_live_patch patch;
            if (gw_live_patch_place(list->world->space, &patches[k], &patch)) {
                add_live_patch(list, patch.point, record->chain, record->teams, 0.0f);
            }
        }
        patches += record->patch_count;
    }
}

static void add_ignition(hazard_list *list, gw_box bounds, float delay)
{
    if (list->outlook.ignition_count < MOST_IGNITIONS) {
        list->ignitions[list->outlook.ignition_count++] = (gw_ignition){bounds, delay};
    } else {
        gw_ignition *last = &list->ignitions[MOST_IGNITIONS - 1];
        *last = (gw_ignition){box_union(last->bounds, bounds), min_f(last->delay, delay)};
    }
}

/* A later hop into the water that its chain has just charged adds no hazard, and needs no search.
 */
static bool is_charged_already(const hazard_list *list, gw_chain_id chain, gw_vec3 contact)
{
    for (uint32_t i = 0; chain && chain == list->found_for && i < list->found_count; i++) {
        if (gw_patch_is_at(list->world->space, list->found[i].spot.hover, contact)) {
            return true;
        }
    }
    return false;
}

static void add_strike(void *context, const gw_strike *strike, float delay)
{
    hazard_list *list = context;
    gw_world *world = list->world;
    gw_thing target = thing_of(GW_THING_TARGET, strike->target);
    if (strike->chain && strike->target) {
        add(list, (gw_hazard){.kind = GW_HAZARD_CHAIN,
                              .source = strike->chain,
                              .thing = target,
                              .bounds = thing_bounds(world->space, target),
                              .delay = delay,
                              .teams = strike->teams});
    }
    if (strike->is_harmless || !world->current) {
        return;
    }
    gw_strike_contacts contacts = gw_strike_find_contacts(world->space, strike);
    if (!contacts.count) {
        return;
    }
    gw_box lit = box_of_segment(contacts.points[0], contacts.points[contacts.count - 1]);
    if (contacts.count > 1 || !is_charged_already(list, strike->chain, contacts.points[0])) {
        list->found_for = strike->chain;
        list->found_count = gw_strike_find_conductors(world, &contacts, &list->found);
        for (uint32_t i = 0; i < list->found_count; i++) {
            const surface_spot *spot = &list->found[i].spot;
            add_live_patch(list, spot->point, strike->chain, strike->teams, delay);
            lit = box_union(lit, (gw_box){spot->hover, spot->hover});
        }
    }
    add_ignition(list, box_grow(lit, GW_STRIKE_RADIUS), delay);
}

static void add_things(hazard_list *list)
{
    const gw_world *world = list->world;
    for (uint32_t slot = 0; slot < world->burning->fuels.extent; slot++) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (fuel && has_fuel_left(world, fuel) && gw_fuel_reaches(world, fuel, list->box)) {
            bool is_alight = fuel->flags & (FUEL_BURNING | FUEL_TO_IGNITE);
            add(list, (gw_hazard){.kind = GW_HAZARD_BURNING,
                                  .source = is_alight ? fuel->fire : 0,
                                  .thing = fuel->thing,
                                  .bounds = flame_bounds(world, fuel),
                                  .delay = gw_forecast_catch(&list->outlook, fuel),
                                  .teams = is_alight ? fuel->teams : GW_ALL_TEAMS});
        }
    }
}

/* When fire that has no flames yet can be in `box`, or -1. */
static float spreading_delay(const hazard_list *list, gw_box box)
{
    const float delays[] = {
        gw_fire_forecast_box(list->world->fire, box, list->outlook.seconds, list->teams),
        gw_forecast_ignitions(&list->outlook, box),
        gw_forecast_burning(&list->outlook, box, false)};
    float soonest = -1.0f;
    for (size_t i = 0; i < sizeof delays / sizeof *delays; i++) {
        soonest =
            soonest < 0.0f || (delays[i] >= 0.0f && delays[i] < soonest) ? delays[i] : soonest;
    }
    return soonest;
}

static uint32_t columns_across(float width)
{
    return (uint32_t)clamp_f(width / COLUMN_WIDTH + 0.5f, 1.0f, MOST_COLUMNS);
}

/* Neighbours share the very same edge, and the outermost are the box's own. */
static float column_edge(float low, float high, uint32_t nth, uint32_t count)
{
    return nth == count ? high : lerp_f(low, high, (float)nth / (float)count);
}

static void add_spreading_fire(hazard_list *list)
{
    const gw_box box = list->box;
    if (spreading_delay(list, box) < 0.0f) {
        return;
    }
    uint32_t across = columns_across(box.max.x - box.min.x);
    uint32_t along = columns_across(box.max.z - box.min.z);
    for (uint32_t i = 0; i < across * along; i++) {
        gw_box column = box;
        column.min.x = column_edge(box.min.x, box.max.x, i % across, across);
        column.max.x = column_edge(box.min.x, box.max.x, i % across + 1, across);
        column.min.z = column_edge(box.min.z, box.max.z, i / across, along);
        column.max.z = column_edge(box.min.z, box.max.z, i / across + 1, along);
        add(list, (gw_hazard){.kind = GW_HAZARD_FIRE,
                              .bounds = column,
                              .delay = spreading_delay(list, column),
                              .teams = list->teams});
    }
}

/* When a box that moves along one axis starts and stops overlapping `low` to `high`. */
static void narrow_to_overlap(float least, float most, float speed, float low, float high,
                              float span[2])
{
    if (speed != 0.0f) {
        span[0] = max_f(span[0], (speed > 0.0f ? low - most : high - least) / speed);
        span[1] = min_f(span[1], (speed > 0.0f ? high - least : low - most) / speed);
    }
}

/* A hole is taken at the size that it is growing to, and as keeping its velocity. */
static void add_hole(hazard_list *list, const gw_opening *opening)
{
    gw_hole_state hole;
    if (gw_hole_get_state(list->world->hole, opening->id, &hole, NULL) != GW_OK) {
        return;
    }
    const gw_hole_cutout *cutout = &opening->cutout;
    float radius = max_f(hole.radius, hole.target_radius);
    float height = cutout->band + radius * (fabsf(cutout->slope_x) + fabsf(cutout->slope_z));
    gw_vec3 half = v3(radius, height, radius);
    gw_box now = {v3_sub(hole.position, half), v3_add(hole.position, half)};
    float span[2] = {0.0f, list->outlook.seconds + list->world->space->tick_seconds};
    narrow_to_overlap(now.min.x, now.max.x, hole.velocity.x, list->box.min.x, list->box.max.x,
                      span);
    narrow_to_overlap(now.min.z, now.max.z, hole.velocity.z, list->box.min.z, list->box.max.z,
                      span);
    if (span[0] > span[1]) {
        return;
    }
    gw_vec3 velocity = v3(hole.velocity.x, 0.0f, hole.velocity.z);
    gw_box first = {v3_mad(now.min, velocity, span[0]), v3_mad(now.max, velocity, span[0])};
    gw_box last = {v3_mad(now.min, velocity, span[1]), v3_mad(now.max, velocity, span[1])};
    gw_box swept = box_union(first, last);
    /* On its way it may follow a slope, of at most 45 degrees by default. */
    float climb = v3_length(velocity) * span[1];
    swept.min.y -= climb;
    swept.max.y += climb;
    add(list, (gw_hazard){.kind = GW_HAZARD_HOLE,
                          .source = opening->id,
                          .bounds = swept,
                          .delay = max_f(span[0] - list->world->space->tick_seconds, 0.0f),
                          .teams = GW_ALL_TEAMS});
}

/* A Shell sort by delay. Its result depends only on the order in which hazards were added. */
static void sort_by_delay(gw_hazard *hazards, uint32_t count)
{
    for (uint32_t gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < count; i++) {
            gw_hazard moved = hazards[i];
            uint32_t at = i;
            for (; at >= gap && hazards[at - gap].delay > moved.delay; at -= gap) {
                hazards[at] = hazards[at - gap];
            }
            hazards[at] = moved;
        }
    }
}

gw_result gw_world_find_hazards(gw_world *world, const gw_box *box, float seconds, uint32_t teams,
                                gw_hazard *hazards, uint32_t capacity, uint32_t *count,
                                gw_error *error)
{
    GW_REQUIRE(world);
    GW_TRY(gw_check_box(box, "box", error));
    GW_TRY(gw_check_range(seconds, 0.0f, LONGEST_FORECAST, "seconds", error));
    hazard_list list = {
        .world = world, .box = *box, .teams = teams, .hazards = hazards, .capacity = capacity};
    list.outlook = (gw_outlook){world, seconds, list.ignitions, 0};
    if (world->lightning) {
        gw_lightning_forecast(world->lightning, seconds, add_strike, &list);
    }
    if (world->current) {
        add_currents(&list);
    }
    if (world->fire) {
        gw_fire_visit_hazards(world->fire, *box, seconds, add_flame, &list);
        add_things(&list);
        add_spreading_fire(&list);
    }
    gw_opening opening;
    for (uint32_t cursor = 0; world->hole && gw_hole_next(world->hole, &cursor, &opening);) {
        add_hole(&list, &opening);
    }
    GW_TRY(gw_check_buffer(hazards, capacity, list.count, count, error));
    sort_by_delay(hazards, hazards ? list.count : 0);
    return GW_OK;
}

static bool has_kind(uint32_t kind_mask, uint32_t kind)
{
    return kind_mask >> kind & 1u;
}

static bool burns_in(const gw_world *world, gw_box box, uint32_t teams)
{
    if (!world->burning->awake_count) {
        return false;
    }
    gw_query things = fuel_query(world);
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(
        &things, box_grow(box, world->burning->widest_reach + 2.0f * safe_margin(box.min)), &walk);
    while (gw_things_next(&walk, &thing)) {
        const gw_fuel *fuel = gw_fuel_find(world, thing);
        if (fuel && fuel->flags & FUEL_BURNING && fuel->teams & teams &&
            gw_fuel_reaches(world, fuel, box)) {
            return true;
        }
    }
    return false;
}

bool gw_hazard_threatens(const gw_world *world, uint32_t kind_mask, uint32_t teams, gw_vec3 point,
                         float radius, float seconds)
{
    gw_box box = box_around(point, radius);
    if (has_kind(kind_mask, GW_HAZARD_HOLE) && world->hole &&
        gw_hole_threatens(world->hole, point, radius, seconds)) {
        return true;
    }
    if (has_kind(kind_mask, GW_HAZARD_CURRENT) && world->current &&
        gw_current_is_in(world, box, teams)) {
        return true;
    }
    if (has_kind(kind_mask, GW_HAZARD_FIRE) && world->fire &&
        gw_fire_forecast(world->fire, point, radius, seconds) >= 0.0f) {
        return true;
    }
    return has_kind(kind_mask, GW_HAZARD_BURNING) && world->burning && burns_in(world, box, teams);
}

uint32_t gw_hazards_feared_by(const gw_world *world, gw_character_id character, uint32_t kind_mask)
{
    const gw_fuel *fuel = world->burning && character
                              ? gw_fuel_find(world, thing_of(GW_THING_CHARACTER, character))
                              : NULL;
    bool is_alight = fuel && fuel->flags & (FUEL_BURNING | FUEL_TO_IGNITE);
    return is_alight ? kind_mask & ~(1u << GW_HAZARD_FIRE | 1u << GW_HAZARD_BURNING) : kind_mask;
}

bool gw_hazards_exist(const gw_world *world, uint32_t kind_mask)
{
    uint32_t cursor = 0;
    gw_opening opening;
    bool has_fire = world->fire && gw_fire_slots(world->fire);
    return (has_kind(kind_mask, GW_HAZARD_FIRE) && has_fire) ||
           (has_kind(kind_mask, GW_HAZARD_BURNING) && world->burning &&
            world->burning->awake_count) ||
           (has_kind(kind_mask, GW_HAZARD_CURRENT) && world->current &&
            world->current->record_count) ||
           (has_kind(kind_mask, GW_HAZARD_HOLE) && world->hole &&
            gw_hole_next(world->hole, &cursor, &opening));
}
