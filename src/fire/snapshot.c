/* Saving and loading. A loaded state is checked well enough that no step can hang or overrun. */
#include "fire/front.h"
#include "fire/plan.h"

#include <string.h>

/* The head of a page, which is saved apart from its flames and waypoints so that each can grow. */
typedef struct page_head {
    uint32_t slot;
    gw_fire_id fire;
    uint32_t serial, next, due, first_flame;
} page_head;

static void save_pages(const gw_fire_system *system, gw_writer *writer)
{
    gw_write_u32(writer, system->pages.count);
    for (uint32_t slot = 0; slot < system->pages.extent; slot++) {
        const fire_page *page = page_at(system, slot);
        if (pool_id_at(&system->pages, slot)) {
            page_head head = {slot,       page->fire, page->serial,
                              page->next, page->due,  page->first_flame};
            gw_write_array(writer, &head, 1, sizeof head);
            gw_write_array(writer, page->flames, page->flame_count, sizeof *page->flames);
            gw_write_array(writer, page->waypoints, page->waypoint_count, sizeof *page->waypoints);
        }
    }
}

/* Materials after the last that differs from the default are left out. */
static void save_materials(const gw_fire_system *system, gw_writer *writer)
{
    const void *defaults = gw_material_params_table()->defaults;
    uint32_t count = GW_MAX_MATERIALS;
    while (count && !memcmp(&system->materials[count - 1], defaults, sizeof *system->materials)) {
        count--;
    }
    gw_write_u32(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        gw_write_params(writer, &system->materials[i]);
    }
}

