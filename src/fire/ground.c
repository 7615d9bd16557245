/* What lies on the ground, as fire keeps it: fuel and char, slicks of oil, water, and conductors.
 */
#include "base/error.h"
#include "fire/front.h"

/* A liquid's share falls to 0 over its last seconds. */
#define DRYING_SECONDS 10.0f
/* Oil leaves soot on ground that has no fuel, for this long after it has cooled. */
#define SOOT_SECONDS 120.0f
/* A patch whose fuel is this nearly gone is spent. */
#define SPENT 0.98f
/* How far below a point of a route its ground may be, in metres. */
#define HIGHEST_ROUTE 0.45f
/* The slicks alone answer for a box that is longer than this from corner to corner, in metres. */
#define LARGEST_OIL_SEARCH 16.0f

void gw_materials_changed(gw_fire_system *system)
{
    system->has_fuel = system->has_metal = false;
    for (uint32_t i = 0; i < GW_MAX_MATERIALS; i++) {
        system->fuel[i] = system->flammability[i] > 0.0f ? system->materials[i].fuel : 0.0f;
        system->has_fuel |= system->fuel[i] > 0.0f;
        system->has_metal |= system->materials[i].conducts != 0;
    }
}

static bool has_no_fuel(void *context, const gw_found_triangle *found)
{
    const gw_fire_system *const *system = context;

    return (*system)->fuel[found->triangle.material] <= 0.0f;
}

bool gw_fuel_lies_in(const gw_fire_system *system, gw_box box)
{
    const gw_query surfaces = gw_probe(system->space).query;
    return system->has_fuel && !gw_query_triangles(&surfaces, box, has_no_fuel, (void *)&system);
}

static float with_burn(const gw_fire_system *system, const surface_patch *patch, uint32_t moments)
{
    float fuel = system->fuel[patch->spot.material];
    float share = fuel > 0.0f ? (float)moments * moment_seconds(system) / fuel : 0.0f;
    return patch->charred + share >= SPENT ? 1.0f : patch->charred + share;
}

static uint32_t soot_until(const gw_fire_system *system, const surface_patch *patch)
{
    uint32_t ticks = space_ticks(system->space, SOOT_SECONDS);
    return patch->hot_until ? patch->hot_until + min_u(ticks, NEVER - patch->hot_until) : 0;
}

float gw_patch_charred(const gw_fire_system *system, const surface_patch *patch)
{
    bool is_fuel = system->fuel[patch->spot.material] > 0.0f;
    float soot = is_fuel ? 0.0f : gw_liquid_share(system, soot_until(system, patch));
    if (!patch->flame) {
        return max_f(patch->charred, soot);
    }
    const fire_page *page;
    const flame_record *flame = numbered_flame(system, patch->flame, &page);
    uint32_t now = fire_now(system, fire_at(system, page->fire));
    uint32_t burnt = max_u(now, flame->lit) - flame->lit;
    float progress = min_f((float)burnt / ((float)(flame->out - flame->lit) + 1.0f), 1.0f);
    return max_f(with_burn(system, patch, burnt), is_fuel ? 0.0f : max_f(soot, progress));
}

/* Tidying goes through every patch, so it waits for a whole second. */
static void tidy_by(gw_fire_system *system, uint32_t tick)
{
    uint32_t rate = system->space->config.tick_rate;
    if (tick < NEVER - rate) {
        system->next_tidy = min_u(system->next_tidy, (tick / rate + 1) * rate);
    }
}

void gw_patch_release(gw_fire_system *system, const flame_record *flame, bool has_burnt)
{
    if (!flame->patch) {
        return;
    }
    surface_patch *patch = edit_patch(&system->ground, patch_at(&system->ground, flame->patch - 1));
    if (has_burnt) {
        patch->charred = with_burn(system, patch, max_u(flame->out, flame->lit) - flame->lit);
        patch->hot_until = patch->wet_until > system->tick ? 0 : tick_after(system, GLOW_SECONDS);
    }
    patch->flame = edit_flame(system, flame)->patch = 0;
    tidy_by(system, system->tick);
}

void gw_patch_drop(gw_fire_system *system, const surface_patch *patch)
{
    if (patch->flame) {
        const fire_page *page;
        const flame_record *flame = numbered_flame(system, patch->flame, &page);
        gw_quench(system, page, flame);
        edit_flame(system, flame)->patch = 0;
    }
    gw_patch_remove(&system->ground, patch);
    tidy_by(system, system->tick);
}

