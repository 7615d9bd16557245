/* Targets, and a hashed grid over x and z that finds those near a place. */
#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/random.h"
#include "level/contents.h"

#include <string.h>

#define CELL_SIZE 4.0f

GW_DEFINE_PARAMS(gw_target_params, GW_TARGET_PARAMS)

/* Links are slots plus one, so that zeroed memory is an empty grid. */
typedef struct grid_link {
    uint32_t cell, previous, next;
} grid_link;

/* All of it follows from the targets; none is state. */
typedef struct gw_target_grid {
    uint32_t *buckets;
    grid_link *links; /* By slot. */
    uint32_t bucket_mask;
    float largest_radius;
} gw_target_grid;

bool gw_targets_init(gw_space *space)
{
    uint32_t capacity = space->config.max_targets;
    uint32_t buckets = 1;
    while (buckets < capacity) {
        buckets *= 2;
    }
    size_t size =
        sizeof(gw_target_grid) + buckets * sizeof(uint32_t) + capacity * sizeof(grid_link);
    space->grid = gw_allocate(&space->allocator, size, 1);
    if (!space->grid) {
        return false;
    }
    space->grid->buckets = (uint32_t *)(space->grid + 1);
    space->grid->links = (grid_link *)(space->grid->buckets + buckets);
    space->grid->bucket_mask = buckets - 1;
    return gw_pool_init(&space->targets, &space->allocator, capacity, sizeof(gw_target),
                        gw_target_params_table(), "max_targets");
}

/* From 0 to 50,000, so that two fit a word. */
static uint32_t grid_line(float coordinate)
{
    float inside = clamp_f(coordinate, -GW_MAX_COORDINATE, GW_MAX_COORDINATE);
    return (uint32_t)((inside + GW_MAX_COORDINATE) * (1.0f / CELL_SIZE));
}

static uint32_t cell_of(gw_vec3 position)
{
    return grid_line(position.x) << 16 | grid_line(position.z);
}

static uint32_t *bucket_of(const gw_target_grid *grid, uint32_t cell)
{
    return &grid->buckets[mix_bits(cell) & grid->bucket_mask];
}

static void link_target(gw_space *space, uint32_t slot)
{
    gw_target_grid *grid = space->grid;
    uint32_t cell = cell_of(((const gw_target *)pool_at(&space->targets, slot))->position);
    uint32_t *head = bucket_of(grid, cell);
    grid->links[slot] = (grid_link){cell, 0, *head};
    if (*head) {
        grid->links[*head - 1].previous = slot + 1;
    }
    *head = slot + 1;
    const gw_target_params *params = pool_params_at(&space->targets, slot);
    grid->largest_radius = max_f(grid->largest_radius, params->radius);
}

static void unlink_target(gw_target_grid *grid, uint32_t slot)
{
    grid_link link = grid->links[slot];
    *(link.previous ? &grid->links[link.previous - 1].next : bucket_of(grid, link.cell)) =
        link.next;
    if (link.next) {
        grid->links[link.next - 1].previous = link.previous;
    }
}

gw_result gw_target_add(gw_space *space, const gw_target_params *params, gw_vec3 position,
                        gw_target_id *target, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(target);
    gw_target_params whole;
    GW_TRY(gw_params_read(gw_target_params_table(), params, &whole, error));
    GW_TRY(gw_check_vector(position, "position", error));
    GW_TRY(gw_pool_add(&space->targets, &whole, target, error));
    ((gw_target *)pool_at(&space->targets, slot_of(*target)))->position = position;
    link_target(space, slot_of(*target));
    return GW_OK;
}

gw_result gw_target_remove(gw_space *space, gw_target_id target, gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_pool_check(&space->targets, target, "target", error));
    unlink_target(space->grid, slot_of(target));
    gw_pool_remove(&space->targets, target);
    return GW_OK;
}

gw_result gw_target_set_params(gw_space *space, gw_target_id target, const gw_target_params *params,
                               gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_pool_check(&space->targets, target, "target", error));
    gw_target_params *kept = pool_params_at(&space->targets, slot_of(target));
    GW_TRY(gw_params_read(gw_target_params_table(), params, kept, error));
    space->grid->largest_radius = max_f(space->grid->largest_radius, kept->radius);
    return GW_OK;
}

gw_result gw_target_get_params(const gw_space *space, gw_target_id target, gw_target_params *params,
                               gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_pool_check(&space->targets, target, "target", error));
    return gw_params_write(gw_target_params_table(),
                           pool_params_at(&space->targets, slot_of(target)), params, error);
}

gw_result gw_target_set_position(gw_space *space, gw_target_id target, gw_vec3 position,
                                 gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_pool_check(&space->targets, target, "target", error));
    GW_TRY(gw_check_vector(position, "position", error));
    uint32_t slot = slot_of(target);
    ((gw_target *)pool_at(&space->targets, slot))->position = position;
    if (cell_of(position) != space->grid->links[slot].cell) {
        unlink_target(space->grid, slot);
        link_target(space, slot);
    }
    return GW_OK;
}

gw_result gw_target_get_position(const gw_space *space, gw_target_id target, gw_vec3 *position,
                                 gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(position);
    GW_TRY(gw_pool_check(&space->targets, target, "target", error));
    *position = ((const gw_target *)pool_at(&space->targets, slot_of(target)))->position;
    return GW_OK;
}

static void visit_if_inside(const gw_space *space, uint32_t slot, gw_box box,
                            gw_target_visitor *visit, void *context)
{
    gw_vec3 position = ((const gw_target *)pool_at(&space->targets, slot))->position;
    const gw_target_params *params = pool_params_at(&space->targets, slot);
    if (box_overlaps(box, box_around(position, params->radius))) {
        visit(context, pool_id_at(&space->targets, slot), position, params);
    }
}

void gw_visit_targets(const gw_space *space, gw_box box, gw_target_visitor *visit, void *context)
{
    const gw_target_grid *grid = space->grid;
    gw_box centers = box_grow(box, grid->largest_radius + 0.1f);
    uint32_t x0 = grid_line(centers.min.x);
    uint32_t x1 = grid_line(centers.max.x);
    uint32_t z0 = grid_line(centers.min.z);
    uint32_t z1 = grid_line(centers.max.z);
    if ((x1 - x0 + 1) * (z1 - z0 + 1) >= space->targets.extent) {
        for (uint32_t slot = 0; slot < space->targets.extent; slot++) {
            if (pool_id_at(&space->targets, slot)) {
                visit_if_inside(space, slot, box, visit, context);
            }
        }
        return;
    }
    for (uint32_t x = x0; x <= x1; x++) {
        for (uint32_t z = z0; z <= z1; z++) {
            uint32_t cell = x << 16 | z;
            for (uint32_t at = *bucket_of(grid, cell); at; at = grid->links[at - 1].next) {
                if (grid->links[at - 1].cell == cell) {
                    visit_if_inside(space, at - 1, box, visit, context);
                }
            }
        }
    }
}

void gw_targets_load(gw_space *space, gw_reader *reader)
{
    memset(space->grid->buckets, 0, (space->grid->bucket_mask + 1) * sizeof(uint32_t));
    space->grid->largest_radius = 0;
    gw_pool_load(&space->targets, reader);
    for (uint32_t slot = 0; slot < space->targets.extent; slot++) {
        const gw_target *target = pool_at(&space->targets, slot);
        if (pool_id_at(&space->targets, slot) &&
            gw_read_check(reader, v3_within(target->position, GW_MAX_COORDINATE), "targets")) {
            link_target(space, slot);
        }
    }
}
