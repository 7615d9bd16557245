/* Top-down build by the surface area heuristic, over bins of triangle centres. */
#include "base/memory.h"
#include "level/bvh.h"

#include <float.h>

#define MAX_BINS 32u
/* From here down, ranges are cut in half whatever it costs, so the depth stays bounded. */
#define HALVING_DEPTH (BVH_MAX_DEPTH - 24)
#define BYTES_A_TRIANGLE 98u /* What the tree leaves of this goes to entrances. */
#define CACHE_LINE 64u
#define NODE_UNITS ((uint32_t)sizeof(bvh_node) / BVH_UNIT)
#define LEAF_UNITS ((uint32_t)sizeof(bvh_leaf) / BVH_UNIT)

typedef struct item {
    float min[4]; /* The fourth lane holds the triangle's index, as an exact float. */
    float max[4];
} item;

typedef struct box4 {
    f4 min, max;
} box4;

typedef struct range {
    box4 bounds;
    box4 centers; /* Of min + max, which is twice the centre. */
    uint32_t first, count;
} range;

typedef struct builder {
    const gw_allocator *allocator;
    item *items;
    bvh_node *nodes;
    uint32_t node_count, node_capacity;
    uint32_t leaf_count;
    uint8_t *leaf_sizes; /* By the position of a leaf's first item. */
} builder;

typedef struct binning {
    f4 origin, scale;
    uint32_t count;
} binning;

/* The bins below `bin` on `axis` go left. Bin 0 means that no cut was found. */
typedef struct cut {
    uint32_t axis, bin;
} cut;

static inline box4 empty_box(void)
{
    return (box4){f4_splat(BVH_FAR), f4_splat(-BVH_FAR)};
}

static inline box4 merged(box4 a, box4 b)
{
    return (box4){f4_min(a.min, b.min), f4_max(a.max, b.max)};
}

static inline box4 item_box(const item *at)
{
    return (box4){f4_load(at->min), f4_load(at->max)};
}

static inline void range_add(range *to, box4 box)
{
    f4 center = f4_add(box.min, box.max);
    to->bounds = merged(to->bounds, box);
    to->centers = merged(to->centers, (box4){center, center});
}

static range range_of(const builder *build, uint32_t first, uint32_t count)
{
    range all = {empty_box(), empty_box(), first, count};
    for (uint32_t i = first; i < first + count; i++) {
        range_add(&all, item_box(&build->items[i]));
    }
    return all;
}

/* Half the surface areas of three boxes, in lanes 0 to 2. */
static inline f4 half_areas(const box4 boxes[3])
{
    f4 size[4] = {f4_sub(boxes[0].max, boxes[0].min), f4_sub(boxes[1].max, boxes[1].min),
                  f4_sub(boxes[2].max, boxes[2].min), f4_splat(0.0f)};
    f4_transpose(size);
    return f4_mad(f4_mul(size[0], size[1]), size[2], f4_add(size[0], size[1]));
}

static float half_area(box4 box)
{
    float size[4];
    f4_store(size, f4_sub(box.max, box.min));
    return size[0] * size[1] + size[2] * (size[0] + size[1]);
}

static inline f4 leaves_for(u4 counts)
{
    return f4_from_int(u4_shift_right(u4_add(counts, u4_splat(3)), 2));
}

static binning binning_for(const range *all)
{
    uint32_t count = min_u(MAX_BINS, 4 + all->count / 12);
    f4 extent = f4_max(f4_sub(all->centers.max, all->centers.min), f4_splat(1e-20f));
    return (binning){all->centers.min, f4_div(f4_splat((float)count * 0.999f), extent), count};
}

static inline f4 bin_position(const binning *bins, box4 box)
{
    return f4_mul(f4_sub(f4_add(box.min, box.max), bins->origin), bins->scale);
}

static cut cheapest_cut(const builder *build, const range *all, const binning *bins)
{
    box4 boxes[MAX_BINS][3];
    uint32_t counts[MAX_BINS][4];
    for (uint32_t i = 0; i < bins->count; i++) {
        boxes[i][0] = boxes[i][1] = boxes[i][2] = empty_box();
        u4_store(counts[i], u4_splat(0));
    }
    for (uint32_t i = all->first; i < all->first + all->count; i++) {
        box4 box = item_box(&build->items[i]);
        uint32_t bin[4];
        u4_store(bin, f4_truncate(bin_position(bins, box)));
        for (uint32_t axis = 0; axis < 3; axis++) {
            boxes[bin[axis]][axis] = merged(boxes[bin[axis]][axis], box);
            counts[bin[axis]][axis]++;
        }
    }

    f4 right_cost[MAX_BINS];
    box4 side[3] = {empty_box(), empty_box(), empty_box()};
    u4 held = u4_splat(0);
    for (uint32_t i = bins->count; i-- > 1;) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            side[axis] = merged(side[axis], boxes[i][axis]);
        }
        held = u4_add(held, u4_load(counts[i]));
        right_cost[i] = f4_mul(half_areas(side), leaves_for(held));
    }

    f4 best_cost = f4_splat(FLT_MAX);
    f4 best_bin = f4_splat(0.0f);
    side[0] = side[1] = side[2] = empty_box();
    held = u4_splat(0);
    for (uint32_t i = 1; i < bins->count; i++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            side[axis] = merged(side[axis], boxes[i - 1][axis]);
        }
        held = u4_add(held, u4_load(counts[i - 1]));
        f4 cost = f4_mad(right_cost[i], half_areas(side), leaves_for(held));
        u4 one_sided = u4_or(u4_eq(held, u4_splat(0)), u4_eq(held, u4_splat(all->count)));
        u4 better = u4_and_not(f4_lt(cost, best_cost), one_sided);
        best_cost = f4_select(better, cost, best_cost);
        best_bin = f4_select(better, f4_splat((float)i), best_bin);
    }

    float cost[4];
    uint32_t bin[4];
    f4_store(cost, best_cost);
    u4_store(bin, f4_truncate(best_bin));
    uint32_t axis = cost[1] < cost[0] ? 1 : 0;
    axis = cost[2] < cost[axis] ? 2 : axis;
    return (cut){axis, bin[axis]};
}