/* Once every slick is taken, the last one stands for oil anywhere. */
static void add_to_slicks(gw_fire_system *system, const surface_spot *spot)
{
    gw_box place = {spot->point, spot->point};
    gw_box near = oil_box(spot->point, OIL_LINK);
    for (uint32_t i = 0; i < system->slick_count; i++) {
        oil_slick *slick = &system->slicks[i];
        if (slick->part == spot->part && box_overlaps(slick->bounds, near)) {
            slick->bounds = box_union(slick->bounds, place);
            return;
        }
    }
    if (system->slick_count < MAX_SLICKS) {
        system->slicks[system->slick_count++] = (oil_slick){place, spot->part};
        return;
    }
    oil_slick *last = &system->slicks[MAX_SLICKS - 1];
    gw_box everywhere = box_around(v3(0.0f, 0.0f, 0.0f), FARTHEST_PLACE);
    *last = (oil_slick){last->part || spot->part ? everywhere : box_union(last->bounds, place), 0};
}

bool gw_slick_bounds(const gw_fire_system *system, uint32_t slick, gw_box *bounds)
{
    const oil_slick *record = &system->slicks[slick];
    const gw_pose *pose = space_part_pose(system->space, record->part);
    *bounds = pose ? box_grow(box_to_world(pose, record->bounds), 0.05f) : record->bounds;
    return pose || !record->part;
}

bool gw_oil_may_lie_in(const gw_fire_system *system, gw_box box)
{
    for (uint32_t i = 0; i < system->slick_count; i++) {
        gw_box bounds;
        if (gw_slick_bounds(system, i, &bounds) && box_overlaps(bounds, box)) {
            return true;
        }
    }
    return false;
}

typedef struct oil_search {
    uint32_t tick;
    bool found;
} oil_search;

static void note_if_oily(void *context, const surface_patch *patch, const surface_spot *spot)
{
    (void)spot;
    oil_search *search = context;
    search->found |= patch->oil_until > search->tick && !patch->flame;
}

bool gw_oil_lies_in(const gw_fire_system *system, gw_box box)
{
    oil_search search = {system->tick, gw_oil_may_lie_in(system, box)};
    if (search.found && v3_distance(box.min, box.max) <= LARGEST_OIL_SEARCH) {
        search.found = false;
        gw_patches_visit(&system->ground, box, note_if_oily, &search);
    }
    return search.found;
}

void gw_patch_note(gw_fire_system *system, const surface_patch *patch)
{
    if (patch->oil_until > system->tick) {
        add_to_slicks(system, &patch->spot);
    }
    system->wet_until = max_u(system->wet_until, patch->wet_until);
    const uint32_t deadlines[4] = {patch->oil_until, patch->wet_until, soot_until(system, patch),
                                   patch->steam_until};
    for (uint32_t i = 0; i < 4; i++) {
        if (deadlines[i] > system->tick) {
            tidy_by(system, deadlines[i]);
        }
    }
}

static bool is_bare(const gw_fire_system *system, const surface_patch *patch)
{
    return !patch->flame && patch->charred == 0.0f &&
           max_u(max_u(patch->oil_until, patch->wet_until),
                 max_u(soot_until(system, patch), patch->steam_until)) <= system->tick;
}

void gw_ground_tidy(gw_fire_system *system)
{
    system->next_tidy = NEVER;
    system->slick_count = system->wet_until = 0;
    for (uint32_t slot = 0; slot < system->ground.patches.extent; slot++) {
        const surface_patch *patch = patch_at(&system->ground, slot);
        if (patch && is_bare(system, patch)) {
            gw_patch_remove(&system->ground, patch);
        } else if (patch) {
            gw_patch_note(system, patch);
        }
    }
}

bool gw_fire_has_water(const gw_fire_system *system)
{
    return system->wet_until > system->tick;
}

bool gw_fire_has_conductors(const gw_fire_system *system)
{
    return system->has_metal || gw_fire_has_water(system);
}

bool gw_spot_is_wet(const gw_fire_system *system, const surface_spot *spot)
{
    const surface_patch *patch =
        gw_fire_has_water(system) ? gw_patch_find(&system->ground, spot) : NULL;
    return patch && patch->wet_until > system->tick;
}

/* Points along a way that one search of the patches serves. */
#define WET_POINTS 4u

