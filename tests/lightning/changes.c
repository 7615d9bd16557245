/* Lightning on a level that streams, and among parts that move, appear and vanish. */
#include "rig.h"
#include "support/tiles.h"

#include <groundwork/world.h>
#include <string.h>

#define PARTS 10u
#define CROWD 30u
#define TICKS 90u

static shape bolt;

static uint32_t preview(const rig *scene, gw_vec3 from, gw_chain_hit *hits)
{
    uint32_t count;
    assert_ok(gw_lightning_preview(scene->system, NULL, &(gw_bolt_end){from, 0}, 0, hits, 5, &count,
                                   NULL));
    return count;
}

static void compare_with_tiles(const rig *whole, const char *name)
{
    test_tiles tiles = tiles_cut(&whole->mesh, 16, 3);
    rig tiled = {0};
    rig_open(&tiled, NULL);
    tiles_add_all(&tiles, tiled.space);
    surface_sampler sampler = sampler_create(&whole->mesh, -1);
    gw_random random = random_seeded(8);
    uint32_t rounds = test_rounds(150, 4000);
    uint32_t over_seams = 0;
    uint32_t differing = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        gw_ray ends = ends_in_sight(whole->truth, &sampler, &random, 0.01f, 2);
        over_seams += floorf(ends.from.x / 16) != floorf(ends.to.x / 16) ||
                      floorf(ends.from.z / 16) != floorf(ends.to.z / 16);
        shape_make(&bolt, tiled.space, NULL, ends.from, ends.to, round);
        expect(shape_crossings(&bolt, whole->truth, 0) == 0, "%s: bolt %u crosses", name, round);
        assert_at(bolt.points[bolt.trunk - 1].position, ends.to, 0);

        /* Straight down along a seam, and along one on the level. */
        gw_vec3 on_seam = v3(16 * roundf(ends.from.x / 16), ends.from.y, ends.from.z);
        gw_vec3 beyond = v3_add(on_seam, round % 2 ? v3(0, -9, 0) : v3(0, 0, 9));
        shape_make(&bolt, tiled.space, NULL, on_seam, beyond, round);
        expect(oracle_distance(whole->truth, on_seam, on_seam, 1) < 0.01 ||
                   shape_crossings(&bolt, whole->truth, 0.01f) == 0,
               "%s: seam bolt %u crosses", name, round);

        rig_target(whole, ends.to);
        rig_target(&tiled, ends.to);
        gw_chain_hit hits[2][5] = {0};
        uint32_t count = preview(&tiled, ends.from, hits[0]);
        differing += count != preview(whole, ends.from, hits[1]) ||
                     memcmp(hits[0], hits[1], sizeof hits[0]) != 0;
        for (uint32_t i = 0; i < count; i++) {
            assert_false(oracle_blocked(whole->truth, hits[0][i].from, hits[0][i].position));
        }
    }
    print_message("%s: %u tiles, %u of %u bolts over a seam, %u chains differ\n", name, tiles.count,
                  over_seams, rounds, differing);
    assert_true(over_seams > 0 && differing <= rounds / 500);
    sampler_free(&sampler);
    rig_close(&tiled);
    tiles_free(&tiles);
}

TEST(real_levels_in_tiles_give_the_same_chains_and_no_bolt_crosses_them)
{
    for (uint32_t i = 0; i <= REAL_LEVEL_COUNT; i++) {
        rig whole = {0};
        const char *name = i < REAL_LEVEL_COUNT ? real_level_names[i] : "demo.obj";
        if (i < REAL_LEVEL_COUNT ? real_level_load(name, &whole.mesh)
                                 : mesh_import(GW_SOURCE_DIR "/scenes/demo.obj", &whole.mesh)) {
            rig_open(&whole, NULL);
            compare_with_tiles(&whole, name);
            rig_close(&whole);
        }
    }
}

/* Everything that the game changes, so that a copy of it goes back with a snapshot. */
typedef struct game {
    gw_random random;
    gw_part_id parts[PARTS];
    gw_pose poses[PARTS];
    gw_bolt_id beam;
} game;

typedef struct yard {
    test_mesh panel;
    gw_level *panel_shape;
    gw_world *world;
    rig view; /* The world's space and system. */
    game play;
    uint32_t hits, misses;
} yard;

static const gw_box YARD = {{-8, 0.5f, -8}, {8, 2.5f, 8}};

static void change_parts(yard *scene)
{
    game *play = &scene->play;
    for (uint32_t i = 0; i < PARTS; i++) {
        gw_pose *pose = &play->poses[i];
        bool toggles = random_below(&play->random, 15) == 0;
        float turn = (float)(gw_world_tick(scene->world) + 20 * i) * 0.03f;
        pose->rotation = (gw_quat){0, sinf(turn), 0, cosf(turn)};
        pose->position = v3_mad(pose->position, random_direction(&play->random), 0.2f);
        if (!play->parts[i] && toggles) {
            pose->position = random_point_in(&play->random, YARD);
            assert_ok(
                gw_part_add(scene->view.space, scene->panel_shape, pose, &play->parts[i], NULL));
        } else if (play->parts[i] && toggles && i % 2) {
            assert_ok(gw_part_remove(scene->view.space, play->parts[i], NULL));
            play->parts[i] = 0;
        } else if (play->parts[i]) {
            assert_ok(gw_part_set_pose(scene->view.space, play->parts[i], pose, NULL));
        }
    }
}

