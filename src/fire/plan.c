/* The queue of fires, the budget, and what the two patterns share. */
#include "fire/plan.h"

#include "base/maths.h"
#include "fire/front.h"

#define HIGHEST_HOVER 0.3f
#define FEEDING_STEPS 0.8f  /* A flame this near another fire's feeds that one instead. */
#define DYING_SECONDS 0.25f /* A flame with less than this left is past feeding. */

surface_walker gw_flame_walker(const gw_fire_system *system, const gw_fire_params *params,
                               gw_vec3 near)
{
    float length = 2.0f * params->flame_radius;
    float rise = max_f(0.3f * length, params->lift + params->jitter_up);
    rise = min_f(min_f(rise, HIGHEST_HOVER), max_f(params->step_height, 0.05f));
    return (surface_walker){.probe = gw_probe(system->space),
                            .weights = system->flammability,
                            .length = length,
                            .rise = max_f(rise, 6.0f * safe_margin(near)),
                            .step_height = params->step_height,
                            .lowest_up = gw_cos(radians(params->max_slope)) - 1e-3f,
                            .lift = params->lift};
}

planning gw_planning(gw_fire_system *system, gw_fire_id id)
{
    fire_record *fire = fire_at(system, id);
    const gw_fire_params *params = fire_params(system, id);
    gw_vec3 thrown = v3_unit_or(fire->velocity, v3(0.0f, 0.0f, 0.0f));
    thrown.y = 0.0f;
    return (planning){.system = system,
                      .planner = system->planner,
                      .id = id,
                      .fire = fire,
                      .params = params,
                      .walker = gw_flame_walker(system, params, fire->start),
                      .drift =
                          v3_mad(v3_scale(params->wind, WIND_BIAS), thrown, params->throw_bias)};
}

gw_vec3 gw_plan_jitter(planning *plan, uint32_t key, const gw_vec3 *heading, const gw_vec3 *normal)
{
    const gw_fire_params *params = plan->params;
    uint32_t bits = mix_bits(plan->fire->seed + key * 0x9E3779B9u);
    float x = (float)(int32_t)(bits & 2047u) * (2.0f / 2047.0f) - 1.0f;
    float y = (float)(int32_t)(bits >> 11 & 2047u) * (2.0f / 2047.0f) - 1.0f;
    float up = (float)(int32_t)(bits >> 22) * (1.0f / 1024.0f);
    plan->walker.lift = params->lift + params->jitter_up * up;
    /* Rounding the square off keeps the offset within the limit along any axis. */
    float reach = min_f(params->jitter_along, params->flame_radius);
    gw_vec3 along = v3_scale(*heading, reach * x * (1.0f - 0.3f * y * y));
    return v3_mad(along, v3_cross(*normal, *heading), reach * y * (1.0f - 0.3f * x * x));
}

float gw_plan_pace(const planning *plan, gw_vec3 heading)
{
    float bias = v3_dot(plan->drift, heading) - plan->params->downhill_bias * heading.y;
    return 1.0f + clamp_f(bias, -MOST_BIAS, MOST_BIAS);
}

bool gw_plan_advance(planning *plan, plan_node *node, const surface_step *step)
{
    if (!gw_store_route(plan->system, plan->id, step, &node->waypoint)) {
        plan->full = true;
        return false;
    }
    if (v3_distance_sq(node->normal, step->normal) > 1e-10f) {
        node->heading = gw_walk_turn(node->heading, node->normal, step->normal);
    }
    node->spot = step->foot;
    node->normal = step->normal;
    node->hover = step_hover(step);
    node->flammability = step->weight;
    return true;
}

/* The nearest flame of another, like fire that will be burning where a new one would stand. */
typedef struct host_search {
    const planning *plan;
    const surface_step *step;
    uint32_t moment; /* In the new flame's fire. */
    float distance_sq;
    const fire_page *page;
    const flame_record *flame;
} host_search;

/* Moments to add to those of the fire being planned, to get those of `other`. */
static int64_t head_start(const planning *plan, const fire_record *other)
{
    return (int64_t)(int32_t)(plan->fire->first_tick - other->first_tick) * TICK_MOMENTS;
}

static bool is_older(const gw_fire_system *system, const fire_page *page, const flame_record *flame,
                     const host_search *than)
{
    if (page->fire == than->page->fire) {
        return flame_index(page, flame) < flame_index(than->page, than->flame);
    }
    return fire_at(system, page->fire)->serial < fire_at(system, than->page->fire)->serial;
}