typedef struct wet_search {
    const gw_fire_system *system;
    gw_vec3 points[WET_POINTS];
    uint32_t count;
    bool found;
} wet_search;

static void note_if_wet_below(void *context, const surface_patch *patch, const surface_spot *spot)
{
    wet_search *search = context;
    gw_query walls = flame_query(search->system->space);
    for (uint32_t i = 0;
         patch->wet_until > search->system->tick && !search->found && i < search->count; i++) {
        gw_vec3 off = v3_sub(search->points[i], spot->point);
        float height = v3_dot(off, spot->normal);
        search->found = height > -0.1f && height < HIGHEST_ROUTE && v3_within(off, SPOT_SPACING) &&
                        v3_length_sq(off) - height * height <= SPOT_COVER * SPOT_COVER &&
                        !gw_query_ray_blocked(&walls, spot->hover, search->points[i]);
    }
}

bool gw_way_is_wet(const gw_fire_system *system, gw_vec3 from, gw_vec3 to)
{
    if (!gw_fire_has_water(system)) {
        return false;
    }
    wet_search search = {.system = system};
    uint32_t pieces = (uint32_t)min_f(v3_distance(from, to) / SPOT_COVER, 64.0f) + 1;
    for (uint32_t i = 0; i < pieces && !search.found; i++) {
        gw_vec3 point = v3_lerp(from, to, ((float)i + 0.5f) / (float)pieces);
        search.points[search.count++] = point;
        /* Past 64 pieces the points lie far apart, and a box about several would be too large. */
        if (search.count == WET_POINTS || i + 1 == pieces || pieces > 64) {
            gw_patches_visit(&system->ground,
                             box_grow(box_of_segment(search.points[0], point), SPOT_SPACING),
                             note_if_wet_below, &search);
            search.count = 0;
        }
    }
    return search.found;
}

float gw_liquid_share(const gw_fire_system *system, uint32_t until)
{
    float left = (float)(max_u(until, system->tick) - system->tick) * system->space->tick_seconds;
    return min_f(left / DRYING_SECONDS, 1.0f);
}

bool gw_fire_sample(const gw_fire_system *system, gw_vec3 point, float radius,
                    gw_surface_sample *sample)
{
    *sample = (gw_surface_sample){0};
    surface_walker walker = gw_spot_walker(system->space, NULL, point);
    surface_step step;
    if (!gw_spot_start(&walker, point, radius, 0.0f, &step)) {
        return false;
    }
    surface_spot spot = spot_of_step(&step);
    const surface_patch *patch = gw_patch_find(&system->ground, &spot);
    if (patch) {
        sample->oil = gw_liquid_share(system, patch->oil_until);
        sample->wet = gw_liquid_share(system, patch->wet_until);
        /* A patch may reach over the border of its material. */
        sample->charred =
            (system->fuel[step.material] > 0.0f) == (system->fuel[patch->spot.material] > 0.0f)
                ? gw_patch_charred(system, patch)
                : 0.0f;
    }
    sample->found = 1;
    sample->fuel = system->fuel[step.material] * (1.0f - sample->charred);
    sample->conducts = sample->wet > 0.0f || system->materials[step.material].conducts;
    return true;
}

gw_result gw_fire_sample_surface(const gw_fire_system *system, gw_vec3 point, float radius,
                                 gw_surface_sample *sample, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(sample);
    GW_TRY(gw_check_vector(point, "point", error));
    GW_TRY(gw_check_range(radius, 0.0f, 100.0f, "radius", error));
    gw_fire_sample(system, point, radius, sample);
    return GW_OK;
}

static bool conducts(const void *context, const surface_spot *spot)
{
    const gw_fire_system *system = context;
    return system->materials[spot->material].conducts || gw_spot_is_wet(system, spot);
}

uint32_t gw_fire_conduct(gw_fire_system *system, gw_vec3 point, float radius, float reach,
                         const gw_conductor **found)
{
    *found = system->search.nodes;
    surface_walker walker = gw_spot_walker(system->space, NULL, point);
    surface_step step;
    if (!gw_fire_has_conductors(system) || !gw_spot_start(&walker, point, radius, 0.0f, &step)) {
        return 0;
    }
    surface_spot start = spot_of_step(&step);
    gw_search_surface(&system->search, &walker, &start,
                      &(search_rules){.reach = reach, .admits = conducts, .context = system});
    return system->search.count;
}
