/* Pouring oil and water: one search finds the spots, and then each gets its patch. */
#include "base/error.h"
#include "base/params.h"
#include "fire/front.h"

GW_DEFINE_PARAMS(gw_pour_params, GW_POUR_PARAMS)

/* Liquid lies on no surface whose normal rises less than this. */
#define STEEPEST_WET 0.3f
/* The widest flame lights oil from this far, in metres. */
#define WIDEST_TOUCH (5.0f * TOUCH_RADII)

typedef struct pouring {
    gw_fire_system *system;
    const gw_pour_params *params;
    gw_vec3 position;
    gw_vec3 source; /* A clear point over the first spot. */
    uint32_t until;
} pouring;

static uint32_t count_new_patches(const gw_fire_system *system)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < system->search.count; i++) {
        count += !gw_patch_find(&system->ground, &system->search.nodes[i].spot);
    }
    return count;
}

/* Oil on a patch that burns feeds its flame. */
static void add_oil(const pouring *pour, const surface_patch *patch)
{
    gw_fire_system *system = pour->system;
    const fire_page *page = NULL;
    const flame_record *flame = patch->flame ? numbered_flame(system, patch->flame, &page) : NULL;
    if (!flame || !flame->unhurried_out) {
        edit_patch(&system->ground, patch)->oil_until = max_u(patch->oil_until, pour->until);
        return;
    }
    uint32_t from = max_u(flame->lit, fire_now(system, fire_at(system, page->fire)));
    edit_flame(system, flame)->out =
        max_u(flame->out, from + to_moments(system, system->params.oil_duration));
}

static void add_water(const pouring *pour, const surface_patch *patch)
{
    gw_fire_system *system = pour->system;
    surface_patch *wetted = edit_patch(&system->ground, patch);
    wetted->wet_until = max_u(patch->wet_until, pour->until);
    if (patch->hot_until > system->tick) {
        wetted->hot_until = 0;
        wetted->steam_until = tick_after(system, STEAM_SECONDS);
    }
}

static bool wake_flame(void *context, const fire_page *page, const flame_record *flame)
{
    gw_front_wake(((pouring *)context)->system, page, flame, TRY_OIL, 0.0f);
    return true;
}

/* Water does not lie on a wall, but it splashes one that it has in sight. */
static bool is_splashed(const pouring *pour, const surface_spot *spot)
{
    gw_query walls = flame_query(pour->system->space);
    float distance =
        min_f(v3_distance(spot->point, pour->position), v3_distance(spot->point, pour->source));
    return spot->normal.y < STEEPEST_WET && distance <= pour->params->radius &&
           !gw_query_ray_blocked(&walls, pour->source, spot->hover);
}

static void put_out(const pouring *pour, const fire_page *page, const flame_record *flame,
                    const surface_patch *patch)
{
    if (patch && flame->state == FLAME_BURNING) {
        edit_patch(&pour->system->ground, patch)->steam_until =
            tick_after(pour->system, STEAM_SECONDS);
    }
    fire_at(pour->system, page->fire)->fizzle = GW_FIZZLE_WATER;
    gw_quench(pour->system, page, flame);
}

/* It wets the flame's own patch alone, so that the order of the flames does not matter. */
static bool splash_flame(void *context, const fire_page *page, const flame_record *flame)
{
    const pouring *pour = context;
    surface_spot spot;
    uint32_t waypoint;
    if (flame->state != FLAME_DEAD && gw_flame_spot(pour->system, page, flame, &spot, &waypoint) &&
        is_splashed(pour, &spot)) {
        const surface_patch *patch =
            flame->patch ? patch_at(&pour->system->ground, flame->patch - 1) : NULL;
        if (patch) {
            add_water(pour, patch);
        }
        put_out(pour, page, flame, patch);
    }
    return true;
}

