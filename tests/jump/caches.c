/* Links and neighbourhoods are caches: whether they are warm changes nothing that happens. */
#include "yard.h"

#include "base/random.h"
#include "jump/links.h"
#include "support/levels.h"

#include <groundwork/groundwork.h>
#include <string.h>

#define ROOM (1u << 20)
#define PROPS 120u
#define WALKERS 30u

static uint8_t bytes[2][ROOM];

static uint32_t save(const gw_jump_system *system, uint8_t *to)
{
    uint32_t size;
    assert_ok(gw_jump_system_save(system, to, ROOM, &size, NULL));
    return size;
}

static void expect_same(const gw_jump_system *a, const gw_jump_system *b, uint32_t tick)
{
    uint32_t size = save(a, bytes[0]);
    expect(save(b, bytes[1]) == size && memcmp(bytes[0], bytes[1], size) == 0,
           "they differ after tick %u", tick);
}

/* Stepping stones, most of them out of each other's reach, and a post that comes during play. */
static gw_character_id open_stones(yard *scene, gw_level *post)
{
    *scene = (yard){.tile_size = 16};
    for (uint32_t i = 0; i < 49; i++) {
        uint32_t row = i / 7;
        gw_vec3 corner = v3(6 * (float)(i % 7), 0, 6 * (float)row);
        mesh_box(&scene->mesh, v3_raised(corner, -1), v3_add(corner, v3(3, (float)(i % 2) * 9, 3)));
    }
    yard_open(scene);
    gw_character_id id = yard_enter(scene, NULL, v3(1.5f, 0, 1.5f));
    yard_step(scene, 1);
    assert_ok(gw_tile_add(scene->space, 999, post, NULL));
    gw_route_params impatient = GW_ROUTE_PARAMS_DEFAULT;
    impatient.patience = 0;
    assert_ok(gw_character_go(scene->system, id, &impatient, v3(37.5f, 0, 37.5f), NULL));
    return id;
}

static uint32_t work_in_cache(const gw_jump_system *system)
{
    const link_set *set = system->link_sets;
    uint32_t work = set->finder.found.is_found ? 0 : set->finder.found.work;
    for (uint32_t slot = 1; slot < system->map.extent; slot++) {
        for (uint32_t i = 0; i < system->map.tiles[slot].navmesh->region_count; i++) {
            work += set->tiles[slot][i].work;
        }
    }
    return work;
}

TEST(links_near_a_new_tile_are_found_over_many_ticks_and_as_soon_whatever_is_cached)
{
    test_mesh mesh = {0};
    mesh_box(&mesh, v3(4, -30, 4), v3(35, -20, 35));
    mesh_box(&mesh, v3(4, -30, 4), v3(4.1f, 0, 4.1f));
    gw_level *post = mesh_level(&mesh);
    yard cold;
    yard warm;
    gw_character_id id = open_stones(&cold, post);
    open_stones(&warm, post);
    uint32_t count;
    assert_ok(gw_jump_find_links(warm.system, NULL, NULL, 0, NULL, NULL, 0, &count, NULL));
    uint32_t most = 0;
    for (uint32_t tick = 0; tick < 2000 && !COUNT(&cold, GW_EVENT_ARRIVED); tick++) {
        uint32_t before = work_in_cache(cold.system);
        yard_step(&cold, 1);
        yard_step(&warm, 1);
        most = max_u(most, max_u(work_in_cache(cold.system), before) - before);
        expect_same(cold.system, warm.system, tick);
        if (tick % 7 == 3) {
            /* A peer that joins now has the snapshot and an empty cache. */
            gw_links_free(warm.system);
            assert_ok(
                gw_jump_system_restore(warm.system, bytes[0], save(cold.system, bytes[0]), NULL));
        }
    }
    assert_int_equal(COUNT(&cold, GW_EVENT_NO_ROUTE), 0);
    assert_at(yard_feet(&cold, id), v3(37.5f, 0, 37.5f), 0.05);
    expect(most < 4000 && work_in_cache(cold.system) > 10 * most, "%u of %u in one tick", most,
           work_in_cache(cold.system));
    yard_close(&cold);
    yard_close(&warm);
    gw_level_destroy(post);
    mesh_free(&mesh);
}

