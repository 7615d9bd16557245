/*
 * Filing boxes. Each tree is an R-tree (Guttman, 1984) whose nodes hold eight boxes by component,
 * so that a walk tests them all with no branch. A new box goes down the lanes that it enlarges
 * least. A full node splits, and one that falls under three children gives them up to be placed
 * again.
 */
#include "space/broad_phase.h"

#define FEWEST_CHILDREN 3u
#define MOST_COLUMNS 64u
#define LEAD_TICKS 32.0f

typedef struct entry {
    gw_box box;
    uint32_t child;
} entry;

static uint32_t side_for(uint32_t capacity)
{
    uint32_t side = 1;
    while (side * side < capacity && side < MOST_COLUMNS) {
        side *= 2;
    }
    return side;
}

static uint32_t tree_count(uint32_t side)
{
    return side * side + 1;
}

/* A tree of n boxes has one node, or at most n / 2. */
static size_t most_nodes(uint32_t capacity)
{
    return min_u(capacity / 2 + tree_count(side_for(capacity)), capacity) + 3;
}

size_t gw_broad_phase_bytes(uint32_t capacity)
{
    uint32_t side = side_for(capacity);
    return (most_nodes(capacity) + BROAD_LISTED / BROAD_LANES) * sizeof(broad_node) +
           side * sizeof(uint64_t) + tree_count(side) * sizeof(uint32_t) +
           capacity * (sizeof(uint32_t) + sizeof(gw_box));
}

