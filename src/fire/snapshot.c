/* Saving and loading. A loaded state is checked well enough that no step can hang or overrun. */
#include "fire/plan.h"

#include <string.h>

void gw_fire_save(const gw_fire_system *system, gw_writer *writer)
{
    const fire_planner *planner = system->planner;
    gw_write_params(writer, &system->params);
    gw_write_words(writer, system->flammability, GW_MAX_MATERIALS);
    gw_write_u32(writer, system->tick);
    gw_write_words(writer, &system->allowance, 1);
    gw_write_u32(writer, system->fires_made);
    gw_write_array(writer, system->gaps, system->gap_count, sizeof *system->gaps);
    gw_write_array(writer, system->scorches, system->scorch_count, sizeof *system->scorches);
    gw_write_u32(writer, system->oldest_scorch);
    gw_pool_save(&system->fires, writer);
    gw_pool_save(&system->pages, writer);
    gw_write_array(writer, &planner->state, 1, sizeof planner->state);
    gw_write_array(writer, planner->nodes, planner->node_count, sizeof *planner->nodes);
}

static bool is_place(gw_vec3 point)
{
    return v3_within(point, FARTHEST_PLACE);
}

static bool is_unit(gw_vec3 direction)
{
    return fabsf(v3_length_sq(direction) - 1.0f) < 0.1f;
}

/* False for NaN too. */
static bool is_between(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool settings_are_sound(const gw_fire_system *system)
{
    bool sound = system->allowance >= -(int32_t)GW_MAX_FIRE_FLAMES &&
                 system->allowance <= (int32_t)system->params.budget;
    for (uint32_t i = 0; i < GW_MAX_MATERIALS; i++) {
        sound &= is_between(system->flammability[i], 0.0f, GW_MAX_FIRE_FLAMMABILITY);
    }
    for (uint32_t i = 0; i < system->gap_count; i++) {
        const gw_fire_gap *gap = &system->gaps[i];
        sound &= is_place(gap->center) && is_between(gap->radius, 0.0f, FARTHEST_PLACE) &&
                 is_between(gap->height, 0.0f, FARTHEST_PLACE);
    }
    for (uint32_t i = 0; i < system->scorch_count; i++) {
        const scorch_record *scorch = &system->scorches[i];
        sound &= is_place(scorch->position) && is_unit(scorch->normal) &&
                 is_between(scorch->radius, 0.0f, 100.0f);
    }
    return sound && system->oldest_scorch < max_u(system->scorch_count, 1);
}

/* Counts its flames by state into `tally`. */
static bool page_is_sound(const fire_page *page, uint32_t tally[3])
{
    if (page->flame_count > PAGE_FLAMES || page->waypoint_count > PAGE_WAYPOINTS) {
        return false;
    }
    bool sound = true;
    for (uint32_t lane = 0; lane < page->waypoint_count; lane++) {
        sound &=
            is_place(page->waypoints[lane].point) && page->waypoints[lane].state <= WAYPOINT_CUT;
    }
    for (uint32_t lane = 0; sound && lane < page->flame_count; lane++) {
        const flame_record *flame = &page->flames[lane];
        sound = is_place(flame->position) && is_unit(flame->normal) && flame->state <= FLAME_DEAD &&
                flame->waypoint < page->waypoint_count && is_between(flame->lift, -9.0f, 9.0f) &&
                (flame->state == FLAME_DEAD ||
                 page->due <= (flame->state == FLAME_WAITING ? flame->lit : flame->out));
        if (sound && flame->part) {
            sound = flame->waypoint && flame->waypoint + RIDER_POINTS <= page->waypoint_count &&
                    is_unit(page->waypoints[flame->waypoint + RIDER_NORMAL].point);
        }
        tally[sound ? flame->state : FLAME_DEAD]++;
    }
    return sound;
}

static bool page_is_of(const gw_fire_system *system, uint32_t slot, gw_fire_id fire)
{
    return slot < system->pages.extent && pool_id_at(&system->pages, slot) &&
           page_at(system, slot)->fire == fire;
}

/* Adds its pages to `*pages`. */
static bool fire_is_sound(const gw_fire_system *system, gw_fire_id id, uint32_t *pages)
{
    const fire_record *fire = fire_at(system, id);
    uint32_t tally[3] = {0, 0, 0};
    uint32_t last = GW_NO_INDEX;
    for (uint32_t slot = fire->first_page; slot != GW_NO_INDEX;
         slot = page_at(system, slot)->next) {
        if (!page_is_of(system, slot, id) || !page_is_sound(page_at(system, slot), tally) ||
            (last != GW_NO_INDEX &&
             page_at(system, slot)->serial <= page_at(system, last)->serial)) {
            return false;
        }
        last = slot;
        ++*pages;
    }
    return fire->phase <= FIRE_PLANNED && last == fire->last_page &&
           tally[FLAME_WAITING] == fire->waiting && tally[FLAME_BURNING] == fire->burning &&
           is_place(fire->start) && v3_within(fire->hint, 2.0f) &&
           v3_within(fire->velocity, 5000.0f) && is_place(fire->bounds.min) &&
           is_place(fire->bounds.max);
}

static bool fires_are_sound(const gw_fire_system *system)
{
    uint32_t pages = 0;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (id && !fire_is_sound(system, id, &pages)) {
            return false;
        }
    }
    return pages == system->pages.count;
}

