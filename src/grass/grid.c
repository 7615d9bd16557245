/* A walker's search would spend most of its time on the way down the tree. This skips that. */
#include "grass/tree.h"

/* In metres: half the side of the largest box that is served, which is a walker's or a flame's. */
#define REACH 0.8f
#define SMALLEST_CELL 0.25f
/* What the grid may take, for each of the tree's lowest nodes. */
#define CELLS_A_NODE 3u
#define ENTRIES_A_NODE 18u

typedef struct cell_range {
    uint32_t x[2], z[2]; /* The first and the last. */
} cell_range;

static uint32_t lowest_nodes(const gw_grass_layout *layout)
{
    return (layout->chunk_count + 3) / 4;
}

uint32_t gw_grid_words(const gw_grass_layout *layout)
{
    return lowest_nodes(layout) * (CELLS_A_NODE + ENTRIES_A_NODE) + 2;
}

static uint32_t cell_at(float offset, float cells_a_metre, uint32_t count)
{
    return (uint32_t)(int32_t)clamp_f(offset * cells_a_metre, 0, (float)(count - 1));
}

static cell_range cells_under(const gw_grass_layout *layout, gw_box box)
{
    const chunk_grid *grid = &layout->grid;
    gw_vec3 low = v3_sub(box.min, layout->bounds.min);
    gw_vec3 high = v3_sub(box.max, layout->bounds.min);
    return (cell_range){{cell_at(low.x, grid->cells_a_metre, grid->columns),
                         cell_at(high.x, grid->cells_a_metre, grid->columns)},
                        {cell_at(low.z, grid->cells_a_metre, grid->rows),
                         cell_at(high.z, grid->cells_a_metre, grid->rows)}};
}

static cell_range cells_near(const gw_grass_layout *layout, uint32_t node)
{
    gw_box bounds = node_bounds(&layout->nodes[node]);
    return cells_under(layout, box_grow(bounds, REACH + 2 * safe_margin(bounds.max)));
}

static bool try_cell_size(gw_grass_layout *layout, float size)
{
    gw_vec3 extent = v3_sub(layout->bounds.max, layout->bounds.min);
    float columns = floorf(extent.x / size) + 1;
    float rows = floorf(extent.z / size) + 1;
    if (columns * rows > (float)(lowest_nodes(layout) * CELLS_A_NODE)) {
        return false;
    }
    layout->grid =
        (chunk_grid){1 / size, (uint32_t)columns, (uint32_t)rows, layout->grid.ends, NULL};
    uint64_t entries = 0;
    for (uint32_t node = 0; node < lowest_nodes(layout); node++) {
        cell_range cells = cells_near(layout, node);
        entries += (uint64_t)(cells.x[1] - cells.x[0] + 1) * (cells.z[1] - cells.z[0] + 1);
    }
    return entries <= (uint64_t)lowest_nodes(layout) * ENTRIES_A_NODE;
}

/* Adds one to the count of each cell for each node near it. With `nodes`, it lists them there too.
 */
static void deal_nodes(const gw_grass_layout *layout, uint32_t *counts, uint32_t *nodes)
{
    for (uint32_t node = 0; node < lowest_nodes(layout); node++) {
        cell_range cells = cells_near(layout, node);
        for (uint32_t z = cells.z[0]; z <= cells.z[1]; z++) {
            for (uint32_t x = cells.x[0]; x <= cells.x[1]; x++) {
                uint32_t place = counts[z * layout->grid.columns + x]++;
                if (nodes) {
                    nodes[place] = node;
                }
            }
        }
    }
}

void gw_grid_build(gw_grass_layout *layout)
{
    chunk_grid *grid = &layout->grid;
    float size = SMALLEST_CELL;
    while (!try_cell_size(layout, size)) {
        size *= 1.25f;
    }
    uint32_t cells = grid->columns * grid->rows;
    grid->nodes = grid->ends + cells + 2;
    deal_nodes(layout, grid->ends + 2, NULL);
    for (uint32_t i = 2; i < cells + 2; i++) {
        grid->ends[i] += grid->ends[i - 1];
    }
    deal_nodes(layout, grid->ends + 1, grid->nodes);
}

const uint32_t *gw_grid_nodes(const gw_grass_layout *layout, gw_box box, uint32_t *count)
{
    const chunk_grid *grid = &layout->grid;
    if (!(box.max.x - box.min.x <= 2 * REACH && box.max.z - box.min.z <= 2 * REACH)) {
        return NULL;
    }
    gw_vec3 middle = v3_lerp(box.min, box.max, 0.5f);
    cell_range cells = cells_under(layout, (gw_box){middle, middle});
    const uint32_t *run = &grid->ends[cells.z[0] * grid->columns + cells.x[0]];
    *count = run[1] - run[0];
    return *count <= MAX_LISTED_CHUNKS ? grid->nodes + run[0] : NULL;
}
