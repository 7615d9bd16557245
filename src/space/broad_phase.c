/*
 * A new leaf goes down the side whose box it enlarges least, and pairs with the leaf that it finds
 * there. On the way back up, each node swaps a child with a grandchild where that makes a box
 * smaller (Kensler, 2008), so the tree is good whatever the order of calls. A node that has grown
 * lopsided, as in a pile of equal boxes, swaps for height instead.
 */
#include "space/broad_phase.h"

#include "base/simd.h"

#define MAX_IMBALANCE 6u

static float girth(gw_box box)
{
    gw_vec3 size = v3_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

static void set_child(broad_node *nodes, uint32_t parent, uint32_t side, uint32_t child)
{
    nodes[parent].children[side] = child;
    nodes[child].parent = parent;
}

static void refit(broad_node *nodes, uint32_t index)
{
    const broad_node *left = &nodes[nodes[index].children[0]];
    const broad_node *right = &nodes[nodes[index].children[1]];
    nodes[index].box = box_union(left->box, right->box);
    nodes[index].height = 1 + max_u(left->height, right->height);
}

static uint32_t taller_side(const broad_node *nodes, uint32_t index)
{
    return nodes[nodes[index].children[1]].height > nodes[nodes[index].children[0]].height;
}

/* Swaps the child `inner` of the branch on `side` with that branch's sibling. */
static void rotate(broad_node *nodes, uint32_t index, uint32_t side, uint32_t inner)
{
    uint32_t branch = nodes[index].children[side];
    uint32_t sibling = nodes[index].children[!side];
    set_child(nodes, index, !side, nodes[branch].children[inner]);
    set_child(nodes, branch, inner, sibling);
    refit(nodes, branch);
}

static void rotate_for_size(broad_node *nodes, uint32_t index)
{
    float best_gain = 0;
    uint32_t best = 0;
    for (uint32_t choice = 0; choice < 4; choice++) {
        const broad_node *branch = &nodes[nodes[index].children[choice / 2]];
        const broad_node *sibling = &nodes[nodes[index].children[!(choice / 2)]];
        if (branch->height > 1) {
            gw_box kept = nodes[branch->children[!(choice % 2)]].box;
            float gain = girth(branch->box) - girth(box_union(kept, sibling->box));
            best = gain > best_gain ? choice : best;
            best_gain = max_f(gain, best_gain);
        }
    }
    if (best_gain > 0) {
        rotate(nodes, index, best / 2, best % 2);
    }
}

static void rebalance_upward(broad_node *nodes, uint32_t index)
{
    for (; index; index = nodes[index].parent) {
        uint32_t side = taller_side(nodes, index);
        uint32_t tall = nodes[index].children[side];
        if (nodes[tall].height > nodes[nodes[index].children[!side]].height + MAX_IMBALANCE) {
            rotate(nodes, index, side, taller_side(nodes, tall));
        } else {
            rotate_for_size(nodes, index);
        }
        refit(nodes, index);
    }
}

/* Puts `heir` where `index` hangs. */
static void replace(gw_broad_phase *tree, uint32_t index, uint32_t heir)
{
    uint32_t parent = tree->nodes[index].parent;
    if (parent) {
        set_child(tree->nodes, parent, tree->nodes[parent].children[1] == index, heir);
    } else {
        tree->root = heir;
        tree->nodes[heir].parent = 0;
    }
}

static uint32_t nearest_leaf(const gw_broad_phase *tree, gw_box box)
{
    uint32_t index = tree->root;
    while (tree->nodes[index].height > 1) {
        float costs[2];
        for (uint32_t side = 0; side < 2; side++) {
            /* The joined size counts a little, to choose between two that need not grow. */
            gw_box child = tree->nodes[tree->nodes[index].children[side]].box;
            costs[side] = girth(box_union(child, box)) - 0.9f * girth(child);
        }
        index = tree->nodes[index].children[costs[1] < costs[0]];
    }
    return index;
}

static uint32_t take_branch(gw_broad_phase *tree)
{
    uint32_t branch = tree->free_branch;
    if (!branch) {
        return 2 * ++tree->branch_count;
    }
    tree->free_branch = tree->nodes[branch].parent;
    return branch;
}

void gw_broad_phase_remove(gw_broad_phase *tree, uint32_t slot)
{
    broad_node *nodes = tree->nodes;
    uint32_t leaf = 2 * slot + 1;
    if (!nodes[leaf].height) {
        return;
    }
    nodes[leaf].height = 0;
    uint32_t branch = nodes[leaf].parent;
    if (!branch) {
        tree->root = 0;
        return;
    }
    uint32_t sibling = nodes[branch].children[nodes[branch].children[0] == leaf];
    replace(tree, branch, sibling);
    nodes[branch].parent = tree->free_branch;
    tree->free_branch = branch;
    rebalance_upward(nodes, nodes[sibling].parent);
}

void gw_broad_phase_put(gw_broad_phase *tree, uint32_t slot, gw_box box, float slack)
{
    broad_node *nodes = tree->nodes;
    uint32_t leaf = 2 * slot + 1;
    gw_box padded = box_grow(box, slack);
    if (nodes[leaf].height && box_contains(nodes[leaf].box, box) &&
        girth(nodes[leaf].box) <= girth(padded) + 6 * slack) {
        return;
    }
    gw_broad_phase_remove(tree, slot);
    nodes[leaf] = (broad_node){.box = padded, .height = 1};
    if (!tree->root) {
        tree->root = leaf;
        return;
    }
    uint32_t sibling = nearest_leaf(tree, padded);
    uint32_t branch = take_branch(tree);
    replace(tree, sibling, branch);
    set_child(nodes, branch, 0, sibling);
    set_child(nodes, branch, 1, leaf);
    rebalance_upward(nodes, branch);
}

/* Tries the three axes at right angles to both the motion and an edge of the box. It errs toward
 * yes. */
static bool is_on_the_way(const gw_swept_box *swept, gw_vec3 m, gw_box box)
{
    gw_vec3 half = v3_scale(v3_sub(box.max, box.min), 0.5f);
    gw_vec3 apart = v3_cross(swept->motion, v3_sub(v3_add(box.min, half), swept->center));
    float rounding = safe_margin(swept->center) + safe_margin(m) + safe_margin(half);
    gw_vec3 h = v3_add(v3_add(half, swept->half), v3(rounding, rounding, rounding));
    return fabsf(apart.x) <= h.y * m.z + h.z * m.y && fabsf(apart.y) <= h.x * m.z + h.z * m.x &&
           fabsf(apart.z) <= h.x * m.y + h.y * m.x;
}

typedef struct probe {
    f4 min, max;
    const gw_swept_box *region;
    gw_vec3 span;
    bool is_long;
} probe;

/* A box is read as two runs of four floats that overlap, and has no branch to mispredict. */
GW_FORCE_INLINE bool meets(const probe *query, const broad_node *node)
{
    const float *box = (const float *)(const void *)&node->box;
    uint32_t lanes =
        f4_lanes_le(f4_load(box), query->max) & f4_lanes_le(query->min, f4_load(box + 2)) >> 1;
    bool overlaps = lanes == 7;
    return query->is_long && overlaps ? is_on_the_way(query->region, query->span, node->box)
                                      : overlaps;
}

/* Climbs to the nearest second child that is still to be visited, so a walk needs no stack. */
GW_FORCE_INLINE uint32_t resume(gw_broad_walk *walk, const broad_node *nodes, const probe *query,
                                uint32_t index)
{
    for (uint32_t parent; walk->pending && (parent = nodes[index].parent) != 0; index = parent) {
        uint32_t second = nodes[parent].children[1];
        if (second != index && meets(query, &nodes[second])) {
            walk->pending--;
            return second;
        }
    }
    return 0;
}

bool gw_broad_walk_next(gw_broad_walk *walk, const gw_broad_phase *tree, const gw_swept_box *region,
                        uint32_t *slot)
{
    if (!walk->at || (walk->has_started && !walk->pending)) {
        return false;
    }
    const broad_node *nodes = tree->nodes;
    const gw_box *box = &region->bounds;
    gw_vec3 span = v3(fabsf(region->motion.x), fabsf(region->motion.y), fabsf(region->motion.z));
    const probe query = {f4_set(0, box->min.x, box->min.y, box->min.z),
                         f4_set(box->max.x, box->max.y, box->max.z, 0), region, span,
                         span.x + span.y + span.z > 4.0f};
    uint32_t index = walk->has_started                 ? resume(walk, nodes, &query, walk->at)
                     : meets(&query, &nodes[walk->at]) ? walk->at
                                                       : 0;
    while (index && index % 2 == 0) {
        const uint32_t *children = nodes[index].children;
        uint32_t first = meets(&query, &nodes[children[0]]);
        uint32_t second = meets(&query, &nodes[children[1]]);
        walk->pending += first & second;
        index = first | second ? children[!first] : resume(walk, nodes, &query, index);
    }
    walk->has_started = true;
    walk->at = index;
    *slot = index / 2;
    return index != 0;
}
