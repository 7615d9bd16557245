/* The tree stays quick to search as it grows, which no result of a query can show. */
#include "space/broad_phase.h"

#include "base/random.h"
#include "support/levels.h"
#include "support/test.h"

#include <stdlib.h>

#define BOXES 100000u
#define POINTS 1000u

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

TEST(boxes_added_in_any_order_leave_few_nodes_over_a_point)
{
    gw_broad_phase tree = gw_broad_phase_in(calloc(gw_broad_phase_bytes(BOXES), 1), BOXES);
    assert_non_null(tree.nodes);
    gw_box field = {{0, 0, 0}, {640, 2, 640}};
    gw_random random = random_seeded(1);
    for (uint32_t slot = 0; slot < BOXES; slot++) {
        gw_broad_phase_put(&tree, slot, box_around(random_point_in(&random, field), 0.4f), 0.25f);
    }
    uint32_t visits = 0;
    for (uint32_t i = 0; i < POINTS; i++) {
        visits += nodes_over(&tree, tree.root, random_point_in(&random, field));
    }
    assert_in_range(visits / POINTS, 1, 2 * (tree.nodes[tree.root].level + 1));
    free(tree.nodes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_added_in_any_order_leave_few_nodes_over_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
