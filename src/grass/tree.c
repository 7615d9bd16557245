#include "grass/tree.h"

#include "base/random.h"

GW_FORCE_INLINE float along(const rooted_tuft *tuft, uint32_t axis)
{
    return axis == 0 ? tuft->root.x : axis == 1 ? tuft->root.y : tuft->root.z;
}

static uint32_t longest_axis(const rooted_tuft *tufts, uint32_t count)
{
    gw_box box = no_box();
    for (uint32_t i = 0; i < count; i++) {
        box = box_union(box, (gw_box){tufts[i].root, tufts[i].root});
    }
    gw_vec3 size = v3_sub(box.max, box.min);
    return size.x >= size.y && size.x >= size.z ? 0 : size.z >= size.y ? 2 : 1;
}

GW_FORCE_INLINE bool precedes(const rooted_tuft *a, const rooted_tuft *b, uint32_t axis,
                              bool breaks_ties)
{
    for (uint32_t tries = breaks_ties ? 2 : 0; tries && along(a, axis) == along(b, axis); tries--) {
        axis = (axis + 1) % 3;
    }
    return along(a, axis) < along(b, axis);
}

/* Hoare's selection: afterwards none before `split` lies further along `axis` than any after. */
static void partition_at(rooted_tuft *tufts, int32_t count, int32_t split, uint32_t axis,
                         bool breaks_ties)
{
    gw_random random = random_seeded((uint32_t)count);
    int32_t low = 0;
    int32_t high = count - 1;
    while (low < high) {
        int32_t pick = low + (int32_t)random_below(&random, (uint32_t)(high - low + 1));
        rooted_tuft pivot = tufts[pick];
        int32_t i = low;
        int32_t j = high;
        while (i <= j) {
            while (precedes(&tufts[i], &pivot, axis, breaks_ties)) {
                i++;
            }
            while (precedes(&pivot, &tufts[j], axis, breaks_ties)) {
                j--;
            }
            if (i <= j) {
                rooted_tuft held = tufts[i];
                tufts[i++] = tufts[j];
                tufts[j--] = held;
            }
        }
        low = j < split ? i : low;
        high = split < i ? j : high;
    }
}

void gw_order_by_place(rooted_tuft *tufts, uint32_t count, bool ignores_order)
{
    uint32_t half = BLOCK_TUFTS;
    while (2 * half < count) {
        half *= 2;
    }
    for (; half >= (ignores_order ? 1 : BLOCK_TUFTS); half /= 2) {
        for (uint32_t first = 0; first + half < count; first += 2 * half) {
            uint32_t run = min_u(2 * half, count - first);
            partition_at(tufts + first, (int32_t)run, (int32_t)half,
                         longest_axis(tufts + first, run), ignores_order);
        }
    }
}

uint32_t gw_tree_plan(gw_grass_layout *layout)
{
    uint32_t total = 0;
    uint32_t width = layout->chunk_count;
    layout->depth = 0;
    do {
        width = (width + 3) / 4;
        layout->level_start[layout->depth++] = total;
        total += width;
    } while (width > 1);
    return total;
}

/* Of a chunk at level 0, and above that of a node of the level below. */
static gw_box child_bounds(const gw_grass_layout *layout, uint32_t level, uint32_t child)
{
    if (level > 0) {
        uint32_t index = layout->level_start[level - 1] + child;
        return index < layout->level_start[level] ? node_bounds(&layout->nodes[index]) : no_box();
    }
    gw_box box = no_box();
    uint32_t end = chunk_end(layout, child);
    for (uint32_t i = child * GW_CHUNK_TUFTS; i < end; i++) {
        gw_vec3 root = root_at(layout, i);
        box = box_union(box, (gw_box){root, root});
    }
    return box;
}

void gw_tree_build(gw_grass_layout *layout)
{
    uint32_t width = layout->chunk_count;
    for (uint32_t level = 0; level < layout->depth; level++) {
        width = (width + 3) / 4;
        for (uint32_t child = 0; child < 4 * width; child++) {
            chunk_node *node = &layout->nodes[layout->level_start[level] + child / 4];
            gw_box box = child_bounds(layout, level, child);
            const float low[3] = {box.min.x, box.min.y, box.min.z};
            const float high[3] = {box.max.x, box.max.y, box.max.z};
            for (uint32_t axis = 0; axis < 3; axis++) {
                node->min[axis][child % 4] = low[axis];
                node->max[axis][child % 4] = high[axis];
            }
        }
    }
    layout->bounds = node_bounds(&layout->nodes[layout->level_start[layout->depth - 1]]);
}

