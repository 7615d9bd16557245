/* Finding the boxes that a region meets: the cells that it covers, and then each one's tree. */
#include "space/broad_phase.h"

static u4 overlaps_along(f4 low, f4 high, float box_low, float box_high)
{
    return u4_and(f4_le(low, f4_splat(box_high)), f4_le(f4_splat(box_low), high));
}

/* Tries the three axes at right angles to both the motion and an edge of a box. It errs toward yes.
 */
static uint32_t lanes_on_the_way(const gw_swept_box *swept, v3x4 low, v3x4 high)
{
    gw_vec3 span = v3_max(swept->motion, v3_neg(swept->motion));
    float rounding = safe_margin(swept->center) + safe_margin(span);
    v3x4 half = v3x4_scale(v3x4_sub(high, low), f4_splat(0.5f));
    v3x4 apart = v3x4_cross(v3x4_splat(swept->motion),
                            v3x4_sub(v3x4_add(low, half), v3x4_splat(swept->center)));
    v3x4 h = v3x4_mad(v3x4_splat(v3_add(swept->half, v3(rounding, rounding, rounding))), half,
                      f4_splat(1.00001f));
    v3x4 m = v3x4_splat(span);
    return f4_lanes_le(f4_abs(apart.x), f4_mad(f4_mul(h.y, m.z), h.z, m.y)) &
           f4_lanes_le(f4_abs(apart.y), f4_mad(f4_mul(h.x, m.z), h.z, m.x)) &
           f4_lanes_le(f4_abs(apart.z), f4_mad(f4_mul(h.x, m.y), h.y, m.x));
}

GW_FORCE_INLINE uint32_t lanes_met(const broad_node *node, uint32_t used,
                                   const gw_swept_box *region)
{
    const gw_box *box = &region->bounds;
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < BROAD_LANES; first += 4) {
        v3x4 low = four_of(node->min, first);
        v3x4 high = four_of(node->max, first);
        u4 met = u4_and(u4_and(overlaps_along(low.x, high.x, box->min.x, box->max.x),
                               overlaps_along(low.y, high.y, box->min.y, box->max.y)),
                        overlaps_along(low.z, high.z, box->min.z, box->max.z));
        lanes |= u4_lanes(met) << first;
    }
    lanes &= used;
    gw_vec3 motion = region->motion;
    if (fabsf(motion.x) + fabsf(motion.y) + fabsf(motion.z) > 4.0f && lanes) {
        lanes &= lanes_on_the_way(region, four_of(node->min, 0), four_of(node->max, 0)) |
                 lanes_on_the_way(region, four_of(node->min, 4), four_of(node->max, 4)) << 4;
    }
    return lanes;
}

/* A bit for each column in which a box that meets these values of x may be filed. */
static uint64_t columns_between(const gw_broad_phase *tree, float low, float high)
{
    uint32_t first = broad_cell(low - tree->reach);
    uint32_t more = min_u(broad_cell(high + tree->reach) - first, tree->side - 1);
    uint64_t run = (2ull << more) - 1;
    first &= tree->side - 1;
    return run << first | run >> 1 >> (tree->side - 1 - first);
}

/* A long, slanting way crosses few of the cells under its bounds. */
static uint64_t columns_on_the_way(const gw_broad_phase *tree, const gw_swept_box *region,
                                   uint32_t row)
{
    float middle = ((float)row + 0.5f - BROAD_MIDDLE_CELL) * BROAD_CELL - region->center.z;
    float half = BROAD_CELL / 2 + tree->reach + region->half.z + BROAD_ROUNDING;
    float a = region->motion.x * clamp_f((middle - half) / region->motion.z, 0, 1);
    float b = region->motion.x * clamp_f((middle + half) / region->motion.z, 0, 1);
    return columns_between(tree, region->center.x + min_f(a, b) - region->half.x,
                           region->center.x + max_f(a, b) + region->half.x);
}

void gw_broad_walk_begin(gw_broad_walk *walk, const gw_broad_phase *tree,
                         const gw_swept_box *region)
{
    const gw_box *box = &region->bounds;
    walk->found = 0;
    if (!tree->unlisted) {
        for (uint32_t first = 0; first < BROAD_LISTED && tree->listed >> first;
             first += BROAD_LANES) {
            walk->found |= (uint64_t)lanes_met(&tree->list[first / BROAD_LANES],
                                               (uint32_t)(tree->listed >> first), region)
                           << first;
        }
        return;
    }
    walk->start = tree->roots[tree->side * tree->side];
    walk->depth = walk->rows_left = 0;
    walk->columns_left = 0;
    if (tree->reach > 0) {
        walk->row = broad_cell(box->min.z - tree->reach) - 1;
        uint32_t rows = broad_cell(box->max.z + tree->reach) - walk->row;
        walk->rows_left = min_u(rows, tree->side);
        walk->narrows = rows <= tree->side && fabsf(region->motion.z) > 2 * BROAD_CELL;
        walk->columns = columns_between(tree, box->min.x, box->max.x);
    }
}

/* 0 after the last. */
GW_FORCE_INLINE uint32_t next_root(gw_broad_walk *walk, const gw_broad_phase *tree,
                                   const gw_swept_box *region)
{
    uint32_t last = tree->side - 1;
    while (!walk->columns_left) {
        if (!walk->rows_left) {
            return 0;
        }
        walk->rows_left--;
        walk->columns_left = walk->columns & tree->rows[++walk->row & last];
        if (walk->narrows && walk->columns_left) {
            walk->columns_left &= columns_on_the_way(tree, region, walk->row);
        }
    }
    uint32_t column = take_first_bit(&walk->columns_left);
    return tree->roots[(walk->row & last) * tree->side + column];
}

/* A game's physics has mostly pushed them out of the cache, so the waits are made to overlap. */
GW_FORCE_INLINE void fetch_children(const gw_broad_phase *tree, const broad_node *node,
                                    uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        uint32_t child = node->children[first_lane(lanes)];
        if (node->level) {
            prefetch_all(&tree->nodes[child], sizeof *node);
        }
        for (uint32_t i = 0; !node->level && i < BROAD_WANTED && tree->wanted[i].items; i++) {
            size_t size = tree->wanted[i].item_size;
            prefetch_all(tree->wanted[i].items + child * size, size);
        }
    }
}

bool gw_broad_walk_trees(gw_broad_walk *walk, const gw_broad_phase *tree,
                         const gw_swept_box *region, uint32_t *slot)
{
    const uint32_t all_lanes = (1u << BROAD_LANES) - 1;
    uint32_t depth = walk->depth;
    uint32_t opened = walk->start;
    walk->start = 0;
    for (;;) {
        if (opened) {
            uint32_t lanes =
                lanes_met(&tree->nodes[opened], (1u << tree->nodes[opened].count) - 1, region);
            walk->pending[depth] = opened << BROAD_LANES | lanes;
            depth += lanes != 0;
            fetch_children(tree, &tree->nodes[opened], lanes);
        }
        if (!depth) {
            opened = next_root(walk, tree, region);
            if (opened) {
                continue;
            }
            walk->depth = 0;
            return false;
        }
        uint32_t top = walk->pending[depth - 1];
        const broad_node *node = &tree->nodes[top >> BROAD_LANES];
        opened = node->children[first_lane(top)];
        top &= top - 1;
        walk->pending[depth - 1] = top;
        depth -= !(top & all_lanes);
        if (!node->level) {
            walk->depth = depth;
            *slot = opened;
            return true;
        }
    }
}
