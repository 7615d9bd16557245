/* Bolts in time: frame rates, lights, and the flash limit. */
#include "rig.h"

#include "lightning/hooks.h"

#define BOLTS 40

static shape bolt, other;

/* Steps as a host does for a frame at `seconds`, and returns that frame's alpha. */
static float advance_to(const rig *scene, uint32_t *ticks, double seconds)
{
    for (; *ticks + 1 <= seconds * 60 + 1e-9; (*ticks)++) {
        rig_step(scene, 1, 0, NULL, 0);
    }
    return (float)fmax(seconds * 60 - *ticks, 0);
}

TEST(a_bolt_has_the_same_shapes_at_30_and_at_240_frames_a_second)
{
    for (uint32_t drift = 0; drift < 2; drift++) {
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        params.duration = 0;
        params.drift = drift;
        params.seed = 5;
        rig scene = {0};
        mesh_floor(&scene.mesh, 20, 0);
        rig_open(&scene, NULL);
        gw_bolt_id id = rig_bolt(&scene, &params, v3(0, 1, 0), v3(9, 1, 0));
        uint32_t ticks = 0;
        for (uint32_t frame = 4; frame < 480; frame++) {
            shape_draw(&bolt, &scene, id, advance_to(&scene, &ticks, frame / 240.0));
            /* What is drawn is one tick behind. */
            uint32_t slow_frame = (frame - 4) / 8;
            shape_make(&other, scene.space, &params, v3(0, 1, 0), v3(9, 1, 0), slow_frame / 30.0);
            bool same_moment = (frame - 4) % 8 == 0;
            assert_int_equal(shape_difference(&bolt, &other) == 0, same_moment || !drift);
        }
        rig_close(&scene);
    }
}

static float total_light(const rig *scene, float alpha)
{
    gw_bolt_light lights[2 * BOLTS];
    uint32_t count;
    assert_ok(gw_lightning_draw_lights(scene->system, alpha, lights, 2 * BOLTS, &count, NULL));
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += lights[i].color.z;
    }
    return total;
}

/* What the eye has seen of each bolt in the frame before. */
typedef struct watcher {
    gw_bolt_id ids[BOLTS];
    gw_bolt_point middles[BOLTS];
    uint32_t count;
    float light;
} watcher;

/* Whether the surroundings or any bolt brightened, or any shape changed. */
static bool sees_a_flash(watcher *eye, const rig *scene, float alpha)
{
    float light = total_light(scene, alpha);
    bool flash = light > eye->light;
    eye->light = light;
    for (uint32_t i = 0; i < eye->count; i++) {
        if (gw_lightning_draw_shape(scene->system, eye->ids[i], alpha, bolt.points,
                                    GW_MAX_BOLT_POINTS, &bolt.count, NULL) == GW_OK) {
            gw_bolt_point *before = &eye->middles[i];
            const gw_bolt_point *now = &bolt.points[32];
            flash |= before->index ? now->color.z > before->color.z ||
                                         v3_distance(now->position, before->position) > 0
                                   : now->color.z > 0.05f;
            *before = *now;
        }
    }
    return flash;
}

/* In any one second of a storm, watched at 240 frames a second. */
static uint32_t most_flashes(float limit, uint64_t *hash)
{
    rig scene = {0};
    rig_open(&scene, NULL);
    gw_lightning_system_params settings = GW_LIGHTNING_SYSTEM_PARAMS_DEFAULT;
    settings.flash_limit = limit;
    assert_ok(gw_lightning_system_set_params(scene.system, &settings, NULL));
    gw_random random = random_seeded(3);
    watcher eye = {0};
    bool flashed[1200];
    uint32_t ticks = 0;
    uint32_t recent = 0;
    uint32_t most = 0;
    for (uint32_t frame = 0; frame < 1200; frame++) {
        if (eye.count < BOLTS && random_below(&random, 25) == 0) {
            gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
            params.reshape_rate = random_range(&random, 5, 60);
            params.duration = random_range(&random, 0.05f, 2);
            params.drift = eye.count % 2;
            eye.ids[eye.count++] = rig_bolt(&scene, &params, v3(0, 0, 0), v3(9, 0, 0));
        }
        flashed[frame] = sees_a_flash(&eye, &scene, advance_to(&scene, &ticks, frame / 240.0));
        recent += flashed[frame] - (frame > 240 && flashed[frame - 241]);
        most = max_u(most, recent);
    }
    gw_writer writer = {.hashing = true};
    gw_lightning_save(scene.system, &writer);
    *hash = gw_writer_hash(&writer);
    rig_close(&scene);
    return most;
}

TEST(all_bolts_together_stay_under_the_flash_limit_and_the_state_does_not_know_it)
{
    uint64_t unlimited;
    assert_true(most_flashes(0, &unlimited) > 100);
    const float limits[] = {1, 2, 3, 10};
    for (uint32_t i = 0; i < 4; i++) {
        uint64_t hash;
        assert_in_range(most_flashes(limits[i], &hash), 1, limits[i]);
        assert_int_equal(hash, unlimited);
    }
}

TEST(a_flash_lights_the_near_side_of_a_wall_and_dies_with_its_bolt)
{
    rig scene = {0};
    mesh_box(&scene.mesh, v3(4, -9, -9), v3(4, 9, 9));
    rig_open(&scene, NULL);
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.flicker = 0;
    gw_bolt_id id = rig_bolt(&scene, &params, v3(0, 0, 0), v3(20, 0, 0));
    params.flash = 0;
    rig_bolt(&scene, &params, v3(0, 0, 0), v3(0, 5, 0));
    float before = INFINITY;
    for (uint32_t tick = 0; tick < 36; tick++) {
        rig_step(&scene, 1, 0, NULL, 0);
        gw_bolt_light lights[2];
        uint32_t count;
        assert_ok(gw_lightning_draw_lights(scene.system, 0, lights, 2, &count, NULL));
        assert_true(count == 2 && lights[1].bolt == id && lights[1].position.x < 4);
        assert_true(lights[0].color.z < before);
        before = lights[0].color.z;
    }
    assert_near(total_light(&scene, 1), 0, 1e-5);
    rig_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_has_the_same_shapes_at_30_and_at_240_frames_a_second),
        cmocka_unit_test(
            all_bolts_together_stay_under_the_flash_limit_and_the_state_does_not_know_it),
        cmocka_unit_test(a_flash_lights_the_near_side_of_a_wall_and_dies_with_its_bolt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
