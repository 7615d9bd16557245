/* Making the system, its settings, and starting and ending fires. */
#include "fire/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/random.h"

GW_DEFINE_PARAMS(gw_fire_params, GW_FIRE_PARAMS)
GW_DEFINE_PARAMS(gw_material_params, GW_MATERIAL_PARAMS)
GW_DEFINE_PARAMS(gw_fire_system_params, GW_FIRE_SYSTEM_PARAMS)

static bool take_memory(gw_fire_system *system)
{
    const gw_allocator *allocator = &system->allocator;
    const gw_config *config = &system->space->config;
    uint32_t pages = (config->max_flames + PAGE_FLAMES - 1) / PAGE_FLAMES;
    system->planner = gw_allocate(allocator, 1, sizeof *system->planner);
    system->gaps = gw_allocate(allocator, config->max_holes, sizeof *system->gaps);
    system->scorches = gw_allocate(allocator, config->max_scorches, sizeof *system->scorches);
    system->grid = gw_allocate(allocator, GRID_SIDE * GRID_SIDE, sizeof *system->grid);
    system->entries = gw_allocate(allocator, pages * PAGE_FLAMES + 1, sizeof *system->entries);
    system->target_marks = gw_allocate(allocator, config->max_targets / 32 + 1, sizeof(uint32_t));
    system->target_moments = gw_allocate(allocator, config->max_targets, 1);
    system->stalls = gw_allocate(allocator, stall_capacity(config), sizeof *system->stalls);
    system->clouds = gw_allocate(allocator, config->max_clouds, sizeof *system->clouds);
    system->own_grid = gw_allocate(allocator, OWN_GRID_SIDE * OWN_GRID_SIDE, sizeof(uint32_t));
    system->own_next = gw_allocate(allocator, pages * PAGE_FLAMES + 1, sizeof(uint32_t));
    system->page_edits = gw_allocate(allocator, pages, 1);
    system->scorch_edits =
        gw_allocate(allocator, bit_words(config->max_scorches), sizeof(uint32_t));
    system->gap_tree = gw_broad_phase_in(
        gw_allocate(allocator, gw_broad_phase_bytes(config->max_holes), 1), config->max_holes);
    return system->gap_tree.nodes && system->page_edits && system->scorch_edits &&
           system->own_grid && system->own_next && system->target_moments && system->stalls &&
           system->clouds && gw_patches_init(&system->ground, system->space) &&
           gw_search_init(&system->search, allocator) && system->planner && system->gaps &&
           system->scorches && system->grid && system->entries && system->target_marks &&
           gw_events_init(&system->events, allocator, config->max_events) &&
           gw_pool_init(&system->fires, allocator, config->max_fires, sizeof(fire_record),
                        gw_fire_params_table(), "max_fires") &&
           gw_pool_init(&system->pages, allocator, pages, sizeof(fire_page), NULL, "max_flames");
}

