/* What a bolt does where it ends: it lights grass and oil, and starts a current. */
#include "world/current.h"
#include "world/touch.h"

/* In metres. */
#define STRIKE_HEIGHT 1.5f /* A bolt that ends this near the ground, as on a chest, reaches it. */
#define STAND_OFF 0.1f
#define CONTACT_RADIUS 0.3f

/* The point just before the surface that the bolt ends on, or before the part whose target it hit.
 */
static bool find_end_contact(const gw_space *space, const gw_strike *strike, gw_vec3 *contact)
{
    gw_query surfaces = {.space = space, .stops = GW_STOPS_BOLTS, .kinds = SURFACE_KINDS};
    gw_vec3 back = v3_unit_or(v3_sub(strike->from, strike->end), v3(0.0f, 1.0f, 0.0f));
    gw_vec3 end = strike->end;
    gw_thing owner = space_target_owner(space, strike->target);
    gw_hit hit;
    if (owner.kind == GW_THING_PART && gw_query_ray(&surfaces, strike->from, end, &hit, NULL) &&
        hit.part == owner.id) {
        end = hit.position;
    }
    *contact = v3_mad(end, back, min_f(STAND_OFF, v3_distance(strike->from, end)));
    return gw_query_nearest(&surfaces, end, STAND_OFF, &hit, NULL);
}

gw_strike_contacts gw_strike_find_contacts(const gw_space *space, const gw_strike *strike)
{
    gw_strike_contacts contacts = {0};
    bool ends_on_surface = find_end_contact(space, strike, &contacts.points[0]);
    contacts.count = ends_on_surface;
    gw_vec3 top = ends_on_surface ? contacts.points[0] : strike->end;
    float depth = STRIKE_HEIGHT;
    if (strike->target) {
        gw_box body = thing_bounds(space, thing_of(GW_THING_TARGET, strike->target));
        depth = max_f(depth, top.y - body.min.y + CONTACT_RADIUS);
    }
    gw_vec3 *ground = &contacts.points[contacts.count];
    if (gw_ground_below(space, top, depth, ground)) {
        contacts.count += !ends_on_surface || top.y - ground->y > STAND_OFF;
    }
    return contacts;
}

uint32_t gw_strike_find_conductors(gw_world *world, const gw_strike_contacts *contacts,
                                   const gw_conductor **found)
{
    uint32_t count = 0;
    if (world->rules.lightning_conducts && gw_fire_has_conductors(world->fire)) {
        for (uint32_t i = 0; i < contacts->count && !count; i++) {
            count = gw_fire_conduct(world->fire, contacts->points[i], CONTACT_RADIUS,
                                    GW_NO_SPREAD_LIMIT, found);
        }
    }
    return count;
}

void gw_strike_apply(void *context, const gw_strike *strike)
{
    gw_world *world = context;
    gw_fire_cause cause = {GW_CAUSE_LIGHTNING, strike->chain, strike->teams, GW_NO_SPREAD_LIMIT};
    gw_strike_contacts contacts = gw_strike_find_contacts(world->space, strike);
    const gw_conductor *found = NULL;
    uint32_t count = gw_strike_find_conductors(world, &contacts, &found);
    bool is_full = false;
    if (count) {
        gw_current_start(world, strike, found, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        is_full |= gw_fire_kindle(world->fire, &cause, found[i].spot.hover, GW_STRIKE_RADIUS,
                                  GW_KINDLE_OIL) == GW_ERROR_FULL;
    }
    uint32_t what = GW_KINDLE_OIL | (world->rules.lightning_lights_grass ? GW_KINDLE_GRASS : 0u);
    for (uint32_t i = 0; i < contacts.count; i++) {
        is_full |= gw_fire_kindle(world->fire, &cause, contacts.points[i], GW_STRIKE_RADIUS,
                                  what) == GW_ERROR_FULL;
    }
    report_full(world, GW_CAPACITY_FIRES, is_full);
}