static bool consider_host(void *context, const fire_page *page, const flame_record *flame)
{
    host_search *search = context;
    const planning *plan = search->plan;
    float distance_sq = v3_distance_sq(flame->position, search->step->drawn);
    if (page->fire == plan->id || distance_sq > search->distance_sq ||
        v3_dot(flame->normal, search->step->normal) < 0.5f) {
        return true;
    }
    const gw_fire_params *theirs = fire_params(plan->system, page->fire);
    int64_t ahead = head_start(plan, fire_at(plan->system, page->fire));
    bool alike = theirs->teams == plan->params->teams && theirs->damage == plan->params->damage &&
                 theirs->flame_radius == plan->params->flame_radius && !flame->patch &&
                 theirs->max_spread == plan->params->max_spread &&
                 !(fire_at(plan->system, page->fire)->flags & FIRE_TRAIL);
    bool lasts = flame->unhurried_out > search->moment + ahead && ahead >= 0 &&
                 ahead < (int64_t)OLDEST_FIRE * TICK_MOMENTS;
    if (alike && lasts &&
        (distance_sq < search->distance_sq || !search->flame ||
         is_older(plan->system, page, flame, search))) {
        *search = (host_search){plan, search->step, search->moment, distance_sq, page, flame};
    }
    return true;
}

/* Where two fires overlap, the older one's flame burns for both. */
static bool feed_another(planning *plan, const surface_step *step, uint32_t lit, uint32_t out)
{
    gw_fire_system *system = plan->system;
    float reach = FEEDING_STEPS * plan->walker.length;
    host_search host = {plan,          step, lit + to_moments(system, DYING_SECONDS),
                        reach * reach, NULL, NULL};
    gw_visit_flames(system, box_around(step->drawn, reach), consider_host, &host);
    gw_vec3 hover;
    if (!host.flame ||
        !gw_waypoint_place(system, flame_waypoint(system, host.page, host.flame), &hover) ||
        !probe_is_clear(&plan->walker.probe, step_hover(step), hover)) {
        return false;
    }
    fire_record *other = fire_at(system, host.page->fire);
    flame_record *flame = edit_flame(system, host.flame);
    uint32_t ahead = (uint32_t)head_start(plan, other);
    uint32_t delay = plan->planner->state.delay;
    flame->unhurried_out = max_u(flame->unhurried_out, ahead + out);
    flame->out = max_u(flame->out, ahead + out + delay);
    other->unhurried_out = max_u(other->unhurried_out, flame->unhurried_out);
    if (flame->state == FLAME_WAITING) {
        flame->lit = min_u(flame->lit, ahead + lit + delay);
        wake_by(system, host.page, flame->lit);
    }
    plan->fire->flags |= FIRE_SPENT;
    return true;
}

static float spread_at(const planning *plan, gw_vec3 place)
{
    float bound = plan->params->max_spread;
    return bound > 0.0f ? max_f(bound - v3_distance(plan->fire->start, place), 0.0f)
                        : GW_NO_SPREAD_LIMIT;
}

void gw_plan_flame(planning *plan, plan_node *node, const surface_step *step, float ring)
{
    gw_fire_system *system = plan->system;
    const gw_fire_params *params = plan->params;
    bool floods = params->pattern == GW_FIRE_FLOOD;
    float burns = params->duration - 2.0f * ring * params->ring_delay;
    burns = max_f(burns, floods ? 0.2f * params->duration : 0.0f);
    uint32_t lit = to_moments(system, max_f(ring - 1.0f, 0.0f) * params->ring_delay);
    uint32_t out = lit + max_u(to_moments(system, burns), TICK_MOMENTS);

    uint32_t *delay = &plan->planner->state.delay;
    uint32_t now = fire_now(system, plan->fire);
    if (lit + *delay < now) {
        *delay = now - lit / TICK_MOMENTS * TICK_MOMENTS;
    }
    if (floods && system->fires.count > 1 && feed_another(plan, step, lit, out)) {
        return;
    }
    flame_record *flame = gw_store_flame(system, plan->id, step, lit + *delay, out + *delay,
                                         spread_at(plan, step->drawn));
    plan->fire->last_lit = max_u(plan->fire->last_lit, flame->lit);
    flame->unhurried_out = out;
    flame->parent = node->flame;
    node->flame = plan->fire->flames - 1;
    plan->fire->unhurried_out = max_u(plan->fire->unhurried_out, out);
}

/* Spokes start from the surface's own axes. A flood turns at random, so no two look alike. */
static gw_vec3 first_heading(const planning *plan, gw_vec3 normal)
{
    gw_vec3 heading = v3_perpendicular(normal);
    if (plan->params->pattern == GW_FIRE_SPOKES) {
        return heading;
    }
    float angle = 2.0f * GW_PI * unit_from_bits(mix_seed(plan->fire->seed, 0));
    return v3_mad(v3_scale(heading, gw_cos(angle)), v3_cross(normal, heading), gw_sin(angle));
}

