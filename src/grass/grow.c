/* The public calls that scatter grass: as a field at once, or as a layout to add later. */
#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/random.h"
#include "grass/scatter.h"

static gw_result read_ground(scatter_plan *plan, const gw_box *box, const uint8_t *materials,
                             uint32_t material_count, const uint8_t *mask, uint32_t mask_count,
                             uint32_t mask_width, gw_error *error)
{
    GW_TRY(gw_check_box(box, "box", error));
    plan->box = *box;
    plan->has_bare = material_count != 0;
    memset(plan->is_bare, plan->has_bare, sizeof plan->is_bare);
    for (uint32_t i = 0; i < material_count; i++) {
        GW_REQUIRE(materials);
        plan->is_bare[materials[i]] = false;
    }
    return gw_mask_read(mask, mask_count, mask_width, *box, &plan->mask, error);
}

gw_result gw_grass_scatter_masked(gw_grass_system *system, const gw_grass_params *params,
                                  const gw_box *box, const uint8_t *materials,
                                  uint32_t material_count, const uint8_t *mask, uint32_t mask_count,
                                  uint32_t mask_width, gw_field_id *field, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(field);
    const gw_space *space = system->space;
    scatter_plan plan = {.space = space,
                         .allocator = &space->allocator,
                         .follows_version1 = !space->pools[GW_THING_TILE].count};
    GW_TRY(gw_field_prepare(system, params, &plan.params, &plan.seed, error));
    GW_TRY(read_ground(&plan, box, materials, material_count, mask, mask_count, mask_width, error));
    gw_grass_layout *layout;
    GW_TRY(gw_scatter(&plan, &layout, error));
    return gw_field_add_owned(system, layout, field, error);
}

gw_result gw_grass_scatter(gw_grass_system *system, const gw_grass_params *params,
                           const gw_box *box, gw_field_id *field, gw_error *error)
{
    return gw_grass_scatter_masked(system, params, box, NULL, 0, NULL, 0, 0, field, error);
}

/* With no seed of its own, a layout has the tufts that a system's first field would. */
static gw_result make_layout(scatter_plan *plan, const gw_grass_params *params,
                             const gw_allocator *allocator, gw_grass_layout **layout,
                             gw_error *error)
{
    GW_REQUIRE(layout);
    gw_allocator own;
    GW_TRY(gw_allocator_read(allocator, &own, error));
    GW_TRY(gw_params_read(gw_grass_params_table(), params, &plan->params, error));
    scatter_plan whole = *plan;
    whole.allocator = &own;
    whole.seed = plan->params.seed ? plan->params.seed : mix_seed(plan->space->config.seed, 0);
    return gw_scatter(&whole, layout, error);
}

gw_result gw_grass_layout_create(const gw_space *ground, const gw_grass_params *params,
                                 const gw_box *box, const gw_box *tile, const uint8_t *materials,
                                 uint32_t material_count, const uint8_t *mask, uint32_t mask_count,
                                 uint32_t mask_width, const gw_allocator *allocator,
                                 gw_grass_layout **layout, gw_error *error)
{
    GW_REQUIRE(ground);
    if (tile) {
        GW_TRY(gw_check_box(tile, "tile", error));
    }
    scatter_plan plan = {.space = ground, .tile = tile};
    GW_TRY(read_ground(&plan, box, materials, material_count, mask, mask_count, mask_width, error));
    return make_layout(&plan, params, allocator, layout, error);
}

gw_result gw_grass_layout_create_for_part(const gw_level *shape, const gw_grass_params *params,
                                          const gw_box *box, const uint8_t *materials,
                                          uint32_t material_count, const uint8_t *mask,
                                          uint32_t mask_count, uint32_t mask_width,
                                          const gw_allocator *allocator, gw_grass_layout **layout,
                                          gw_error *error)
{
    GW_REQUIRE(shape);
    gw_level_info info;
    GW_TRY(gw_level_get_info(shape, &info, error));
    scatter_plan plan = {.kind = LAYOUT_FOR_PART};
    GW_TRY(read_ground(&plan, box ? box : &info.bounds, materials, material_count, mask, mask_count,
                       mask_width, error));
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_parts = config.max_targets = config.max_tiles = config.max_bodies = 1;
    gw_space *alone;
    GW_TRY(gw_space_create(shape, &config, allocator, &alone, error));
    plan.space = alone;
    gw_result result = make_layout(&plan, params, allocator, layout, error);
    gw_space_destroy(alone);
    return result;
}
