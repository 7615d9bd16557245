/*
 * A new leaf goes down the side whose box it enlarges least, and pairs with the leaf that it finds
 * there. On the way back up, a node whose children differ by two in height swaps the shorter child
 * with the taller grandchild. That keeps the tree as shallow as an AVL tree, in any order of calls.
 */
#include "space/broad_phase.h"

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

static void rebalance_upward(broad_node *nodes, uint32_t index)
{
    for (; index; index = nodes[index].parent) {
        uint32_t side = taller_side(nodes, index);
        uint32_t tall = nodes[index].children[side];
        uint32_t low = nodes[index].children[!side];
        if (nodes[tall].height > nodes[low].height + 1) {
            uint32_t inner = taller_side(nodes, tall);
            set_child(nodes, index, !side, nodes[tall].children[inner]);
            set_child(nodes, tall, inner, low);
            refit(nodes, tall);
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

/* After the bounds, the three axes at right angles to both the motion and an edge of the box. */
bool gw_swept_box_meets(const gw_swept_box *swept, gw_box box)
{
    if (!box_overlaps(swept->bounds, box)) {
        return false;
    }
    gw_vec3 m = v3(fabsf(swept->motion.x), fabsf(swept->motion.y), fabsf(swept->motion.z));
    if (m.x + m.y + m.z < 4.0f) {
        return true;
    }
    gw_vec3 half = v3_scale(v3_sub(box.max, box.min), 0.5f);
    gw_vec3 apart = v3_cross(swept->motion, v3_sub(v3_add(box.min, half), swept->center));
    float rounding = safe_margin(swept->center) + safe_margin(m) + safe_margin(half);
    gw_vec3 h = v3_add(v3_add(half, swept->half), v3(rounding, rounding, rounding));
    return fabsf(apart.x) <= h.y * m.z + h.z * m.y && fabsf(apart.y) <= h.x * m.z + h.z * m.x &&
           fabsf(apart.z) <= h.x * m.y + h.y * m.x;
}

bool gw_broad_walk_next(gw_broad_walk *walk, const gw_broad_phase *tree, const gw_swept_box *region,
                        uint32_t *slot)
{
    while (walk->depth) {
        uint32_t index = walk->stack[--walk->depth];
        const broad_node *node = &tree->nodes[index];
        if (!gw_swept_box_meets(region, node->box)) {
            continue;
        }
        if (node->height == 1) {
            *slot = index / 2;
            return true;
        }
        walk->stack[walk->depth++] = node->children[0];
        walk->stack[walk->depth++] = node->children[1];
    }
    return false;
}
