/* The log of changes, and casts that are swept on both sides. */
#include "space/changes.h"

#include "support/levels.h"
#include "support/test.h"

#define PARTS 40u

static gw_level *sheet(void)
{
    return box_level(v3(0, 0, 0), v3(0, 2, 2));
}

static gw_pose turned(gw_vec3 position, float angle)
{
    return (gw_pose){position, {0, sinf(angle / 2), 0, cosf(angle / 2)}};
}

/* Adds, moves, teleports or removes a part, and notes a point of it before and after. */
static void meddle(gw_space *space, const gw_level *shape, gw_part_id *part, gw_random *random,
                   gw_vec3 touched[2])
{
    gw_pose pose = turned(random_point_in(random, box_around(v3(0, 0, 0), 50)), 0);
    gw_pose old = pose;
    uint32_t choice = random_below(random, 4);
    if (!*part) {
        assert_ok(gw_part_add(space, shape, &pose, part, NULL));
    } else {
        assert_ok(gw_part_get_pose(space, *part, &old, NULL));
        pose = choice == 0   ? old
               : choice == 1 ? pose
                             : turned(v3_raised(old.position, 1), (float)choice);
        assert_ok(choice ? gw_part_set_pose(space, *part, &pose, NULL)
                         : gw_part_remove(space, *part, NULL));
        *part = choice ? *part : 0;
    }
    touched[0] = pose_to_world(&old, v3(0, 1, 1.9f));
    touched[1] = pose_to_world(&pose, v3(0, 1, 1.9f));
}

TEST(each_reader_is_told_once_of_every_change_and_of_nothing_far_from_one)
{
    gw_level *shape = sheet();
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_part_id parts[PARTS] = {0};
    gw_change_cursor cursors[2] = {0};
    gw_random random = random_seeded(1);
    for (int tick = 0; tick < 500; tick++) {
        gw_vec3 touched[6];
        uint32_t count = 2 * random_below(&random, 4);
        uint32_t first = random_below(&random, PARTS - 3);
        for (uint32_t i = 0; i < count; i += 2) {
            meddle(space, shape, &parts[first + i / 2], &random, &touched[i]);
        }
        for (int reader = 0; reader < 2; reader++) {
            gw_changes changes = gw_changes_take(space, &cursors[reader]);
            gw_vec3 probe = random_point_in(&random, box_around(v3(0, 0, 0), 50));
            bool is_near = false;
            for (uint32_t i = 0; i < count; i++) {
                assert_true(gw_changes_touch(&changes, SURFACE_KINDS, box_around(touched[i], 0)));
                is_near |= v3_distance(probe, touched[i]) < 25;
            }
            assert_true(is_near || !gw_changes_touch(&changes, SOLID_KINDS, box_around(probe, 1)));
            uint32_t listed = 0;
            gw_change change;
            for (uint32_t at = 0; gw_changes_next(&changes, GW_THING_PART, &at, &change);) {
                assert_in_range(slot_of(change.thing.id), 0, PARTS);
                listed += !change.is_vacancy || !space_has(space, change.thing);
            }
            assert_int_equal(listed, count / 2);
            changes = gw_changes_take(space, &cursors[reader]);
            assert_false(gw_changes_touch(&changes, SOLID_KINDS, box_around(probe, 1000)));
        }
    }
    gw_space_destroy(space);
    gw_level_destroy(shape);
}