static bool douse_flame(void *context, const fire_page *page, const flame_record *flame)
{
    const pouring *pour = context;
    const gw_fire_system *system = pour->system;
    surface_spot spot;
    uint32_t waypoint;
    if (flame->state != FLAME_DEAD && gw_flame_spot(system, page, flame, &spot, &waypoint)) {
        const surface_patch *patch = flame->patch ? patch_at(&system->ground, flame->patch - 1)
                                                  : gw_patch_find(&system->ground, &spot);
        if (patch && patch->wet_until > system->tick) {
            put_out(pour, page, flame, patch);
        }
    }
    return true;
}

static bool link_is_wet(const void *context, gw_vec3 from, gw_vec3 to)
{
    return gw_way_is_wet(context, from, to);
}

/* Lays the liquid on the spots of the last search, and returns their bounds. */
static gw_box lay_liquid(const pouring *pour)
{
    gw_fire_system *system = pour->system;
    gw_box bounds = box_around(pour->source, 0.0f);
    for (uint32_t i = 0; i < system->search.count; i++) {
        const surface_spot *spot = &system->search.nodes[i].spot;
        const surface_patch *patch = gw_patch_find(&system->ground, spot);
        patch = patch ? patch : gw_patch_add(&system->ground, spot);
        (pour->params->liquid == GW_LIQUID_OIL ? add_oil : add_water)(pour, patch);
        gw_patch_note(system, patch);
        bounds = box_union(bounds, box_around(spot->point, SPOT_REACH));
    }
    return bounds;
}

/* A stream that grazes a wall or an edge on its way down falls just beside it. */
static bool find_ground(surface_walker *walker, gw_vec3 position, surface_step *step)
{
    static const float shifts[5][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const gw_vec3 none = v3(0.0f, 0.0f, 0.0f);
    if (!gw_clear_point(&walker->probe.query, position, none, &position)) {
        return false;
    }
    float shift = 0.02f + 8.0f * safe_margin(position);
    for (uint32_t i = 0; i < 5; i++) {
        gw_vec3 start = v3_mad(position, v3(shifts[i][0], 0.0f, shifts[i][1]), shift);
        if ((!i || probe_is_clear(&walker->probe, position, start)) &&
            gw_walk_start(walker, start, none, 0.0f, LONGEST_DRIP, step)) {
            return true;
        }
    }
    return false;
}

gw_result gw_fire_pour(gw_fire_system *system, const gw_pour_params *params, gw_vec3 position,
                       gw_error *error)
{
    GW_REQUIRE(system);
    gw_pour_params whole;
    GW_TRY(gw_params_read(gw_pour_params_table(), params, &whole, error));
    GW_TRY(gw_check_vector(position, "position", error));
    surface_walker walker = gw_spot_walker(system->space, NULL, position);
    walker.lowest_up = STEEPEST_WET;
    surface_step step;
    if (!find_ground(&walker, position, &step)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "position", "has no ground within %g m below it",
                       (double)LONGEST_DRIP);
    }
    surface_spot start = spot_of_step(&step);
    gw_search_surface(&system->search, &walker, &start,
                      &(search_rules){.reach = whole.radius, .flow = whole.flow});
    const gw_pool *patches = &system->ground.patches;
    uint32_t needed = count_new_patches(system);
    if (needed > patches->capacity - patches->count) {
        return gw_fail(error, GW_ERROR_FULL, "max_patches",
                       "is %u, with %u free, and this needs %u", patches->capacity,
                       patches->capacity - patches->count, needed);
    }
    uint32_t until = max_u(tick_after(system, whole.lifetime), system->tick + 1);
    pouring pour = {system, &whole, position, start.hover, whole.lifetime > 0.0f ? until : NEVER};
    gw_box bounds = lay_liquid(&pour);
    if (whole.liquid == GW_LIQUID_OIL) {
        gw_visit_flames(system, box_grow(bounds, WIDEST_TOUCH), wake_flame, &pour);
    } else {
        gw_box splash = box_grow(box_of_segment(position, pour.source), whole.radius);
        gw_visit_flames(system, splash, splash_flame, &pour);
        gw_visit_flames(system, bounds, douse_flame, &pour);
        gw_cut_routes(system, bounds, link_is_wet, system, GW_FIZZLE_WATER);
    }
    return GW_OK;
}