/* Oil burns on any material, so an impact that finds no ground of its own still lights that. */
static void light_oil_alone(planning *plan)
{
    gw_fire_system *system = plan->system;
    surface_walker walker = gw_spot_walker(system->space, NULL, plan->fire->start);
    surface_step step;
    if (system->slick_count && gw_walk_start(&walker, plan->fire->start, plan->fire->hint,
                                             plan->params->search_radius, LONGEST_DRIP, &step)) {
        flame_source source = source_at(system, plan->id, step.drawn, spread_at(plan, step.drawn));
        source.spot = spot_of_step(&step);
        source.moment = max_u(source.moment, plan->fire->delay);
        if (gw_store_route(system, plan->id, &step, &source.waypoint)) {
            gw_light_oil(&source, TOUCH_RADII * plan->params->flame_radius);
        }
    }
}

/* False when there is nothing more to plan. */
static bool begin(planning *plan)
{
    fire_planner *planner = plan->planner;
    fire_record *fire = plan->fire;
    planner->state = (plan_state){.fire = plan->id, .delay = fire->delay, .supply = fire->supply};
    planner->node_count = 0;
    if (fire->flags & FIRE_REOPENED) {
        return gw_stalls_resume(plan);
    }

    surface_step step;
    if (!gw_walk_start(&plan->walker, fire->start, fire->hint, plan->params->search_radius,
                       LONGEST_DRIP, &step)) {
        light_oil_alone(plan);
        return false;
    }
    if (!plan_allows(plan, step_hover(&step), &step)) {
        surface_spot spot = spot_of_step(&step);
        fire->fizzle = gw_spot_is_wet(plan->system, &spot) ? GW_FIZZLE_WATER : GW_FIZZLE_NO_GROUND;
        return false;
    }
    plan_node root = {.normal = step.normal,
                      .heading = first_heading(plan, step.normal),
                      .ground_y = step.foot.y,
                      .waypoint = GW_NO_INDEX,
                      .flame = GW_NO_INDEX,
                      .flags = NODE_TURNED};
    if (!gw_plan_advance(plan, &root, &step)) {
        return false;
    }
    if (fire->flags & FIRE_SINGLE) {
        gw_plan_flame(plan, &root, &step, 0.0f);
        return false;
    }
    if (plan->params->pattern == GW_FIRE_FLOOD) {
        gw_flood_begin(plan, &root, &step);
    } else {
        gw_spokes_begin(plan, &root);
    }
    return true;
}

static void plan_fire(gw_fire_system *system, gw_fire_id id)
{
    planning plan = gw_planning(system, id);
    float reach = plan.walker.length * (2.0f * (float)plan.params->rings + 2.0f);
    gw_probe_focus(&plan.walker.probe, box_around(plan.fire->start, reach));
    uint32_t allowed = (uint32_t)system->allowance;
    bool more = system->planner->state.fire == id || begin(&plan);
    bool floods = plan.params->pattern == GW_FIRE_FLOOD;
    while (more && plan.walker.probe.casts < allowed) {
        more = (floods ? gw_flood_next(&plan) : gw_spokes_next(&plan)) && !plan.full;
    }
    system->allowance -= (int32_t)plan.walker.probe.casts;
    plan.fire->queries += plan.walker.probe.casts;
    if (!more) {
        gw_fire_stop_spreading(system, id);
        if (plan.fire->flags & FIRE_DISTURBED) {
            gw_stalls_check(system, id);
        }
    }
}

gw_fire_id gw_plan_next(const gw_fire_system *system)
{
    if (!system->queued || system->planner->state.fire) {
        return system->planner->state.fire;
    }
    gw_fire_id oldest = 0;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (id && fire_at(system, id)->phase == FIRE_QUEUED &&
            (!oldest || fire_at(system, id)->serial < fire_at(system, oldest)->serial)) {
            oldest = id;
        }
    }
    return oldest;
}

void gw_plan(gw_fire_system *system)
{
    while (system->queued && system->allowance > 0) {
        plan_fire(system, gw_plan_next(system));
    }
}

void gw_plan_enqueue(gw_fire_system *system, gw_fire_id id)
{
    fire_record *fire = fire_at(system, id);
    fire->phase = FIRE_QUEUED;
    fire->serial = system->fires_made++;
    fire->first_tick = system->tick;
    fire->bounds = (gw_box){fire->start, fire->start};
    system->queued++;
}

void gw_fire_stop_spreading(gw_fire_system *system, gw_fire_id id)
{
    fire_record *fire = fire_at(system, id);
    system->queued -= fire->phase == FIRE_QUEUED;
    fire->phase = FIRE_PLANNED;
    if (system->planner->state.fire == id) {
        fire->delay = system->planner->state.delay;
        fire->supply = system->planner->state.supply;
        system->planner->state = (plan_state){0};
        system->planner->node_count = 0;
    }
}