gw_result gw_fire_system_create(const gw_space *space, gw_fire_system **system, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(system);
    gw_fire_system *made = gw_allocate(&space->allocator, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->space = space;
    made->allocator = space->allocator;
    made->params = (gw_fire_system_params)GW_FIRE_SYSTEM_PARAMS_DEFAULT;
    made->allowance = (int32_t)made->params.budget;
    for (uint32_t i = 0; i < GW_MAX_MATERIALS; i++) {
        made->flammability[i] = 1.0f;
        made->materials[i] = (gw_material_params)GW_MATERIAL_PARAMS_DEFAULT;
    }
    made->next_tidy = NEVER;
    if (!take_memory(made)) {
        gw_fire_system_destroy(made);
        return gw_fail_memory(error);
    }
    *system = made;
    return GW_OK;
}

void gw_fire_system_destroy(gw_fire_system *system)
{
    if (!system) {
        return;
    }
    const gw_allocator *allocator = &system->allocator;
    gw_pool_free(&system->pages, allocator);
    gw_pool_free(&system->fires, allocator);
    gw_events_free(&system->events, allocator);
    gw_search_free(&system->search, allocator);
    gw_patches_free(&system->ground, allocator);
    gw_release(allocator, system->gap_tree.nodes);
    gw_release(allocator, system->page_edits);
    gw_release(allocator, system->scorch_edits);
    gw_release(allocator, system->own_next);
    gw_release(allocator, system->own_grid);
    gw_release(allocator, system->clouds);
    gw_release(allocator, system->stalls);
    gw_release(allocator, system->target_moments);
    gw_release(allocator, system->target_marks);
    gw_release(allocator, system->entries);
    gw_release(allocator, system->grid);
    gw_release(allocator, system->scorches);
    gw_release(allocator, system->gaps);
    gw_release(allocator, system->planner);
    gw_release(allocator, system);
}

gw_result gw_fire_system_set_params(gw_fire_system *system, const gw_fire_system_params *params,
                                    gw_error *error)
{
    GW_REQUIRE(system);
    gw_fire_system_params whole;
    GW_TRY(gw_params_read(gw_fire_system_params_table(), params, &whole, error));
    int32_t left = system->allowance + (int32_t)whole.budget - (int32_t)system->params.budget;
    system->allowance = left > 0 ? left : 0;
    system->params = whole;
    return GW_OK;
}

gw_result gw_fire_system_get_params(const gw_fire_system *system, gw_fire_system_params *params,
                                    gw_error *error)
{
    GW_REQUIRE(system);
    return gw_params_write(gw_fire_system_params_table(), &system->params, params, error);
}

static gw_result check_material(const gw_fire_system *system, uint32_t material, gw_error *error)
{
    GW_REQUIRE(system);
    if (material >= GW_MAX_MATERIALS) {
        return gw_fail(error, GW_ERROR_INVALID, "material", "is %u, and must be below %u", material,
                       GW_MAX_MATERIALS);
    }
    return GW_OK;
}

gw_result gw_fire_set_flammability(gw_fire_system *system, uint32_t material, float flammability,
                                   gw_error *error)
{
    GW_TRY(check_material(system, material, error));
    GW_TRY(gw_check_range(flammability, 0.0f, GW_MAX_FIRE_FLAMMABILITY, "flammability", error));
    system->flammability[material] = flammability;
    gw_materials_changed(system);
    return GW_OK;
}

gw_result gw_fire_get_flammability(const gw_fire_system *system, uint32_t material,
                                   float *flammability, gw_error *error)
{
    GW_TRY(check_material(system, material, error));
    GW_REQUIRE(flammability);
    *flammability = system->flammability[material];
    return GW_OK;
}

gw_result gw_fire_set_material(gw_fire_system *system, uint32_t material,
                               const gw_material_params *params, gw_error *error)
{
    GW_TRY(check_material(system, material, error));
    gw_material_params whole;
    GW_TRY(gw_params_read(gw_material_params_table(), params, &whole, error));
    system->materials[material] = whole;
    gw_materials_changed(system);
    return GW_OK;
}

gw_result gw_fire_get_material(const gw_fire_system *system, uint32_t material,
                               gw_material_params *params, gw_error *error)
{
    GW_TRY(check_material(system, material, error));
    GW_REQUIRE(params);
    return gw_params_write(gw_material_params_table(), &system->materials[material], params, error);
}

void gw_fire_set_meadow(gw_fire_system *system, const gw_fire_meadow *meadow)
{
    system->meadow = *meadow;
}

void gw_fire_spare_from_trails(gw_fire_system *system, gw_target_filter *spares,
                               const void *context)
{
    system->spared_by_trails = spares;
    system->spared_context = context;
}

void gw_fire_set_other_forecast(gw_fire_system *system, gw_box_forecast *delay, const void *context)
{
    system->other_forecast = delay;
    system->other_context = context;
}

void gw_fire_set_gaps(gw_fire_system *system, const gw_fire_gap *gaps, uint32_t gap_count)
{
    system->gap_count = min_u(gap_count, system->space->config.max_holes);
    for (uint32_t i = 0; i < system->gap_count; i++) {
        system->gaps[i] = gaps[i];
    }
    gw_gaps_index(system);
}

gw_result gw_fire_add(gw_fire_system *system, const gw_fire_params *params, gw_fire_id *fire,
                      gw_error *error)
{
    const gw_config *config = &system->space->config;
    if (system->pages.count == system->pages.capacity) {
        return gw_fail(error, GW_ERROR_FULL, "max_flames", "is %u, and all are in use",
                       config->max_flames);
    }
    GW_TRY(gw_pool_add(&system->fires, params, fire, error));
    /* Not from the handle: which slots are free depends on the budget. */
    uint32_t seed = params->seed ? mix_bits(params->seed)
                                 : mix_seed(mix_bits(config->seed), system->fires_made);
    *fire_at(system, *fire) = (fire_record){.phase = FIRE_FLYING,
                                            .serial = system->fires_made++,
                                            .seed = seed,
                                            .first_tick = system->tick,
                                            .first_page = GW_NO_INDEX,
                                            .last_page = GW_NO_INDEX,
                                            .due = NEVER};
    return GW_OK;
}

/*
 * A height typed to three decimals may be a hair under the floor. With nothing at all beneath, and
 * no ceiling that could burn, the floor is the only thing that can have been meant.
 */
static bool is_just_under_the_world(const gw_query *surfaces, const gw_fire_params *params,
                                    gw_vec3 position, const gw_hit *nearest)
{
    gw_vec3 beneath = v3_sub(position, v3(0.0f, 2.0f * safe_margin(position), 0.0f));
    return nearest->distance < 0.001f && nearest->normal.y < -0.7f && params->max_slope < 135.0f &&
           !gw_query_ray_blocked(surfaces, beneath,
                                 v3(position.x, -2.0f * GW_MAX_COORDINATE, position.z));
}

gw_result gw_fire_ignite(gw_fire_system *system, const gw_fire_params *params,
                         const gw_fire_impact *impact, gw_fire_id *fire, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(impact);
    gw_fire_params whole;
    GW_TRY(gw_params_read(gw_fire_params_table(), params, &whole, error));
    GW_TRY(gw_check_vector(impact->position, "position", error));
    GW_TRY(gw_check_vector(impact->normal, "normal", error));
    GW_TRY(gw_check_vector(impact->direction, "direction", error));
    gw_hit nearest;
    const gw_query surfaces = gw_probe(system->space).query;
    if (!gw_query_nearest(&surfaces, impact->position, whole.search_radius, &nearest, NULL)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                       "has no surface within search_radius, which is %g m",
                       (double)whole.search_radius);
    }
    const gw_vec3 none = v3(0.0f, 0.0f, 0.0f);
    gw_vec3 normal = v3_unit_or(impact->normal, none);
    gw_vec3 side = v3_unit_or(normal, v3_unit_or(v3_neg(impact->direction), none));
    gw_vec3 start = impact->position;
    if (v3_length_sq(side) == 0.0f && is_just_under_the_world(&surfaces, &whole, start, &nearest)) {
        start = nearest.position;
    }
    if (!gw_clear_point(&surfaces, start, side, &start)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                       "is wedged between surfaces, with no room for a flame");
    }
    gw_fire_id id;
    GW_TRY(gw_fire_add(system, &whole, &id, error));
    fire_record *record = fire_at(system, id);
    record->start = start;
    record->hint = normal;
    record->velocity = v3_unit_or(impact->direction, none);
    gw_plan_enqueue(system, id);
    gw_plan(system);
    if (fire) {
        *fire = id;
    }
    return GW_OK;
}