static void play_tick(yard *scene)
{
    change_parts(scene);
    gw_bolt_end hand = {random_point_in(&scene->play.random, YARD), 0};
    gw_target_id aim = 1u << 18 | random_below(&scene->play.random, CROWD);
    assert_ok(gw_lightning_chain(scene->view.system, NULL, NULL, &hand, aim, NULL, NULL));
    assert_ok(gw_world_step(scene->world, NULL));
}

static void judge_tick(yard *scene)
{
    test_mesh now = {0};
    mesh_floor(&now, 1, -100);
    for (uint32_t i = 0; i < PARTS * scene->panel.count; i++) {
        const gw_pose *pose = &scene->play.poses[i / scene->panel.count];
        const gw_vec3 *corners = scene->panel.corners + (size_t)3 * (i % scene->panel.count);
        if (scene->play.parts[i / scene->panel.count]) {
            mesh_triangle(&now, pose_to_world(pose, corners[0]), pose_to_world(pose, corners[1]),
                          pose_to_world(pose, corners[2]));
        }
    }
    oracle *truth = oracle_create(&now);
    uint32_t count;
    const gw_event *events = gw_world_events(scene->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const gw_event *event = &events[i];
        scene->misses += event->type == GW_EVENT_CHAIN_MISSED && event->index == GW_MISS_BLOCKED;
        if (event->type == GW_EVENT_CHAIN_HIT) {
            /* Its damage and its bolt follow it, and the bolt gets all the way. */
            assert_at(event[2].vector, event->position, 0);
            scene->hits++;
        }
        if (event->type == GW_EVENT_BOLT &&
            oracle_distance(truth, event->position, event->position, 1) > 0.001 &&
            oracle_distance(truth, event->vector, event->vector, 1) > 0.0006) {
            shape_draw(&bolt, &scene->view, event->source, 1);
            assert_int_equal(shape_crossings(&bolt, truth, 0), 0);
        }
    }
    shape_draw(&bolt, &scene->view, scene->play.beam, 0.5f);
    assert_int_equal(shape_crossings(&bolt, truth, 0), 0);
    oracle_destroy(truth);
    mesh_free(&now);
}

static void run_yard(yard *scene, uint32_t seed)
{
    static uint8_t snapshot[1 << 20];
    assert_ok(gw_world_create(NULL, NULL, NULL, NULL, &scene->world, NULL));
    scene->view =
        (rig){.space = gw_world_space(scene->world), .system = gw_world_lightning(scene->world)};
    scene->play = (game){.random = random_seeded(seed)};
    for (uint32_t i = 0; i < CROWD; i++) {
        rig_target(&scene->view, random_point_in(&scene->play.random, YARD));
    }
    gw_bolt_params lasting = GW_BOLT_PARAMS_DEFAULT;
    lasting.duration = 0;
    scene->play.beam = rig_bolt(&scene->view, &lasting, v3(-14, 1, 0), v3(14, 2, 1));
    for (uint32_t tick = 0; tick < TICKS; tick += 6) {
        uint32_t size;
        assert_ok(gw_world_save(scene->world, snapshot, sizeof snapshot, &size, NULL));
        game saved = scene->play;
        for (uint32_t i = 0; i < 6; i++) {
            play_tick(scene);
            judge_tick(scene);
        }
        uint64_t hash = gw_world_hash(scene->world);
        assert_ok(gw_world_restore(scene->world, snapshot, size, NULL));
        scene->play = saved;
        for (uint32_t i = 0; i < 6; i++) {
            play_tick(scene);
        }
        assert_true(gw_world_hash(scene->world) == hash);
    }
    gw_world_destroy(scene->world);
}

TEST(nothing_crosses_parts_that_move_appear_and_vanish_and_it_all_rolls_back)
{
    yard scene = {0};
    mesh_box(&scene.panel, v3(-2, -2, -0.02f), v3(2, 2, 0.02f));
    scene.panel_shape = mesh_level(&scene.panel);
    for (uint32_t seed = 0; seed < test_rounds(4, 100); seed++) {
        run_yard(&scene, seed);
    }
    print_message("%u hits, and %u casts that a part stopped\n", scene.hits, scene.misses);
    assert_true(scene.hits > 200 && scene.misses > 50);
    gw_level_destroy(scene.panel_shape);
    mesh_free(&scene.panel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_levels_in_tiles_give_the_same_chains_and_no_bolt_crosses_them),
        cmocka_unit_test(nothing_crosses_parts_that_move_appear_and_vanish_and_it_all_rolls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
