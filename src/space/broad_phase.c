/*
 * An R-tree (Guttman, 1984) whose nodes hold eight boxes by component, so that a walk tests them
 * all with no branch. A new box goes down the lanes that it enlarges least. A full node splits, and
 * one that falls under three children gives them up to be placed again.
 */
#include "space/broad_phase.h"

#include "base/vec4.h"

#define FEWEST_CHILDREN 3u

typedef struct entry {
    gw_box box;
    uint32_t child;
} entry;

static size_t most_nodes(uint32_t capacity)
{
    return capacity / (FEWEST_CHILDREN - 1) + 3;
}

size_t gw_broad_phase_bytes(uint32_t capacity)
{
    return most_nodes(capacity) * sizeof(broad_node) +
           capacity * (sizeof(uint32_t) + sizeof(gw_box));
}

gw_broad_phase gw_broad_phase_in(void *memory, uint32_t capacity)
{
    broad_node *nodes = memory;
    if (!nodes) {
        return (gw_broad_phase){0};
    }
    uint32_t *places = (uint32_t *)(nodes + most_nodes(capacity));
    return (gw_broad_phase){
        .nodes = nodes, .places = places, .boxes = (gw_box *)(places + capacity)};
}

static float girth(gw_box box)
{
    gw_vec3 size = v3_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

static gw_box box_in(const broad_node *node, uint32_t lane)
{
    return (gw_box){{node->min[0][lane], node->min[1][lane], node->min[2][lane]},
                    {node->max[0][lane], node->max[1][lane], node->max[2][lane]}};
}

static gw_box box_at(const gw_broad_phase *tree, uint32_t place)
{
    return box_in(&tree->nodes[place / BROAD_LANES], place % BROAD_LANES);
}

static void set_box(gw_broad_phase *tree, uint32_t place, gw_box box)
{
    broad_node *node = &tree->nodes[place / BROAD_LANES];
    uint32_t lane = place % BROAD_LANES;
    node->min[0][lane] = box.min.x;
    node->min[1][lane] = box.min.y;
    node->min[2][lane] = box.min.z;
    node->max[0][lane] = box.max.x;
    node->max[1][lane] = box.max.y;
    node->max[2][lane] = box.max.z;
}

static entry entry_in(const broad_node *node, uint32_t lane)
{
    return (entry){box_in(node, lane), node->children[lane]};
}

static void set_entry(gw_broad_phase *tree, uint32_t place, entry given)
{
    broad_node *node = &tree->nodes[place / BROAD_LANES];
    set_box(tree, place, given.box);
    node->children[place % BROAD_LANES] = given.child;
    *(node->level ? &tree->nodes[given.child].place : &tree->places[given.child]) = place;
}

static void append(gw_broad_phase *tree, uint32_t index, entry given)
{
    set_entry(tree, index * BROAD_LANES + tree->nodes[index].count++, given);
}

static gw_box bounds_of(const broad_node *node)
{
    gw_box bounds = box_in(node, 0);
    for (uint32_t lane = 1; lane < node->count; lane++) {
        bounds = box_union(bounds, box_in(node, lane));
    }
    return bounds;
}

static uint32_t take_node(gw_broad_phase *tree, uint32_t level)
{
    uint32_t index = tree->first_free ? tree->first_free : ++tree->nodes_used;
    broad_node *node = &tree->nodes[index];
    tree->first_free = node->place;
    node->count = node->place = 0;
    node->level = level;
    return index;
}

static void free_node(gw_broad_phase *tree, uint32_t index)
{
    tree->nodes[index].count = 0;
    tree->nodes[index].place = tree->first_free;
    tree->first_free = index;
}

static float twice_the_middle(const entry *of, uint32_t axis)
{
    gw_vec3 sum = v3_add(of->box.min, of->box.max);
    return axis == 0 ? sum.x : axis == 1 ? sum.y : sum.z;
}

static void sort_along(entry all[BROAD_LANES + 1], uint32_t axis)
{
    for (uint32_t i = 1; i <= BROAD_LANES; i++) {
        entry moved = all[i];
        uint32_t at = i;
        for (; at && twice_the_middle(&all[at - 1], axis) > twice_the_middle(&moved, axis); at--) {
            all[at] = all[at - 1];
        }
        all[at] = moved;
    }
}

/* Orders the entries for the cut that leaves the smallest boxes, and returns how many go first. */
static uint32_t choose_cut(entry all[BROAD_LANES + 1])
{
    float least = INFINITY;
    uint32_t best_axis = 0;
    uint32_t best_cut = FEWEST_CHILDREN;
    for (uint32_t axis = 0; axis < 3; axis++) {
        sort_along(all, axis);
        for (uint32_t cut = FEWEST_CHILDREN; cut + FEWEST_CHILDREN <= BROAD_LANES + 1; cut++) {
            gw_box halves[2] = {all[0].box, all[cut].box};
            for (uint32_t i = 1; i <= BROAD_LANES; i++) {
                halves[i >= cut] = box_union(halves[i >= cut], all[i].box);
            }
            float cost = girth(halves[0]) * girth(halves[0]) + girth(halves[1]) * girth(halves[1]);
            if (cost < least) {
                least = cost;
                best_axis = axis;
                best_cut = cut;
            }
        }
    }
    sort_along(all, best_axis);
    return best_cut;
}

/* Shares a full node's entries and one more with a new node, and returns the entry for that. */
static entry split(gw_broad_phase *tree, uint32_t index, entry extra)
{
    broad_node *node = &tree->nodes[index];
    entry all[BROAD_LANES + 1];
    for (uint32_t lane = 0; lane < BROAD_LANES; lane++) {
        all[lane] = entry_in(node, lane);
    }
    all[BROAD_LANES] = extra;
    uint32_t cut = choose_cut(all);
    uint32_t twin = take_node(tree, node->level);
    node->count = 0;
    for (uint32_t i = 0; i <= BROAD_LANES; i++) {
        append(tree, i < cut ? index : twin, all[i]);
    }
    if (node->place) {
        set_box(tree, node->place, bounds_of(node));
    } else {
        tree->root = take_node(tree, node->level + 1);
        append(tree, tree->root, (entry){bounds_of(node), index});
    }
    return (entry){bounds_of(&tree->nodes[twin]), twin};
}

static v3x4 four_of(const float rows[3][BROAD_LANES], uint32_t first)
{
    return (v3x4){f4_load(rows[0] + first), f4_load(rows[1] + first), f4_load(rows[2] + first)};
}

/* The joined size only breaks ties. With more weight, a small node would grow across a large one
 * that already holds the box. */
static f4 cost_of_joining(f4 low, f4 high, float box_low, float box_high)
{
    f4 joined = f4_sub(f4_max(high, f4_splat(box_high)), f4_min(low, f4_splat(box_low)));
    return f4_mad(joined, f4_sub(high, low), f4_splat(-0.9999f));
}

static uint32_t best_lane(const broad_node *node, gw_box box)
{
    float costs[BROAD_LANES];
    for (uint32_t first = 0; first < BROAD_LANES; first += 4) {
        v3x4 low = four_of(node->min, first);
        v3x4 high = four_of(node->max, first);
        f4_store(costs + first, f4_add(f4_add(cost_of_joining(low.x, high.x, box.min.x, box.max.x),
                                              cost_of_joining(low.y, high.y, box.min.y, box.max.y)),
                                       cost_of_joining(low.z, high.z, box.min.z, box.max.z)));
    }
    uint32_t best = 0;
    float least = costs[0];
    for (uint32_t lane = 1; lane < node->count; lane++) {
        best = costs[lane] < least ? lane : best;
        least = min_f(costs[lane], least);
    }
    return best;
}

static void insert(gw_broad_phase *tree, entry given, uint32_t level)
{
    if (!tree->root) {
        tree->root = take_node(tree, 0);
    }
    uint32_t index = tree->root;
    while (tree->nodes[index].level > level) {
        const broad_node *node = &tree->nodes[index];
        uint32_t lane = best_lane(node, given.box);
        set_box(tree, index * BROAD_LANES + lane, box_union(box_in(node, lane), given.box));
        index = node->children[lane];
    }
    while (tree->nodes[index].count == BROAD_LANES) {
        given = split(tree, index, given);
        index = tree->nodes[index].place / BROAD_LANES;
    }
    append(tree, index, given);
}

static void shrink_upward(gw_broad_phase *tree, const broad_node *node)
{
    for (; node->place; node = &tree->nodes[node->place / BROAD_LANES]) {
        gw_box bounds = bounds_of(node);
        if (box_contains(bounds, box_at(tree, node->place))) {
            return;
        }
        set_box(tree, node->place, bounds);
    }
}

static void remove_at(gw_broad_phase *tree, uint32_t place)
{
    uint32_t index = place / BROAD_LANES;
    broad_node *node = &tree->nodes[index];
    if (--node->count != place % BROAD_LANES) {
        set_entry(tree, place, entry_in(node, node->count));
    }
    if (!node->place) {
        if (node->count == (node->level ? 1 : 0)) {
            tree->root = node->level ? node->children[0] : 0;
            tree->nodes[tree->root].place = 0;
            free_node(tree, index);
        }
    } else if (node->count < FEWEST_CHILDREN) {
        const entry orphans[FEWEST_CHILDREN - 1] = {entry_in(node, 0), entry_in(node, 1)};
        uint32_t level = node->level;
        uint32_t own_place = node->place;
        free_node(tree, index);
        remove_at(tree, own_place);
        insert(tree, orphans[0], level);
        insert(tree, orphans[1], level);
    } else {
        shrink_upward(tree, node);
    }
}

void gw_broad_phase_remove(gw_broad_phase *tree, uint32_t slot)
{
    uint32_t place = tree->places[slot];
    if (place) {
        tree->places[slot] = 0;
        remove_at(tree, place);
    }
}

void gw_broad_phase_put(gw_broad_phase *tree, uint32_t slot, gw_box box, float slack)
{
    uint32_t place = tree->places[slot];
    gw_box padded = box_grow(box, slack);
    gw_box kept = tree->boxes[slot];
    if (place && box_contains(kept, box) && girth(kept) <= girth(padded) + 6 * slack) {
        return;
    }
    tree->boxes[slot] = padded;
    if (place) {
        /* One that stays within its node need not look for another. */
        uint32_t above = tree->nodes[place / BROAD_LANES].place;
        if (!above || (box_contains(box_at(tree, above), padded) && box_overlaps(kept, box))) {
            set_box(tree, place, padded);
            return;
        }
        remove_at(tree, place);
    }
    insert(tree, (entry){padded, slot}, 0);
}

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

GW_FORCE_INLINE uint32_t lanes_met(const broad_node *node, const gw_swept_box *region)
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
    lanes &= (1u << node->count) - 1;
    gw_vec3 motion = region->motion;
    if (fabsf(motion.x) + fabsf(motion.y) + fabsf(motion.z) > 4.0f && lanes) {
        lanes &= lanes_on_the_way(region, four_of(node->min, 0), four_of(node->max, 0)) |
                 lanes_on_the_way(region, four_of(node->min, 4), four_of(node->max, 4)) << 4;
    }
    return lanes;
}

bool gw_broad_walk_next(gw_broad_walk *walk, const gw_broad_phase *tree, const gw_swept_box *region,
                        uint32_t *slot)
{
    const uint32_t all_lanes = (1u << BROAD_LANES) - 1;
    uint32_t depth = walk->depth;
    uint32_t opened = walk->start;
    walk->start = 0;
    for (;;) {
        if (opened) {
            uint32_t lanes = lanes_met(&tree->nodes[opened], region);
            walk->pending[depth] = opened << BROAD_LANES | lanes;
            depth += lanes != 0;
        }
        if (!depth) {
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
