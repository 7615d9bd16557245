/*
 * Entrances: a coarse grid that lets a small query skip the top of the tree. Each cell names a node
 * whose children are the smallest subtrees that hold everything near that cell.
 */
#include "level/bvh.h"

#define MIN_CELL_SIZE 3.0f
#define REACH 1.0625f /* How far outside its cell a query may reach: a 2 m ray from its middle. */
#define TRIANGLES_A_CELL 2u

/* Children of the tree's nodes, each as its parent's index * BVH_WIDTH + its lane. */
typedef struct subtrees {
    uint32_t at[BVH_WIDTH];
    uint32_t count;
} subtrees;

static uint32_t overlapping(const bvh_node *node, gw_box box)
{
    const float min[3] = {box.min.x, box.min.y, box.min.z};
    const float max[3] = {box.max.x, box.max.y, box.max.z};
    uint32_t lanes = ~0u;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t on_axis = 0;
        for (uint32_t first = 0; first < BVH_WIDTH; first += 4) {
            on_axis |= (f4_lanes_le(f4_load(node->planes[axis][0] + first), f4_splat(max[axis])) &
                        f4_lanes_le(f4_splat(min[axis]), f4_load(node->planes[axis][1] + first)))
                       << first;
        }
        lanes &= on_axis;
    }
    return lanes;
}

/* Adds the children of `node` that overlap `box`, if they all fit. */
static bool add_children(subtrees *found, const bvh_node *tree, uint32_t node, gw_box box)
{
    for (uint32_t lanes = overlapping(&tree[node], box); lanes; lanes &= lanes - 1) {
        if (found->count == BVH_WIDTH) {
            return false;
        }
        found->at[found->count++] = node * BVH_WIDTH + first_lane(lanes);
    }
    return true;
}

/* Replaces subtrees with their overlapping children for as long as one node holds them. */
static subtrees subtrees_in(const bvh_node *tree, gw_box box)
{
    subtrees found = {0};
    add_children(&found, tree, 0, box);
    for (uint32_t i = 0; i < found.count;) {
        uint32_t child = tree[found.at[i] / BVH_WIDTH].children[found.at[i] % BVH_WIDTH];
        subtrees opened = found;
        opened.at[i] = opened.at[--opened.count];
        if (!(child & BVH_LEAF) && add_children(&opened, tree, child, box)) {
            i = opened.count < found.count ? 0 : i;
            found = opened;
        } else {
            i++;
        }
    }
    return found;
}

static void fill_entrance(bvh_node *tree, uint32_t index, const subtrees *found)
{
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        bool used = lane < found->count;
        const bvh_node *parent = &tree[used ? found->at[lane] / BVH_WIDTH : 0];
        uint32_t from = used ? found->at[lane] % BVH_WIDTH : 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            tree[index].planes[axis][0][lane] = used ? parent->planes[axis][0][from] : BVH_FAR;
            tree[index].planes[axis][1][lane] = used ? parent->planes[axis][1][from] : -BVH_FAR;
        }
        tree[index].children[lane] = parent->children[from];
    }
}

uint32_t gw_bvh_plan_entrances(gw_level *level)
{
    gw_box bounds = box_grow(level->info.bounds, REACH);
    gw_vec3 size = v3_sub(bounds.max, bounds.min);
    for (float cell_size = MIN_CELL_SIZE;; cell_size *= 1.125f) {
        gw_vec3 cells = v3_add(v3_scale(size, 1 / cell_size), v3(1, 1, 1));
        cells = v3(floorf(cells.x), floorf(cells.y), floorf(cells.z));
        uint32_t limit = level->info.triangle_count / TRIANGLES_A_CELL + 1;
        if (cells.x * cells.y * cells.z <= (float)limit) {
            level->grid =
                (bvh_grid){.origin = {bounds.min.x, bounds.min.y, bounds.min.z},
                           .last = {cells.x - 1, cells.y - 1, cells.z - 1},
                           .strides = {1, (uint32_t)cells.x, (uint32_t)(cells.x * cells.y)},
                           .cells_a_metre = 1 / cell_size,
                           .reach = REACH * cell_size / MIN_CELL_SIZE};
            return (uint32_t)cells.x * (uint32_t)cells.y * (uint32_t)cells.z;
        }
    }
}

/* With room for rounding, in the cell that a query is given and in its own padding. */
static gw_box cell_reach(const bvh_grid *grid, uint32_t cell)
{
    uint32_t y = cell % grid->strides[2] / grid->strides[1];
    uint32_t z = cell / grid->strides[2];
    gw_vec3 middle = v3((float)(cell % grid->strides[1]) + 0.5f, (float)y + 0.5f, (float)z + 0.5f);
    float size = 1 / grid->cells_a_metre;
    gw_vec3 origin = v3(grid->origin[0], grid->origin[1], grid->origin[2]);
    gw_vec3 center = v3_mad(origin, middle, size);
    float rounding = 2 * (safe_margin(center) + safe_margin(origin)) + size / 1024;
    return box_around(center, size / 2 + grid->reach + rounding);
}

uint32_t gw_bvh_add_entrances(const bvh_grid *grid, uint32_t cell_count, bvh_node *tree,
                              uint32_t node_count, uint32_t limit)
{
    uint32_t nothing = node_count++;
    fill_entrance(tree, nothing, &(subtrees){0});
    subtrees previous = {0};
    uint32_t previous_node = nothing;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        subtrees found = subtrees_in(tree, cell_reach(grid, cell));
        if (found.count == 0) {
            grid->entrances[cell] = nothing;
            continue;
        }
        if (found.count != previous.count ||
            memcmp(found.at, previous.at, found.count * sizeof *found.at) != 0) {
            previous = found;
            previous_node = node_count < nothing + limit ? node_count++ : 0;
            if (previous_node) {
                fill_entrance(tree, previous_node, &found);
            }
        }
        grid->entrances[cell] = previous_node;
    }
    return node_count;
}
