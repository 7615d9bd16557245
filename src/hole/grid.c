#include "hole/grid.h"

#include "base/memory.h"
#include "base/random.h"
#include "hole/system.h"

#define CELL 2.0f /* Metres. */

bool gw_body_grid_init(gw_body_grid *grid, const gw_allocator *allocator, uint32_t capacity)
{
    grid->bucket_count = 16;
    while (grid->bucket_count < capacity) {
        grid->bucket_count *= 2;
    }
    grid->entries = gw_allocate(allocator, capacity, sizeof *grid->entries);
    grid->heads = gw_allocate(allocator, grid->bucket_count + 1, sizeof *grid->heads);
    return grid->entries && grid->heads;
}

void gw_body_grid_free(gw_body_grid *grid, const gw_allocator *allocator)
{
    gw_release(allocator, grid->entries);
    gw_release(allocator, grid->heads);
}

static int32_t cell_of(float coordinate)
{
    return floor_to_int(coordinate / CELL);
}

static uint32_t bucket_of(const gw_body_grid *grid, int32_t x, int32_t z)
{
    return mix_bits((uint32_t)x * 0x9E3779B1u + (uint32_t)z) & (grid->bucket_count - 1);
}

void gw_body_grid_remove(gw_body_grid *grid, uint32_t slot)
{
    gw_body_grid_entry *entry = &grid->entries[slot];
    if (entry->previous) {
        grid->entries[entry->previous - 1].next = entry->next;
    } else if (entry->bucket) {
        grid->heads[entry->bucket - 1] = entry->next;
    }
    if (entry->next) {
        grid->entries[entry->next - 1].previous = entry->previous;
    }
    *entry = (gw_body_grid_entry){0};
}

void gw_body_grid_place(gw_body_grid *grid, uint32_t slot, gw_vec3 center, float reach)
{
    uint32_t bucket =
        reach > CELL ? grid->bucket_count : bucket_of(grid, cell_of(center.x), cell_of(center.z));
    gw_body_grid_remove(grid, slot);
    uint32_t head = grid->heads[bucket];
    grid->entries[slot] = (gw_body_grid_entry){head, 0, bucket + 1, center.x, center.z, reach};
    if (head) {
        grid->entries[head - 1].previous = slot + 1;
    }
    grid->heads[bucket] = slot + 1;
}

static void mark_bucket(const gw_body_grid *grid, uint32_t bucket, gw_vec3 center, float radius,
                        uint32_t *bits)
{
    for (uint32_t link = grid->heads[bucket]; link; link = grid->entries[link - 1].next) {
        const gw_body_grid_entry *entry = &grid->entries[link - 1];
        float apart = entry->reach + radius;
        if (v3_distance_sq(v3(entry->x, center.y, entry->z), center) <= apart * apart) {
            mark_slot(bits, link - 1);
        }
    }
}

void gw_body_grid_mark(const gw_body_grid *grid, gw_vec3 center, float radius, uint32_t *bits)
{
    gw_box box = box_around(center, radius + CELL + 0.1f);
    for (int32_t z = cell_of(box.min.z); z <= cell_of(box.max.z); z++) {
        for (int32_t x = cell_of(box.min.x); x <= cell_of(box.max.x); x++) {
            mark_bucket(grid, bucket_of(grid, x, z), center, radius, bits);
        }
    }
    mark_bucket(grid, grid->bucket_count, center, radius, bits);
}