typedef struct square {
    yard scene;
    gw_body_id props[PROPS];
    gw_character_id walkers[WALKERS];
    gw_random random;
} square;

static gw_pose any_place(gw_random *random)
{
    gw_vec3 tilt = random_direction(random);
    return (gw_pose){random_point_in(random, (gw_box){{-7, 0.5f, -7}, {7, 1.5f, 7}}),
                     quat_unit((gw_quat){0.2f * tilt.x, tilt.y, 0.2f * tilt.z, 0.5f})};
}

static void add_prop(square *place, uint32_t index)
{
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.shape = index % 4;
    params.extent = v3(0.2f, 0.8f, 0.2f + 0.1f * (float)(index % 7));
    gw_pose pose = any_place(&place->random);
    assert_ok(gw_space_add_body(place->scene.space, &params, &pose, &place->props[index], NULL));
    gw_thing prop = {GW_THING_BODY, place->props[index]};
    assert_ok(gw_thing_set_stops(place->scene.space, prop, GW_STOPS_WALKERS, NULL));
}

static void open_square(square *place)
{
    *place = (square){.random = random_seeded(4)};
    mesh_floor(&place->scene.mesh, 8, 0);
    mesh_pad(&place->scene.mesh, -3, 27, 3, 33, 0);
    yard_open(&place->scene);
    for (uint32_t i = 0; i < WALKERS; i++) {
        place->walkers[i] =
            yard_enter(&place->scene, NULL, flattened(any_place(&place->random).position));
    }
    for (uint32_t i = 0; i < PROPS; i++) {
        add_prop(place, i);
    }
}

/* Every few ticks a prop is put elsewhere or replaced, and a walker turns or changes its size. */
static void stir(square *place, uint32_t tick)
{
    yard *scene = &place->scene;
    uint32_t prop = random_below(&place->random, PROPS);
    gw_character_id id = place->walkers[tick % WALKERS];
    gw_pose pose = any_place(&place->random);
    if (tick % 3 == 0) {
        assert_ok(gw_space_set_body_pose(scene->space, place->props[prop], &pose, NULL));
    } else if (tick % 7 == 0) {
        assert_ok(gw_space_remove_body(scene->space, place->props[prop], NULL));
        add_prop(place, prop);
    }
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.radius = random_range(&place->random, 0.15f, 0.5f);
    assert_ok(gw_character_set_params(scene->system, id, &params, NULL));
    assert_ok(gw_character_set_velocity(scene->system, id, v3_scale(flattened(pose.position), 0.4f),
                                        NULL));
}

TEST(walkers_among_props_that_come_and_go_walk_as_if_they_looked_at_all_of_them)
{
    static square places[2];
    open_square(&places[0]);
    open_square(&places[1]);
    /* Where any character stops walkers, even one who is far off, nobody keeps a neighbourhood. */
    gw_thing stranger = {GW_THING_CHARACTER, yard_enter(&places[1].scene, NULL, v3(0, 0, 30))};
    yard_enter(&places[0].scene, NULL, v3(0, 0, 30));
    assert_ok(gw_thing_set_stops(places[1].scene.space, stranger, GW_STOPS_WALKERS, NULL));
    uint32_t remembered = 0;
    for (uint32_t tick = 0; tick < test_rounds(1500, 30000); tick++) {
        for (uint32_t i = 0; i < 2; i++) {
            stir(&places[i], tick);
            assert_ok(gw_jump_step(places[i].scene.system, NULL));
        }
        for (uint32_t i = 0; i < WALKERS; i++) {
            assert_at(yard_feet(&places[0].scene, places[0].walkers[i]),
                      yard_feet(&places[1].scene, places[1].walkers[i]), 0);
        }
        remembered += places[0].scene.system->neighbourhoods[tick % WALKERS].count > 0;
        assert_int_equal(places[1].scene.system->neighbourhoods[tick % WALKERS].owner, 0);
    }
    assert_true(remembered > 500);
    yard_close(&places[0].scene);
    yard_close(&places[1].scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            links_near_a_new_tile_are_found_over_many_ticks_and_as_soon_whatever_is_cached),
        cmocka_unit_test(
            walkers_among_props_that_come_and_go_walk_as_if_they_looked_at_all_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