/* Moves the items left of the cut to the front, with no branch on their side. Returns how many. */
static uint32_t partition(builder *build, const range *all, const binning *bins, cut at)
{
    item *items = &build->items[all->first];
    f4 limit = f4_splat((float)at.bin);
    uint32_t left = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        item moved = items[i];
        uint32_t goes_left = u4_lanes(f4_lt(bin_position(bins, item_box(&moved)), limit));
        items[i] = items[left];
        items[left] = moved;
        left += goes_left >> at.axis & 1u;
    }
    return left;
}

static void split(builder *build, range all, bool halve, range *left, range *right)
{
    binning bins = binning_for(&all);
    cut at = halve ? (cut){0, 0} : cheapest_cut(build, &all, &bins);
    uint32_t count = at.bin ? partition(build, &all, &bins, at) : (all.count + 7) / 8 * 4;
    *left = range_of(build, all.first, count);
    *right = range_of(build, all.first + count, all.count - count);
}

/* Splits the largest child that is too big for a leaf, until the node is full. */
static uint32_t choose_children(builder *build, range all, uint32_t depth,
                                range children[BVH_WIDTH])
{
    children[0] = all;
    for (uint32_t count = 1; count < BVH_WIDTH; count++) {
        uint32_t widest = count;
        float widest_area = -1.0f;
        for (uint32_t i = 0; i < count; i++) {
            float area = children[i].count > 4 ? half_area(children[i].bounds) : -1.0f;
            if (area > widest_area) {
                widest = i;
                widest_area = area;
            }
        }
        if (widest == count) {
            return count;
        }
        split(build, children[widest], depth >= HALVING_DEPTH, &children[widest], &children[count]);
    }
    return BVH_WIDTH;
}

static bool reserve_nodes(builder *build, uint32_t more)
{
    if (build->node_count + more <= build->node_capacity) {
        return true;
    }
    uint32_t capacity = build->node_count * 2 + more;
    bvh_node *nodes =
        gw_reallocate(build->allocator, build->nodes, build->node_count, capacity, sizeof *nodes);
    if (!nodes) {
        return false;
    }
    build->nodes = nodes;
    build->node_capacity = capacity;
    return true;
}

static void set_child_box(bvh_node *node, uint32_t lane, box4 box)
{
    float min[4];
    float max[4];
    f4_store(min, box.min);
    f4_store(max, box.max);
    for (uint32_t axis = 0; axis < 3; axis++) {
        node->planes[axis][0][lane] = min[axis];
        node->planes[axis][1][lane] = max[axis];
    }
}

/* Appends the node for `all`, then its subtrees. A leaf child is left as its first item. */
static bool build_node(builder *build, range all, uint32_t depth)
{
    if (!reserve_nodes(build, 1)) {
        return false;
    }
    uint32_t index = build->node_count++;
    range children[BVH_WIDTH];
    uint32_t count = all.count ? choose_children(build, all, depth, children) : 0;
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        bvh_node *node = &build->nodes[index];
        set_child_box(node, lane, lane < count ? children[lane].bounds : empty_box());
        if (lane >= count) {
            continue;
        }
        if (children[lane].count <= 4) {
            node->children[lane] = BVH_LEAF | children[lane].first;
            build->leaf_sizes[children[lane].first] = (uint8_t)children[lane].count;
            build->leaf_count++;
        } else {
            node->children[lane] = build->node_count;
            if (!build_node(build, children[lane], depth + 1)) {
                return false;
            }
        }
    }
    return true;
}