TEST(a_reader_that_missed_an_epoch_or_a_flood_of_changes_is_told_that_all_changed)
{
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_change_cursor keen = {0};
    gw_change_cursor late = {0};
    gw_box far = box_around(v3(900, 0, 0), 1);
    gw_pose pose = turned(v3(0, 0, 0), 0);
    gw_body_id body;
    for (int tick = 0; tick < 2; tick++) {
        assert_ok(gw_space_add_body(space, NULL, &pose, &body, NULL));
        gw_changes changes = gw_changes_take(space, &keen);
        assert_false(gw_changes_touch(&changes, SOLID_KINDS, far));
    }
    gw_changes changes = gw_changes_take(space, &late);
    assert_true(gw_changes_touch(&changes, SOLID_KINDS, far));
    assert_false(gw_changes_touch(&changes, SURFACE_KINDS, far));

    assert_ok(gw_space_set_body_pose(space, body, &pose, NULL));
    assert_int_equal(gw_changes_take(space, &keen).logged_kinds, 0);
    for (uint32_t i = 0; i <= GW_MAX_VACANCIES; i++) {
        assert_ok(gw_space_add_body(space, NULL, &pose, &body, NULL));
        assert_ok(gw_space_remove_body(space, body, NULL));
    }
    assert_int_equal(gw_changes_take(space, &keen).unknown_kinds, KIND_BIT(GW_THING_BODY));
    gw_space_destroy(space);
}

/* The side of the sheet that a point is on, or 0 when it is beside it. */
static int side_of(const gw_pose *pose, gw_vec3 point)
{
    gw_vec3 local = pose_to_local(pose, point);
    bool is_over = local.y > 0.1f && local.y < 1.9f && local.z > 0.1f && local.z < 1.9f;
    return !is_over ? 0 : local.x > 0 ? 1 : -1;
}

TEST(nothing_tunnels_through_a_sheet_that_slides_and_turns)
{
    gw_level *shape = sheet();
    gw_random random = random_seeded(2);
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_change_cursor cursor = {0};
    uint32_t crossings = 0;
    for (uint32_t round = 0; round < test_rounds(3000, 100000); round++) {
        gw_vec3 origin = v3(round % 3 ? 0 : 5000, 0, 0);
        gw_pose before = turned(origin, random_range(&random, 0, 6));
        gw_pose after = turned(v3_add(origin, random_direction(&random)), 0);
        after.rotation =
            quat_multiply(turned(origin, random_range(&random, -1, 1)).rotation, before.rotation);
        gw_part_id part;
        assert_ok(gw_part_add(space, shape, &before, &part, NULL));
        gw_changes_take(space, &cursor);
        assert_ok(gw_part_set_pose(space, part, &after, NULL));
        gw_changes changes = gw_changes_take(space, &cursor);

        gw_vec3 from =
            pose_to_world(&before, random_point_in(&random, (gw_box){{-1, 0, 0}, {1, 2, 2}}));
        gw_vec3 motion = v3_scale(random_direction(&random), (float)(round % 2));
        float crossing = -1;
        int side = side_of(&before, from);
        for (int i = 1; i <= 200 && crossing < 0; i++) {
            gw_pose now = pose_between(&before, &after, (float)i / 200);
            gw_vec3 point = v3_mad(from, motion, (float)i / 200);
            gw_vec3 later = pose_to_local(&after, v3_add(from, motion));
            crossing = side * side_of(&now, point) < 0 && (float)side * later.x < -0.01f
                           ? (float)i / 200
                           : -1;
            side = crossing < 0 ? side_of(&now, point) : side;
        }
        gw_hit hit;
        gw_query_moving(&(gw_query){.space = space}, &changes, &(gw_capsule){from, from, 0}, motion,
                        0, 1, &hit, NULL);
        if (crossing >= 0) {
            expect(hit.hit && hit.part == part && hit.fraction < crossing + 0.05f, "round %u",
                   round);
            assert_near(pose_to_local(&after, hit.position).x, 0, 2e-3);
            assert_true((float)side * quat_unrotate(after.rotation, hit.normal).x > 0.99f ||
                        hit.fraction < crossing - 0.05f);
            crossings++;
        }
        assert_ok(gw_part_remove(space, part, NULL));
    }
    assert_true(crossings > 300);
    gw_space_destroy(space);
    gw_level_destroy(shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reader_is_told_once_of_every_change_and_of_nothing_far_from_one),
        cmocka_unit_test(
            a_reader_that_missed_an_epoch_or_a_flood_of_changes_is_told_that_all_changed),
        cmocka_unit_test(nothing_tunnels_through_a_sheet_that_slides_and_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