gw_broad_phase gw_broad_phase_in(void *memory, uint32_t capacity)
{
    gw_broad_phase made = {.nodes = memory, .side = side_for(capacity)};
    if (memory) {
        made.list = made.nodes + most_nodes(capacity);
        made.rows = (uint64_t *)(made.list + BROAD_LISTED / BROAD_LANES);
        made.roots = (uint32_t *)(made.rows + made.side);
        made.places = made.roots + tree_count(made.side);
        made.boxes = (gw_box *)(made.places + capacity);
    }
    return made;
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

static void set_box(broad_node *nodes, uint32_t place, gw_box box)
{
    broad_node *node = &nodes[place / BROAD_LANES];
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
    set_box(tree->nodes, place, given.box);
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
            float cost = box_girth(halves[0]) * box_girth(halves[0]) +
                         box_girth(halves[1]) * box_girth(halves[1]);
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
static entry split(gw_broad_phase *tree, uint32_t *root, uint32_t index, entry extra)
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
        set_box(tree->nodes, node->place, bounds_of(node));
    } else {
        *root = take_node(tree, node->level + 1);
        append(tree, *root, (entry){bounds_of(node), index});
    }
    return (entry){bounds_of(&tree->nodes[twin]), twin};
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

static void insert(gw_broad_phase *tree, uint32_t *root, entry given, uint32_t level)
{
    if (!*root) {
        *root = take_node(tree, 0);
    }
    uint32_t index = *root;
    while (tree->nodes[index].level > level) {
        const broad_node *node = &tree->nodes[index];
        uint32_t lane = best_lane(node, given.box);
        set_box(tree->nodes, index * BROAD_LANES + lane, box_union(box_in(node, lane), given.box));
        index = node->children[lane];
    }
    while (tree->nodes[index].count == BROAD_LANES) {
        given = split(tree, root, index, given);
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
        set_box(tree->nodes, node->place, bounds);
    }
}

static void remove_at(gw_broad_phase *tree, uint32_t *root, uint32_t place)
{
    uint32_t index = place / BROAD_LANES;
    broad_node *node = &tree->nodes[index];
    if (--node->count != place % BROAD_LANES) {
        set_entry(tree, place, entry_in(node, node->count));
    }
    if (!node->place) {
        if (node->count == (node->level ? 1 : 0)) {
            *root = node->level ? node->children[0] : 0;
            tree->nodes[*root].place = 0;
            free_node(tree, index);
        }
    } else if (node->count < FEWEST_CHILDREN) {
        const entry orphans[FEWEST_CHILDREN - 1] = {entry_in(node, 0), entry_in(node, 1)};
        uint32_t level = node->level;
        uint32_t own_place = node->place;
        free_node(tree, index);
        remove_at(tree, root, own_place);
        insert(tree, root, orphans[0], level);
        insert(tree, root, orphans[1], level);
    } else {
        shrink_upward(tree, node);
    }
}

static float reach_of(gw_box box)
{
    return 0.5f * max_f(box.max.x - box.min.x, box.max.z - box.min.z);
}

/* The index in `roots` of the tree that a box belongs in. */
static uint32_t tree_for(const gw_broad_phase *tree, gw_box box)
{
    uint32_t last = tree->side - 1;
    return reach_of(box) > BROAD_CELL / 4
               ? tree->side * tree->side
               : (broad_cell(0.5f * (box.min.z + box.max.z)) & last) * tree->side +
                     (broad_cell(0.5f * (box.min.x + box.max.x)) & last);
}

static void note_in_row(gw_broad_phase *tree, uint32_t index)
{
    if (index < tree->side * tree->side) {
        uint64_t *row = &tree->rows[index / tree->side];
        uint64_t bit = 1ull << index % tree->side;
        *row = tree->roots[index] ? *row | bit : *row & ~bit;
    }
}

void gw_broad_phase_remove(gw_broad_phase *tree, uint32_t slot)
{
    uint32_t place = tree->places[slot];
    if (place) {
        uint32_t index = tree_for(tree, tree->boxes[slot]);
        tree->places[slot] = 0;
        tree->count--;
        tree->unlisted -= slot >= BROAD_LISTED;
        tree->listed &= slot < BROAD_LISTED ? ~(1ull << slot) : ~0ull;
        remove_at(tree, &tree->roots[index], place);
        note_in_row(tree, index);
    }
}

/* Whether a box that has moved within its tree may keep its place there. */
static bool suits_its_node(const gw_broad_phase *tree, uint32_t slot, gw_box box)
{
    uint32_t above = tree->nodes[tree->places[slot] / BROAD_LANES].place;
    return !above ||
           (box_contains(box_at(tree, above), box) && box_overlaps(tree->boxes[slot], box));
}

void gw_broad_phase_put(gw_broad_phase *tree, uint32_t slot, gw_box box)
{
    uint32_t index = tree_for(tree, box);
    if (index < tree->side * tree->side) {
        tree->reach = max_f(tree->reach, reach_of(box) + BROAD_ROUNDING);
    }
    if (tree->places[slot] && index == tree_for(tree, tree->boxes[slot]) &&
        suits_its_node(tree, slot, box)) {
        set_box(tree->nodes, tree->places[slot], box);
    } else {
        gw_broad_phase_remove(tree, slot);
        insert(tree, &tree->roots[index], (entry){box, slot}, 0);
        note_in_row(tree, index);
        tree->count++;
        tree->unlisted += slot >= BROAD_LISTED;
    }
    if (slot < BROAD_LISTED) {
        tree->listed |= 1ull << slot;
        set_box(tree->list, slot, box);
    }
    tree->boxes[slot] = box;
}

void gw_broad_phase_put_ahead(gw_broad_phase *tree, uint32_t slot, gw_box box, gw_vec3 motion)
{
    gw_vec3 most = v3(BROAD_LEAD, BROAD_LEAD, BROAD_LEAD);
    gw_vec3 lead = v3_min(v3_max(v3_scale(motion, LEAD_TICKS), v3_neg(most)), most);
    gw_box padded = box_grow(swept_box(box, lead).bounds, BROAD_SLACK);
    /* Most things never move, and lose nothing by a tight box. */
    gw_broad_phase_put(tree, slot, tree->places[slot] ? padded : box);
}