static void fill_leaf(gw_level *level, const builder *build, const triangle_source *source,
                      uint32_t offset, uint32_t first)
{
    bvh_leaf *leaf = (bvh_leaf *)(level->tree + (size_t)offset * BVH_UNIT);
    for (uint32_t lane = 4; lane-- > 0;) {
        uint32_t at = first + (lane < build->leaf_sizes[first] ? lane : 0);
        uint32_t triangle = (uint32_t)build->items[at].min[3];
        leaf->indices[lane] = triangle;
        level->places[triangle] = offset + lane;
        for (uint32_t corner = 0; corner < 3; corner++) {
            gw_vec3 position = source_corner(source, triangle, corner);
            leaf->corners[corner][0][lane] = position.x;
            leaf->corners[corner][1][lane] = position.y;
            leaf->corners[corner][2][lane] = position.z;
        }
    }
}

/* Turns the nodes' indices into offsets, and lays each leaf out as its parent is met. */
static void lay_out(gw_level *level, const builder *build, const triangle_source *source,
                    uint32_t node_count)
{
    uint32_t next_leaf = node_count * NODE_UNITS;
    bvh_node *nodes = memcpy(level->tree, build->nodes, node_count * sizeof(bvh_node));
    for (uint32_t i = 0; i < node_count * BVH_WIDTH; i++) {
        uint32_t *child = &nodes[i / BVH_WIDTH].children[i % BVH_WIDTH];
        if (!(*child & BVH_LEAF)) {
            *child *= NODE_UNITS;
        } else if (i / BVH_WIDTH < build->node_count) {
            fill_leaf(level, build, source, next_leaf, *child & ~BVH_LEAF);
            *child = BVH_LEAF | next_leaf;
            next_leaf += LEAF_UNITS;
        } else {
            /* An entrance's leaf, which is laid out already. */
            *child = BVH_LEAF | level->places[(uint32_t)build->items[*child & ~BVH_LEAF].min[3]];
        }
    }
}

static uint32_t entrances_that_fit(const gw_level *level, const builder *build, uint32_t cell_count)
{
    uint64_t used = level->info.memory + build->node_count * sizeof(bvh_node) +
                    build->leaf_count * sizeof(bvh_leaf) + cell_count * sizeof(uint32_t);
    uint64_t allowed = (uint64_t)level->info.triangle_count * BYTES_A_TRIANGLE;
    return 1 + (allowed > used ? (uint32_t)((allowed - used) / sizeof(bvh_node)) : 0);
}

static bool finish(gw_level *level, builder *build, const triangle_source *source)
{
    uint32_t cell_count = gw_bvh_plan_entrances(level);
    uint32_t entrance_limit = entrances_that_fit(level, build, cell_count);
    level->grid.entrances = gw_allocate(build->allocator, cell_count, sizeof(uint32_t));
    if (!level->grid.entrances || !reserve_nodes(build, entrance_limit)) {
        return false;
    }
    uint32_t node_count = gw_bvh_add_entrances(&level->grid, cell_count, build->nodes,
                                               build->node_count, entrance_limit);
    for (uint32_t i = 0; i < cell_count; i++) {
        level->grid.entrances[i] *= NODE_UNITS;
    }
    /* One spare line to align by, and three for what is prefetched past the end. */
    size_t size =
        node_count * sizeof(bvh_node) + build->leaf_count * sizeof(bvh_leaf) + 4 * CACHE_LINE;
    char *memory = gw_allocate(build->allocator, size, 1);
    if (!memory) {
        return false;
    }
    level->tree_memory = memory;
    level->tree = memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    level->info.memory += size + cell_count * sizeof(uint32_t);
    lay_out(level, build, source, node_count);
    return true;
}

/* A ray test's rounding grows with the triangle's size, so its box is padded by as much. */
static item item_of(const triangle_source *source, uint32_t triangle)
{
    gw_vec3 a = source_corner(source, triangle, 0);
    gw_vec3 b = source_corner(source, triangle, 1);
    gw_vec3 c = source_corner(source, triangle, 2);
    gw_box box = {v3_min(a, v3_min(b, c)), v3_max(a, v3_max(b, c))};
    box = box_grow(box, v3_largest_abs(v3_sub(box.max, box.min)) * (1.0f / 1048576.0f));
    return (item){{box.min.x, box.min.y, box.min.z, (float)triangle},
                  {box.max.x, box.max.y, box.max.z, 0.0f}};
}

bool gw_bvh_build(gw_level *level, const triangle_source *source)
{
    uint32_t count = level->info.triangle_count - level->info.degenerate_count;
    builder build = {.allocator = &level->allocator, .node_capacity = count / 5 + 2};
    build.items = gw_allocate(build.allocator, count, sizeof(item) + 1);
    build.nodes = gw_allocate(build.allocator, build.node_capacity, sizeof(bvh_node));
    bool built = build.items && build.nodes;
    if (built) {
        build.leaf_sizes = (uint8_t *)(build.items + count);
        for (uint32_t i = 0, kept = 0; i < level->info.triangle_count; i++) {
            if (level->places[i] != GW_NO_INDEX) {
                build.items[kept++] = item_of(source, i);
            }
        }
        built = build_node(&build, range_of(&build, 0, count), 0) && finish(level, &build, source);
    }
    gw_release(build.allocator, build.items);
    gw_release(build.allocator, build.nodes);
    return built;
}