static bool planner_is_sound(const gw_fire_system *system)
{
    const fire_planner *planner = system->planner;
    const fire_record *fire = pool_find(&system->fires, planner->state.fire);
    if (!fire) {
        return !planner->state.fire && !planner->node_count;
    }
    bool sound = fire->phase == FIRE_QUEUED && planner->node_count &&
                 planner->node_count < GW_MAX_FIRE_FLAMES &&
                 is_between(planner->state.fuel, -1e9f, 1e9f);
    for (uint32_t i = 0; i < planner->node_count; i++) {
        const plan_node *node = &planner->nodes[i];
        sound &= is_place(node->spot) && is_place(node->perch) && is_unit(node->normal) &&
                 is_unit(node->heading) && fabsf(v3_dot(node->normal, node->heading)) < 0.1f &&
                 is_between(node->cost, 0.0f, MAX_COST + 0.5f) &&
                 is_place(v3(node->ahead, node->aside, node->ground_y)) &&
                 is_between(node->flammability, 0.0f, GW_MAX_FIRE_FLAMMABILITY);
    }
    return sound;
}

static void rebuild(gw_fire_system *system)
{
    memset(system->grid, 0, GRID_SIDE * GRID_SIDE * sizeof *system->grid);
    for (uint32_t slot = 0; slot < system->pages.extent; slot++) {
        const fire_page *page = page_at(system, slot);
        for (uint32_t i = 0; pool_id_at(&system->pages, slot) && i < page->flame_count; i++) {
            gw_grid_insert(system, page, &page->flames[i]);
        }
    }
    system->queued = 0;
    system->widest_radius = 0.0f;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (id) {
            system->queued += fire_at(system, id)->phase == FIRE_QUEUED;
            system->widest_radius =
                max_f(system->widest_radius, fire_params(system, id)->flame_radius);
        }
    }
    gw_fire_id planned = system->planner->state.fire;
    if (planned && fire_params(system, planned)->pattern == GW_FIRE_FLOOD) {
        planning plan = gw_planning(system, planned);
        gw_flood_resume(&plan);
    }
}

void gw_fire_load(gw_fire_system *system, gw_reader *reader)
{
    const gw_config *config = &system->space->config;
    fire_planner *planner = system->planner;
    gw_read_params(reader, gw_fire_system_params_table(), &system->params);
    gw_read_words(reader, system->flammability, GW_MAX_MATERIALS);
    system->tick = gw_read_u32(reader);
    gw_read_words(reader, &system->allowance, 1);
    system->fires_made = gw_read_u32(reader);
    system->gap_count =
        gw_read_array(reader, system->gaps, config->max_holes, sizeof *system->gaps, "max_holes");
    system->scorch_count = gw_read_array(reader, system->scorches, config->max_scorches,
                                         sizeof *system->scorches, "max_scorches");
    system->oldest_scorch = gw_read_u32(reader);
    gw_pool_load(&system->fires, reader);
    gw_pool_load(&system->pages, reader);
    gw_read_record(reader, &planner->state, sizeof planner->state);
    planner->node_count = gw_read_array(reader, planner->nodes, GW_MAX_FIRE_FLAMES,
                                        sizeof *planner->nodes, "max_flames");
    gw_events_begin(&system->events, system->tick);
    bool sound = reader->result == GW_OK && settings_are_sound(system) && fires_are_sound(system) &&
                 planner_is_sound(system);
    if (gw_read_check(reader, sound, "fires")) {
        rebuild(system);
    }
}
