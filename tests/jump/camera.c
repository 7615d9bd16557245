/* The sandbox's following camera. */
#include "base/vec.h"
#include "render/follow_camera.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

TEST(camera_stays_in_a_small_room_with_its_subject)
{
    test_mesh room = {0};
    mesh_box(&room, v3(-3, 0, -3), v3(3, 2.5f, 3));
    mesh_box(&room, v3(-0.4f, 0, -0.4f), v3(0.4f, 2.5f, 0.4f));
    gw_level *level = mesh_level(&room);
    oracle *truth = oracle_create(&room);
    gw_space *space;
    assert_ok(gw_space_create(level, NULL, NULL, &space, NULL));
    follow_camera rig = FOLLOW_CAMERA_DEFAULT;
    gw_random random = random_seeded(1);
    for (uint32_t frame = 0; frame < 3000; frame++) {
        float angle = 0.15f * (float)frame;
        float radius = 1.8f + 0.85f * sinf(0.01f * (float)frame);
        gw_vec3 head = v3(radius * cosf(angle), 1.5f, radius * sinf(angle));
        rig.yaw += random_range(&random, -20, 25);
        rig.pitch += random_range(&random, -15, 15);
        camera view = follow_camera_update(&rig, space, head, 1.0f / 60);
        assert_false(oracle_blocked(truth, head, rig.pivot));
        assert_false(oracle_blocked(truth, rig.pivot, view.eye));
        assert_true(oracle_distance(truth, view.eye, view.eye, 1) > 0.24);
    }
    gw_space_destroy(space);
    oracle_destroy(truth);
    gw_level_destroy(level);
    mesh_free(&room);
}

TEST(camera_in_the_open_settles_behind_its_subject)
{
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    follow_camera rig = FOLLOW_CAMERA_DEFAULT;
    rig.yaw = 90;
    rig.pitch = 30;
    follow_camera_update(&rig, space, v3(0, 0, 0), 0);
    camera view = follow_camera_update(&rig, space, v3(1, 2, 3), 5);
    assert_near(v3_distance(view.target, v3(1, 2, 3)), 0, 1e-4);
    assert_near(v3_distance(view.eye, v3(1 - sqrtf(48), 6, 3)), 0, 1e-4);
    assert_near(v3_distance(follow_camera_steer(&rig, 1, 2), v3(2, 0, 1)), 0, 1e-5);
    gw_space_destroy(space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(camera_stays_in_a_small_room_with_its_subject),
        cmocka_unit_test(camera_in_the_open_settles_behind_its_subject),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