gw_result gw_fire_put_out(gw_fire_system *system, gw_fire_id fire, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->fires, fire, "fire", error));
    gw_fire_stop_spreading(system, fire);
    /* Nothing more is lit in its name, so it ends. */
    fire_record *record = fire_at(system, fire);
    record->flags = (record->flags & ~(uint32_t)(FIRE_KINDLED | FIRE_TRAIL)) | FIRE_SPENT;
    for (uint32_t i = 0; i < system->stall_count; i++) {
        if (system->stalls[i].fire == fire) {
            system->stalls[i].fire = 0;
        }
    }
    for (const fire_page *page = page_or_end(system, fire_at(system, fire)->first_page); page;
         page = page_or_end(system, page->next)) {
        for (uint32_t lane = 0; lane < page->flame_count; lane++) {
            gw_quench(system, page, &page->flames[lane]);
        }
    }
    return GW_OK;
}

gw_result gw_fire_set_user_data(gw_fire_system *system, gw_fire_id fire, uint64_t user_data,
                                gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_set_user_data(&system->fires, fire, user_data, "fire", error);
}

gw_result gw_fire_get_user_data(const gw_fire_system *system, gw_fire_id fire, uint64_t *user_data,
                                gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_get_user_data(&system->fires, fire, user_data, "fire", error);
}

const gw_event *gw_fire_events(const gw_fire_system *system, uint32_t *count)
{
    return gw_events_view(system ? &system->events : NULL, count);
}
