/* In a world, routes keep out of fire, current and holes, and roll back with the rest. */
#include "arena.h"

#include <groundwork/groundwork.h>

#define ROOM 4194304u

typedef struct field {
    test_mesh mesh;
    gw_level *level;
    gw_navmesh *navmesh;
    gw_world *world;
    gw_jump_system *jump;
    gw_character_id runner;
    uint32_t verdict;
    float damage;
    float nearest; /* That the runner came to the origin. */
} field;

static void open_field(field *scene)
{
    *scene = (field){.nearest = INFINITY};
    mesh_floor(&scene->mesh, 30, 0);
    scene->level = mesh_level(&scene->mesh);
    assert_ok(
        gw_navmesh_create(scene->mesh.corners, 6, NULL, 2, NULL, NULL, &scene->navmesh, NULL));
    assert_ok(gw_world_create(scene->level, scene->navmesh, NULL, NULL, &scene->world, NULL));
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
    assert_ok(gw_world_set_rules(scene->world, &rules, NULL));
    scene->jump = gw_world_jump(scene->world);
    assert_ok(
        gw_character_add(scene->jump, NULL, v3(-14, 0, 0), v3(1, 0, 0), &scene->runner, NULL));
}

static void close_field(field *scene)
{
    gw_world_destroy(scene->world);
    gw_navmesh_destroy(scene->navmesh);
    gw_level_destroy(scene->level);
    mesh_free(&scene->mesh);
}

static void run(field *scene, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks && !scene->verdict; tick++) {
        assert_ok(gw_world_step(scene->world, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(scene->world, &count);
        for (const gw_event *event = events; event < events + count; event++) {
            scene->damage += event->type == GW_EVENT_DAMAGE ? event->amount : 0;
            bool ends = event->type == GW_EVENT_ARRIVED || event->type == GW_EVENT_NO_ROUTE;
            scene->verdict = ends ? event->type : scene->verdict;
        }
        gw_character_state state;
        if (gw_character_get_state(scene->jump, scene->runner, 1, &state, NULL) == GW_OK) {
            scene->nearest = min_f(scene->nearest, v3_length(state.position));
        }
    }
}

static void light_fire(const field *scene, gw_vec3 at)
{
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 5;
    params.duration = 30;
    gw_fire_id fire;
    assert_ok(gw_fire_ignite(gw_world_fire(scene->world), &params,
                             &(gw_fire_impact){.position = at}, &fire, NULL));
}

TEST(route_goes_around_a_fire_that_is_lit_across_it_unless_told_not_to)
{
    for (uint32_t avoids = 0; avoids < 2; avoids++) {
        field scene;
        open_field(&scene);
        gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
        params.avoids_fire = avoids;
        assert_ok(gw_character_go(scene.jump, scene.runner, &params, v3(14, 0, 0), NULL));
        run(&scene, 30);
        light_fire(&scene, v3(0, 0, 0));
        run(&scene, 520);
        assert_int_equal(scene.verdict, GW_EVENT_ARRIVED);
        assert_true(avoids ? scene.damage == 0 : scene.damage > 0);
        close_field(&scene);
    }
}

TEST(route_goes_around_a_live_puddle_unless_told_not_to)
{
    for (uint32_t avoids = 0; avoids < 2; avoids++) {
        field scene;
        open_field(&scene);
        gw_rule_params rules = {.size = sizeof rules};
        assert_ok(gw_world_get_rules(scene.world, &rules, NULL));
        rules.current_duration = 30;
        assert_ok(gw_world_set_rules(scene.world, &rules, NULL));
        gw_pour_params water = GW_POUR_PARAMS_DEFAULT;
        water.liquid = GW_LIQUID_WATER;
        assert_ok(gw_fire_pour(gw_world_fire(scene.world), &water, v3(0, 0.2f, 0), NULL));
        run(&scene, 120);
        assert_ok(gw_lightning_bolt(gw_world_lightning(scene.world), NULL,
                                    &(gw_bolt_end){{0, 5, 0}, 0}, &(gw_bolt_end){{0, 0, 0}, 0},
                                    NULL, NULL));
        gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
        params.avoids_current = avoids;
        assert_ok(gw_character_go(scene.jump, scene.runner, &params, v3(14, 0, 0), NULL));
        run(&scene, 600);
        assert_int_equal(scene.verdict, GW_EVENT_ARRIVED);
        assert_true(avoids ? scene.damage == 0 : scene.damage > 0);
        close_field(&scene);
    }
}

TEST(one_caught_in_a_fire_leaves_by_the_short_way_and_never_walks_into_one)
{
    field scene;
    open_field(&scene);
    light_fire(&scene, v3(0, 0, 0));
    run(&scene, 60);
    assert_ok(gw_character_set_position(scene.jump, scene.runner, v3(-3.5f, 0, 0), NULL));
    assert_ok(gw_character_go(scene.jump, scene.runner, NULL, v3(14, 0, 0), NULL));
    scene.nearest = INFINITY;
    run(&scene, 900);
    assert_int_equal(scene.verdict, GW_EVENT_ARRIVED);
    assert_true(scene.nearest > 3.3f);
    scene.verdict = 0;
    scene.damage = 0;
    assert_ok(gw_character_go(scene.jump, scene.runner, NULL, v3(0, 0, 0), NULL));
    run(&scene, 900);
    assert_int_equal(scene.verdict, GW_EVENT_NO_ROUTE);
    assert_true(scene.damage == 0);
    close_field(&scene);
}

TEST(route_goes_around_a_hole_and_rolls_back)
{
    static uint8_t snapshot[ROOM];
    field scene;
    open_field(&scene);
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = 2;
    gw_hole_id hole;
    assert_ok(gw_hole_add(gw_world_hole(scene.world), &params, v3(0, 0, 0), &hole, NULL));
    assert_ok(gw_character_go(scene.jump, scene.runner, NULL, v3(14, 0, 0), NULL));
    run(&scene, 100);
    uint32_t size;
    assert_ok(gw_world_save(scene.world, snapshot, ROOM, &size, NULL));
    run(&scene, 400);
    assert_int_equal(scene.verdict, GW_EVENT_ARRIVED);
    assert_true(scene.nearest > 2.3f && scene.nearest < 3.5f);

    field peer;
    open_field(&peer);
    assert_ok(gw_world_restore(peer.world, snapshot, size, NULL));
    run(&peer, 400);
    assert_true(gw_world_hash(peer.world) == gw_world_hash(scene.world));
    close_field(&peer);
    close_field(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(route_goes_around_a_fire_that_is_lit_across_it_unless_told_not_to),
        cmocka_unit_test(route_goes_around_a_live_puddle_unless_told_not_to),
        cmocka_unit_test(one_caught_in_a_fire_leaves_by_the_short_way_and_never_walks_into_one),
        cmocka_unit_test(route_goes_around_a_hole_and_rolls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
