/* What a hole can swallow nearby, best first. */
#include "base/error.h"
#include "hole/solid.h"
#include "hole/system.h"

#define BATCH 32u

typedef struct meal_search {
    const gw_hole_system *system;
    gw_hole_view view;
    float range;
    gw_meal *best;
    uint32_t count, limit;
} meal_search;

/* A total order, so that the result does not depend on the order of the search. */
static bool is_better(const gw_meal *a, const gw_meal *b)
{
    if (a->score != b->score || a->distance != b->distance) {
        return a->score != b->score ? a->score > b->score : a->distance < b->distance;
    }
    if (a->thing.kind != b->thing.kind) {
        return a->thing.kind < b->thing.kind;
    }
    return a->thing.kind ? a->thing.id < b->thing.id : a->hole < b->hole;
}

/*
 * A thing that is higher than the hole is on another storey when there is a second floor under the
 * one that it stands on, and one that is lower when there is a floor over it. A hill has neither.
 */
static bool is_on_another_storey(const meal_search *search, gw_vec3 position)
{
    const gw_query *ground = &search->system->ground;
    float level = search->view.hole->at.position.y;
    float step = search->view.params->step_height;
    gw_vec3 from = v3_raised(position, 0.05f);
    if (from.y < level - step) {
        return gw_query_ray_blocked(ground, from, at_height(from, level + step));
    }
    gw_hit floor;
    return from.y > level + step &&
           gw_query_ray(ground, from, at_height(from, level + step), &floor, NULL) &&
           gw_query_ray_blocked(ground, v3_raised(floor.position, -0.05f),
                                at_height(from, level - step));
}

static void offer(meal_search *search, gw_meal meal)
{
    meal.distance = v3_length(flat(v3_sub(meal.position, search->view.hole->at.position)));
    bool is_full = search->count == search->limit;
    if (meal.distance > search->range ||
        (is_full && !is_better(&meal, &search->best[search->count - 1])) ||
        is_on_another_storey(search, meal.position)) {
        return;
    }
    uint32_t place = is_full ? search->count - 1 : search->count++;
    for (; place && is_better(&meal, &search->best[place - 1]); place--) {
        search->best[place] = search->best[place - 1];
    }
    search->best[place] = meal;
}

static void offer_thing(meal_search *search, gw_thing thing)
{
    const gw_space *space = search->system->space;
    gw_solid solid = gw_solid_of(space, thing, space_pose(space, thing));
    if (gw_solid_girth(&solid) >= search->view.hole->radius) {
        return;
    }
    if (thing.kind == GW_THING_CHARACTER) {
        gw_vec3 feet = v3_raised(solid.center, -solid.half.y);
        if (!gw_hole_covers(search->system, feet, -solid.half.x)) {
            float score = search->view.params->character_worth * gw_solid_area(&solid);
            offer(search, (gw_meal){.thing = thing, .position = feet, .score = score});
        }
        return;
    }
    gw_body_record record = gw_body_record_of(search->system, thing.id);
    if (may_take(search->system, thing.id) && !phase_is_taken(record.phase) &&
        !(record.flags & GW_BODY_IS_HELD) && !(space_stops(space, thing) & GW_STOPS_HOLES)) {
        const gw_body_params *params =
            pool_params_at(&space->pools[GW_THING_BODY], slot_of(thing.id));
        offer(search, (gw_meal){.thing = thing,
                                .position = solid.center,
                                .score = params->worth * gw_solid_area(&solid)});
    }
}

static void search_meals(meal_search *search)
{
    const gw_hole_system *system = search->system;
    gw_query things = {.space = system->space, .kinds = KIND_BIT(GW_THING_BODY)};
    things.kinds |= system->globals.takes_characters ? KIND_BIT(GW_THING_CHARACTER) : 0;
    gw_thing_walk walk;
    gw_query_things(&things, box_around(search->view.hole->at.position, search->range), &walk);
    /* They are found a batch at a time, so that the waits for their records overlap. */
    gw_thing batch[BATCH];
    for (uint32_t count = BATCH; count == BATCH;) {
        for (count = 0; count < BATCH && gw_things_next(&walk, &batch[count]); count++) {
            gw_thing thing = batch[count];
            prefetch_all(pool_params_at(&system->space->pools[thing.kind], slot_of(thing.id)),
                         sizeof(gw_body_params));
        }
        for (uint32_t i = 0; i < count; i++) {
            offer_thing(search, batch[i]);
        }
    }
    gw_hole_view other;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &other);) {
        if (gw_hole_outranks(&search->view, &other)) {
            offer(search, (gw_meal){.hole = other.id,
                                    .position = other.hole->at.position,
                                    .score = GW_PI * other.hole->radius * other.hole->radius});
        }
    }
}

gw_result gw_hole_find_meals(const gw_hole_system *system, gw_hole_id hole, float range,
                             uint32_t limit, gw_meal *meals, uint32_t capacity, uint32_t *count,
                             gw_error *error)
{
    gw_meal best[GW_MAX_MEALS];
    meal_search search = {.system = system, .range = range, .best = best, .limit = limit};
    GW_TRY(gw_hole_look_up(system, hole, &search.view, error));
    GW_TRY(gw_check_range(range, 0.0f, GW_MAX_COORDINATE, "range", error));
    GW_TRY(gw_check_range((float)limit, 1.0f, GW_MAX_MEALS, "limit", error));
    if (search.view.hole->status == GW_HOLE_OPEN) {
        search_meals(&search);
    }
    GW_TRY(gw_check_buffer(meals, capacity, search.count, count, error));
    if (meals) {
        memcpy(meals, best, search.count * sizeof *meals);
    }
    return GW_OK;
}
