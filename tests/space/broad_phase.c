/* The broad phase misses nothing, and stays quick to search, which no result of a query can show.
 */
#include "space/broad_phase.h"

#include "base/random.h"
#include "support/levels.h"
#include "support/test.h"

#include <stdlib.h>

#define BOXES 100000u
#define POINTS 1000u
#define SLOTS 300u

static gw_broad_phase open_broad_phase(uint32_t capacity)
{
    gw_broad_phase tree = gw_broad_phase_in(calloc(gw_broad_phase_bytes(capacity), 1), capacity);
    assert_non_null(tree.nodes);
    return tree;
}

static uint32_t nodes_over(const gw_broad_phase *tree, uint32_t index, gw_vec3 point)
{
    const broad_node *node = &tree->nodes[index];
    uint32_t count = 1;
    for (uint32_t lane = 0; node->level && lane < node->count; lane++) {
        if (node->min[0][lane] <= point.x && point.x <= node->max[0][lane] &&
            node->min[2][lane] <= point.z && point.z <= node->max[2][lane]) {
            count += nodes_over(tree, node->children[lane], point);
        }
    }
    return count;
}

static void expect_few_nodes_over_a_point(const gw_broad_phase *tree, gw_box field)
{
    gw_random random = random_seeded(3);
    uint32_t root = tree->roots[tree->side * tree->side];
    uint32_t visits = 0;
    for (uint32_t i = 0; i < POINTS; i++) {
        visits += nodes_over(tree, root, random_point_in(&random, field));
    }
    assert_in_range(visits / POINTS, 2, 2 * (tree->nodes[root].level + 1));
}

/* They are too wide for a cell, so all share one tree. */
TEST(boxes_added_at_random_or_row_by_row_leave_few_nodes_over_a_point)
{
    gw_box field = {{0, 0, 0}, {6400, 2, 6400}};
    gw_random random = random_seeded(1);
    for (int in_rows = 0; in_rows < 2; in_rows++) {
        gw_broad_phase tree = open_broad_phase(BOXES);
        for (uint32_t slot = 0; slot < BOXES; slot++) {
            uint32_t row = slot / 320;
            gw_vec3 middle = in_rows ? v3(20 * (float)(slot % 320), 0, 20 * (float)row)
                                     : random_point_in(&random, field);
            gw_broad_phase_put(&tree, slot, box_around(middle, 6));
        }
        expect_few_nodes_over_a_point(&tree, field);
        free(tree.nodes);
    }
}

TEST(a_pile_in_one_place_and_a_spread_out_crowd_leave_every_tree_shallow)
{
    for (uint32_t is_pile = 0; is_pile < 2; is_pile++) {
        gw_broad_phase tree = open_broad_phase(4096);
        for (uint32_t slot = 0; slot < 4096; slot++) {
            float along = is_pile ? 0 : (float)slot;
            gw_broad_phase_put(&tree, slot, box_around(v3(along, 0, 0.37f * along), 0.5f));
        }
        for (uint32_t node = 1; node <= tree.nodes_used; node++) {
            assert_in_range(tree.nodes[node].level, 0, is_pile ? 7 : 1);
        }
        free(tree.nodes);
    }
}

static bool is_on_the_way(const gw_swept_box *region, gw_box box)
{
    const double start[3] = {region->center.x, region->center.y, region->center.z};
    const double motion[3] = {region->motion.x, region->motion.y, region->motion.z};
    gw_vec3 low = v3_sub(box.min, region->half);
    gw_vec3 high = v3_add(box.max, region->half);
    const double sides[3][2] = {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}};
    double in = 0;
    double out = 1;
    for (int axis = 0; axis < 3; axis++) {
        double a = (sides[axis][0] - start[axis]) / motion[axis];
        double b = (sides[axis][1] - start[axis]) / motion[axis];
        in = fmax(in, fmin(a, b));
        out = fmin(out, fmax(a, b));
    }
    return in <= out && box_overlaps(region->bounds, box);
}

/* Returns how many of the boxes it had to find. */
static uint32_t expect_all_found(const gw_broad_phase *tree, const gw_swept_box *region,
                                 const gw_box *boxes, const bool *is_in)
{
    bool is_found[SLOTS] = {false};
    gw_broad_walk walk;
    gw_broad_walk_begin(&walk, tree, region);
    for (uint32_t slot; broad_walk_next(&walk, tree, region, &slot);) {
        assert_true(is_in[slot] && !is_found[slot]);
        is_found[slot] = true;
    }
    uint32_t due = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        bool is_due = is_in[slot] && is_on_the_way(region, boxes[slot]);
        expect(is_found[slot] || !is_due, "slot %u is missed", slot);
        due += is_due;
    }
    return due;
}

static void come_move_and_go(uint32_t capacity, gw_vec3 middle, float reach)
{
    gw_broad_phase tree = open_broad_phase(capacity);
    gw_box field = {v3_sub(middle, v3(reach, 3, reach)), v3_add(middle, v3(reach, 3, reach))};
    gw_box boxes[SLOTS];
    bool is_in[SLOTS] = {false};
    gw_random random = random_seeded(2);
    uint32_t due = 0;
    for (uint32_t round = 0; round < 12000; round++) {
        uint32_t slot = random_below(&random, SLOTS);
        /* It fills and drains in turn, so that roots are split and given up again. */
        bool stays = random_below(&random, 8) < (round / 2000 % 3 * 4);
        gw_vec3 center = random_point_in(&random, is_in[slot] && round % 4 ? boxes[slot] : field);
        boxes[slot] = box_around(center, random_range(&random, 0, round % 20 ? 1 : 8));
        if (stays) {
            broad_phase_follow(&tree, slot, boxes[slot], v3_scale(random_direction(&random), 0.1f));
        } else {
            gw_broad_phase_remove(&tree, slot);
        }
        is_in[slot] = stays;
        /* A box that stands, or one that moves past a corner of this one. */
        gw_vec3 way = v3_sub(random_point_in(&random, field), center);
        gw_swept_box region =
            round % 2 ? swept_box(box_around(center, round % 9 ? 6 : reach), v3(0, 0, 0))
                      : swept_box(box_around(v3_mad(boxes[slot].max, way, -0.4f), 0.1f), way);
        due += expect_all_found(&tree, &region, boxes, is_in);
    }
    assert_true(due > 5000 && tree.nodes_used <= SLOTS);
    free(tree.nodes);
}

TEST(it_finds_what_brute_force_does_in_a_yard_in_a_world_that_wraps_and_far_out)
{
    come_move_and_go(SLOTS, v3(0, 0, 0), 30);
    come_move_and_go(SLOTS, v3(0, 0, 0), 900);
    come_move_and_go(4096, v3(0, 0, 0), 400);
    come_move_and_go(4096, v3(-90000, 0, 70000), 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_added_at_random_or_row_by_row_leave_few_nodes_over_a_point),
        cmocka_unit_test(a_pile_in_one_place_and_a_spread_out_crowd_leave_every_tree_shallow),
        cmocka_unit_test(
            it_finds_what_brute_force_does_in_a_yard_in_a_world_that_wraps_and_far_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