static u4 none_greater(v3x4 a, v3x4 b)
{
    return u4_and(f4_le(a.x, b.x), u4_and(f4_le(a.y, b.y), f4_le(a.z, b.z)));
}

static const chunk_node *node_at(const chunk_walk *walk, uint32_t level, uint32_t index)
{
    return &walk->layout->nodes[walk->layout->level_start[level] + index];
}

GW_FORCE_INLINE uint32_t lanes_in_box(const chunk_walk *walk, const chunk_node *node)
{
    return u4_lanes(u4_and(none_greater(v3x4_load(node->min), v3x4_splat(walk->box.max)),
                           none_greater(v3x4_splat(walk->box.min), v3x4_load(node->max))));
}

static uint32_t lanes_met(const chunk_walk *walk, uint32_t level, uint32_t index)
{
    const chunk_node *node = node_at(walk, level, index);
    v3x4 min = v3x4_load(node->min);
    v3x4 max = v3x4_load(node->max);
    uint32_t met = lanes_in_box(walk, node);
    for (uint32_t i = 0; i < walk->side_count; i++) {
        gw_vec3 normal = walk->sides[i].normal;
        v3x4 deepest = {normal.x > 0 ? max.x : min.x, normal.y > 0 ? max.y : min.y,
                        normal.z > 0 ? max.z : min.z};
        f4 depth = v3x4_dot(deepest, v3x4_splat(normal));
        met &= u4_lanes(f4_le(f4_splat(-walk->sides[i].offset), depth));
    }
    return met;
}

/*
 * Finds all of a small box's chunks at once, a level of the tree at a time, which hardly branches.
 * False when they are too many to list.
 */
static bool list_chunks(chunk_walk *walk)
{
    uint32_t lists[2][MAX_LISTED_CHUNKS + 4];
    static const uint32_t root = 0;
    uint32_t count, levels = 1;
    const uint32_t *nodes = gw_grid_nodes(walk->layout, walk->box, &count);
    if (!nodes) {
        nodes = &root;
        count = 1;
        levels = walk->layout->depth;
    }
    for (uint32_t level = levels, turn = 0; level-- > 0; turn ^= 1) {
        uint32_t *children = level ? lists[turn] : walk->listed;
        uint32_t found = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (found > MAX_LISTED_CHUNKS) {
                return false;
            }
            uint32_t lanes = lanes_in_box(walk, node_at(walk, level, nodes[i]));
            u4_store(children + found,
                     u4_add(u4_splat(4 * nodes[i]), u4_load(lanes_in_order[lanes])));
            found += lanes_set(lanes);
        }
        count = found;
        nodes = children;
    }
    walk->listed_count = count;
    return true;
}

void gw_chunks_begin(chunk_walk *walk, const gw_grass_layout *layout, gw_box box,
                     const half_space *sides, uint32_t side_count)
{
    walk->layout = layout;
    walk->box = box;
    walk->sides = sides;
    walk->side_count = side_count;
    walk->level = layout->depth - 1;
    walk->node = 0;
    walk->listed_count = walk->given = 0;
    bool is_done = !box_overlaps(box, layout->bounds) || (!side_count && list_chunks(walk));
    walk->lanes[walk->level] = is_done ? 0 : lanes_met(walk, walk->level, 0);
}

bool gw_chunks_next(chunk_walk *walk, uint32_t *chunk)
{
    if (walk->given < walk->listed_count) {
        *chunk = walk->listed[walk->given++];
        return true;
    }
    for (;;) {
        uint32_t *lanes = &walk->lanes[walk->level];
        if (*lanes) {
            uint32_t child = 4 * walk->node + first_lane(*lanes);
            *lanes &= *lanes - 1;
            if (walk->level == 0) {
                *chunk = child;
                return true;
            }
            walk->level--;
            walk->node = child;
            walk->lanes[walk->level] = lanes_met(walk, walk->level, child);
        } else if (walk->level + 1 < walk->layout->depth) {
            walk->level++;
            walk->node /= 4;
        } else {
            return false;
        }
    }
}