void gw_fire_save(const gw_fire_system *system, gw_writer *writer)
{
    const fire_planner *planner = system->planner;
    gw_write_params(writer, &system->params);
    gw_write_words(writer, system->flammability, GW_MAX_MATERIALS);
    gw_write_u32(writer, system->tick);
    gw_write_words(writer, &system->allowance, 1);
    gw_write_u32(writer, system->fires_made);
    gw_write_array(writer, system->gaps, system->gap_count, sizeof *system->gaps);
    if (writer->checkpoint) {
        gw_write_u32(writer, system->scorch_count);
    } else {
        gw_write_array(writer, system->scorches, system->scorch_count, sizeof *system->scorches);
    }
    gw_write_u32(writer, system->oldest_scorch);
    gw_pool_save(&system->fires, writer);
    if (!writer->checkpoint) {
        save_pages(system, writer);
    }
    gw_write_array(writer, &planner->state, 1, sizeof planner->state);
    gw_write_array(writer, planner->nodes, planner->node_count, sizeof *planner->nodes);
    gw_write_array(writer, &system->cursor, 1, sizeof system->cursor);
    gw_write_array(writer, system->stalls, system->stall_count, sizeof *system->stalls);
    gw_write_array(writer, system->clouds, system->cloud_count, sizeof *system->clouds);
    save_materials(system, writer);
    gw_pool_save_edits(&system->ground.patches, writer);
    gw_write_array(writer, system->slicks, system->slick_count, sizeof *system->slicks);
    gw_write_u32(writer, system->wet_until);
    gw_write_u32(writer, system->next_tidy);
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

static bool cloud_is_sound(const smoke_cloud *cloud)
{
    bool sound = is_place(cloud->center) && is_between(cloud->radius, 0.0f, LARGEST_SMOKE);
    for (uint32_t i = 0; i < CLOUD_PUFFS; i++) {
        sound &= is_place(cloud->puffs[i]) && is_between(cloud->travelled[i], 0.0f, LARGEST_SMOKE);
    }
    return sound;
}

/* A patch and its flame name each other. */
static bool patch_is_sound(const gw_fire_system *system, const surface_patch *patch)
{
    const surface_spot *spot = &patch->spot;
    if (!is_place(spot->point) || !is_place(spot->hover) || !is_unit(spot->normal) ||
        spot->material >= GW_MAX_MATERIALS || !is_between(patch->charred, 0.0f, 1.0f)) {
        return false;
    }
    uint32_t slot = (patch->flame - 1) / PAGE_FLAMES, lane = (patch->flame - 1) % PAGE_FLAMES;
    return !patch->flame ||
           (slot < system->pages.extent && pool_id_at(&system->pages, slot) &&
            lane < page_at(system, slot)->flame_count &&
            page_at(system, slot)->flames[lane].patch == patch_slot(&system->ground, patch) + 1);
}

static bool ground_is_sound(const gw_fire_system *system)
{
    bool sound = true;
    for (uint32_t i = 0; i < system->cloud_count; i++) {
        sound &= cloud_is_sound(&system->clouds[i]);
    }
    for (uint32_t i = 0; i < system->slick_count; i++) {
        sound &= is_place(system->slicks[i].bounds.min) && is_place(system->slicks[i].bounds.max);
    }
    for (uint32_t slot = 0; slot < system->ground.patches.extent; slot++) {
        const surface_patch *patch = patch_at(&system->ground, slot);
        sound &= !patch || patch_is_sound(system, patch);
    }
    return sound;
}

static bool front_is_sound(const gw_fire_system *system, const fire_page *page,
                           const flame_record *flame)
{
    const surface_patch *patch = flame->patch && flame->patch <= system->ground.patches.extent
                                     ? patch_at(&system->ground, flame->patch - 1)
                                     : NULL;
    return is_between(flame->spread, 0.0f, GW_NO_SPREAD_LIMIT) && flame->untried <= TRY_ALL &&
           (!flame->untried || flame->state == FLAME_BURNING) &&
           (!flame->patch || (patch && flame->state != FLAME_DEAD &&
                              patch->flame == flame_number(system, page, flame)));
}

/* Counts its flames by state into `tally`, and its fronts after those. */
static bool page_is_sound(const gw_fire_system *system, const fire_page *page, uint32_t tally[4])
{

    bool sound = true;
    for (uint32_t lane = 0; lane < page->waypoint_count; lane++) {
        sound &=
            is_place(page->waypoints[lane].point) && page->waypoints[lane].state <= WAYPOINT_CUT;
    }
    for (uint32_t lane = 0; sound && lane < page->flame_count; lane++) {
        const flame_record *flame = &page->flames[lane];
        sound = is_place(flame->position) && is_unit(flame->normal) && flame->state <= FLAME_DEAD &&
                front_is_sound(system, page, flame) && flame->waypoint < page->waypoint_count &&
                is_between(flame->lift, -9.0f, 9.0f) &&
                (flame->state == FLAME_DEAD ||
                 page->due <= (flame->state == FLAME_WAITING ? flame->lit : flame->out));
        if (sound && flame->part) {
            sound = flame->waypoint && flame->waypoint + RIDER_POINTS <= page->waypoint_count &&
                    is_unit(page->waypoints[flame->waypoint + RIDER_NORMAL].point);
        }
        tally[sound ? flame->state : FLAME_DEAD]++;
        tally[3] += flame->untried != 0;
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
    uint32_t tally[4] = {0, 0, 0, 0};
    uint32_t last = GW_NO_INDEX;
    for (uint32_t slot = fire->first_page; slot != GW_NO_INDEX;
         slot = page_at(system, slot)->next) {
        if (!page_is_of(system, slot, id) || !page_is_sound(system, page_at(system, slot), tally) ||
            (last != GW_NO_INDEX &&
             page_at(system, slot)->serial <= page_at(system, last)->serial)) {
            return false;
        }
        last = slot;
        ++*pages;
    }
    return fire->phase <= FIRE_PLANNED && last == fire->last_page &&
           tally[FLAME_WAITING] == fire->waiting && tally[FLAME_BURNING] == fire->burning &&
           tally[3] == fire->fronts && is_between(fire->supply, -1e9f, 1e9f) &&
           is_between(fire->farthest, 0.0f, MAX_COST + 0.5f) && fire->fizzle <= GW_FIZZLE_WATER &&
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

static bool node_is_sound(const plan_node *node)
{
    return is_place(node->spot) && is_place(node->hover) && is_unit(node->normal) &&
           is_unit(node->heading) && fabsf(v3_dot(node->normal, node->heading)) < 0.1f &&
           is_between(node->cost, 0.0f, MAX_COST + 0.5f) &&
           is_place(v3(node->ahead, node->aside, node->ground_y)) &&
           is_between(node->flammability, 0.0f, GW_MAX_FIRE_FLAMMABILITY);
}

static bool planner_is_sound(const gw_fire_system *system)
{
    bool sound = true;
    for (uint32_t i = 0; i < system->stall_count; i++) {
        sound &= node_is_sound(&system->stalls[i].node) && is_place(system->stalls[i].ahead);
    }
    const fire_planner *planner = system->planner;
    const fire_record *fire = pool_find(&system->fires, planner->state.fire);
    if (!fire) {
        return sound && !planner->state.fire && !planner->node_count;
    }
    for (uint32_t i = 0; i < planner->node_count; i++) {
        sound &= node_is_sound(&planner->nodes[i]);
    }
    return sound && fire->phase == FIRE_QUEUED && planner->node_count &&
           planner->node_count < GW_MAX_FIRE_FLAMES &&
           is_between(planner->state.supply, -1e9f, 1e9f);
}

static void reverse_scorches(scorch_record *scorches, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        scorch_record first = scorches[i];
        scorches[i] = scorches[count - 1 - i];
        scorches[count - 1 - i] = first;
    }
}

/* A ring that is not full must start at its oldest mark, so a larger one is unwrapped. */
static void unwrap_scorches(gw_fire_system *system)
{
    uint32_t oldest = system->oldest_scorch, count = system->scorch_count;
    if (oldest && count < system->space->config.max_scorches) {
        reverse_scorches(system->scorches, oldest);
        reverse_scorches(system->scorches + oldest, count - oldest);
        reverse_scorches(system->scorches, count);
        system->oldest_scorch = 0;
    }
}

static void index_pages(gw_fire_system *system)
{
    memset(system->grid, 0, GRID_SIDE * GRID_SIDE * sizeof *system->grid);
    for (uint32_t slot = 0; slot < system->pages.extent; slot++) {
        const fire_page *page = page_at(system, slot);
        for (uint32_t i = 0; pool_id_at(&system->pages, slot) && i < page->flame_count; i++) {
            gw_flame_grid_insert(system, page, &page->flames[i]);
            edit_page(system, page)->has_riders |= page->flames[i].part != 0;
        }
    }
}

static void rebuild(gw_fire_system *system)
{
    unwrap_scorches(system);
    gw_gaps_index(system);
    gw_materials_changed(system);
    system->queued = 0;

    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (id) {
            system->queued += fire_at(system, id)->phase == FIRE_QUEUED;
        }
    }
    gw_fire_id planned = system->planner->state.fire;
    if (planned && fire_params(system, planned)->pattern == GW_FIRE_FLOOD) {
        planning plan = gw_planning(system, planned);
        gw_flood_resume(&plan);
    }
}

void gw_pages_clear(gw_fire_system *system)
{
    while (system->pages.extent) {
        system->page_edits[system->pages.extent - 1] = 1;
        gw_pool_remove(&system->pages, pool_id_at(&system->pages, system->pages.extent - 1));
    }
}

fire_page *gw_page_restore(gw_fire_system *system, uint32_t slot, gw_reader *reader)
{
    if (!gw_read_check(reader, slot >= system->pages.extent && slot < GW_NO_INDEX, "flames") ||
        !gw_read_fits(reader, slot + 1, system->pages.capacity, "max_flames")) {
        return NULL;
    }
    return gw_page_add_at(system, slot);
}

static void load_pages(gw_fire_system *system, gw_reader *reader)
{
    gw_pages_clear(system);
    for (uint32_t count = gw_read_u32(reader); count; count--) {
        page_head head;
        gw_read_record(reader, &head, sizeof head);
        fire_page *page = gw_page_restore(system, head.slot, reader);
        if (!page) {
            return;
        }
        page->fire = head.fire;
        page->serial = head.serial;
        page->next = head.next;
        page->due = head.due;
        page->first_flame = head.first_flame;
        page->flame_count =
            gw_read_array(reader, page->flames, PAGE_FLAMES, sizeof *page->flames, "max_flames");
        page->waypoint_count = gw_read_array(reader, page->waypoints, PAGE_WAYPOINTS,
                                             sizeof *page->waypoints, "max_flames");
    }
}

static void load_plans(gw_fire_system *system, gw_reader *reader)
{
    fire_planner *planner = system->planner;
    gw_pool_load(&system->fires, reader);
    if (!reader->is_checkpoint) {
        load_pages(system, reader);
    }
    gw_read_record(reader, &planner->state, sizeof planner->state);
    planner->node_count = gw_read_array(reader, planner->nodes, GW_MAX_FIRE_FLAMES,
                                        sizeof *planner->nodes, "max_flames");
}

/* What version 2 added. A blank reader leaves all of it as new. */
static void load_ground(gw_fire_system *system, gw_reader *reader)
{
    const gw_config *config = &system->space->config;
    gw_read_record(reader, &system->cursor, sizeof system->cursor);
    system->stall_count = gw_read_array(reader, system->stalls, stall_capacity(config),
                                        sizeof *system->stalls, "max_flames");
    system->cloud_count = gw_read_array(reader, system->clouds, config->max_clouds,
                                        sizeof *system->clouds, "max_clouds");
    uint32_t materials = gw_read_u32(reader);
    gw_read_check(reader, materials <= GW_MAX_MATERIALS, "materials");
    for (uint32_t i = 0; i < GW_MAX_MATERIALS; i++) {
        system->materials[i] = (gw_material_params)GW_MATERIAL_PARAMS_DEFAULT;
        if (i < materials) {
            gw_read_params(reader, gw_material_params_table(), &system->materials[i]);
        }
    }
    if (reader->is_checkpoint) {
        gw_patches_rewind(&system->ground, reader);
    } else {
        gw_pool_load(&system->ground.patches, reader);
    }
    system->slick_count =
        gw_read_array(reader, system->slicks, MAX_SLICKS, sizeof *system->slicks, "max_patches");
    system->wet_until = gw_read_u32(reader);
    system->next_tidy = gw_read_u32(reader);
}

void gw_fire_load(gw_fire_system *system, gw_reader *reader)
{
    const gw_config *config = &system->space->config;
    gw_read_params(reader, gw_fire_system_params_table(), &system->params);
    gw_read_words(reader, system->flammability, GW_MAX_MATERIALS);
    system->tick = gw_read_u32(reader);
    gw_read_words(reader, &system->allowance, 1);
    system->fires_made = gw_read_u32(reader);
    system->gap_count =
        gw_read_array(reader, system->gaps, config->max_holes, sizeof *system->gaps, "max_holes");
    if (reader->is_checkpoint) {
        system->scorch_count = gw_read_u32(reader);
    } else {
        edit_all_scorches(system);
        system->scorch_count = gw_read_array(reader, system->scorches, config->max_scorches,
                                             sizeof *system->scorches, "max_scorches");
    }
    system->oldest_scorch = gw_read_u32(reader);
    if (reader->version == 1) {
        gw_fire_read_version1(system, reader);
        load_ground(system, &(gw_reader){.is_blank = true});
    } else {
        load_plans(system, reader);
        load_ground(system, reader);
    }
    gw_events_begin(&system->events, system->tick);
    /* A checkpoint has no pages yet: shadow.c puts them back, and their place in the grid. */
    if (reader->is_checkpoint && reader->result == GW_OK) {
        rebuild(system);
        return;
    }
    bool sound = reader->result == GW_OK && settings_are_sound(system) && fires_are_sound(system) &&
                 planner_is_sound(system) && ground_is_sound(system);
    if (gw_read_check(reader, sound, "fires")) {
        index_pages(system);
        gw_patches_rebuild(&system->ground);
        rebuild(system);
    }
}
