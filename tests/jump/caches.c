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
    uint32_t prop_count;
    gw_level *mat; /* A tile that comes and goes. */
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

/* Rows of stacked boards, whose sides tie for the nearest and are more than a walker can list. */
static void stack_boards(square *place)
{
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    for (uint32_t stack = 0; stack < 18; stack++) {
        uint32_t row = stack / 6;
        uint32_t layers = row ? 1 + stack % 2 : 8;
        params.extent = v3(1, 2 / (float)layers, 0.25f);
        for (uint32_t layer = 0; layer < layers; layer++) {
            gw_vec3 middle = v3((float)(stack % 6) - 2, ((float)layer + 0.5f) * params.extent.y,
                                3 * (float)row - 4);
            gw_thing board = {GW_THING_BODY, 0};
            assert_ok(gw_space_add_body(place->scene.space, &params,
                                        &(gw_pose){middle, {0, 0, 0, 1}}, &board.id, NULL));
            assert_ok(gw_thing_set_stops(place->scene.space, board, GW_STOPS_WALKERS, NULL));
        }
    }
}

/* One flat navmesh lies over a floor with a mat, a pit, a ramp and a low shelf. */
static void open_square(square *place, uint32_t seed, uint32_t prop_count)
{
    *place = (square){.random = random_seeded(seed), .prop_count = prop_count};
    yard *scene = &place->scene;
    mesh_box(&scene->mesh, v3(-8, -1, -8), v3(5, 0, 8));
    mesh_box(&scene->mesh, v3(5, -1, -8), v3(8, -0.05f, 8));
    mesh_box(&scene->mesh, v3(-6, 0, -6), v3(-3, 0.02f, -2));
    mesh_box(&scene->mesh, v3(1, 0.6f, 3), v3(3, 0.7f, 6));
    mesh_quad(&scene->mesh, v3(-6, 0, 2), v3(-6, 0, 6), v3(-2, 0.3f, 6), v3(-2, 0.3f, 2));
    mesh_pad(&scene->mesh, -3, 27, 3, 33, 0);
    mesh_floor(&scene->walkable, 7.5f, 0.1f);
    mesh_pad(&scene->walkable, -3, 27, 3, 33, 0);
    yard_open(scene);
    place->mat = box_level(v3(-1, 0, -4), v3(3, 0.04f, 1));
    yard_add_box(scene, v3(2, 0.1f, 3), v3(0, 0, 0));
    yard_add_box(scene, v3(0.3f, 2, 1), v3(4, 1, 0));
    for (uint32_t i = 0; i < WALKERS; i++) {
        place->walkers[i] = yard_enter(scene, NULL, flattened(any_place(&place->random).position));
    }
    for (uint32_t i = 0; i < prop_count; i++) {
        add_prop(place, i);
    }
    if (!prop_count) {
        stack_boards(place);
    }
}

static void stir_things(square *place, uint32_t tick)
{
    yard *scene = &place->scene;
    uint32_t prop = random_below(&place->random, PROPS);
    gw_pose pose = any_place(&place->random);
    if (prop < place->prop_count && tick % 3 == 0) {
        assert_ok(gw_space_set_body_pose(scene->space, place->props[prop], &pose, NULL));
    } else if (prop < place->prop_count && tick % 7 == 0) {
        assert_ok(gw_space_remove_body(scene->space, place->props[prop], NULL));
        add_prop(place, prop);
    } else if (prop < place->prop_count && tick % 5 == 0) {
        gw_thing thing = {GW_THING_BODY, place->props[prop]};
        assert_ok(gw_thing_set_stops(scene->space, thing, tick % 2 ? GW_STOPS_WALKERS : 0, NULL));
    }
    if (tick % 11 == 0) {
        yard_part *part = &scene->parts[tick % 2];
        yard_remove(scene, part);
        yard_move(scene, part, v3(pose.position.x, (float)(tick % 2), pose.position.z),
                  (float)tick);
    }
    if (tick % 47 == 0) {
        assert_ok(tick % 2 ? gw_tile_remove(scene->space, 1, NULL)
                           : gw_tile_add(scene->space, 1, place->mat, NULL));
    }
}

/* One walker turns and changes its size. Now and then it stops, jumps or is put elsewhere. */
static void stir_walker(square *place, uint32_t tick, bool jumps)
{
    gw_jump_system *system = place->scene.system;
    gw_character_id id = place->walkers[tick % WALKERS];
    gw_vec3 somewhere = flattened(any_place(&place->random).position);
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.radius = random_range(&place->random, 0.15f, 0.5f);
    params.height = random_range(&place->random, 0.8f, 2);
    params.rides_parts = tick % 4 == 0;
    assert_ok(gw_character_set_params(system, id, &params, NULL));
    assert_ok(
        gw_character_set_velocity(system, id, v3_scale(somewhere, 0.2f * (float)(tick % 7)), NULL));
    assert_ok(jumps && tick % 13 == 0 ? gw_character_jump(system, id, NULL) : GW_OK);
    if (tick % 17 == 0) {
        gw_character_set_position(system, id, somewhere, NULL);
    }
}

/*
 * Where any character stops walkers, even one who is far off, nobody keeps a neighbourhood. That
 * also has every flight proved again, so where they jump, the memory is wiped instead.
 */
static void walk_with_and_without_memory(uint32_t seed, uint32_t prop_count, bool jumps)
{
    static square places[2];
    open_square(&places[0], seed, prop_count);
    open_square(&places[1], seed, prop_count);
    gw_thing stranger = {GW_THING_CHARACTER, yard_enter(&places[1].scene, NULL, v3(0, 0, 30))};
    yard_enter(&places[0].scene, NULL, v3(0, 0, 30));
    assert_ok(jumps ? GW_OK
                    : gw_thing_set_stops(places[1].scene.space, stranger, GW_STOPS_WALKERS, NULL));
    uint32_t remembered[2] = {0, 0};
    for (uint32_t tick = 0; tick < test_rounds(1500, 30000); tick++) {
        for (uint32_t i = 0; i < 2; i++) {
            stir_things(&places[i], tick);
            stir_walker(&places[i], tick, jumps);
            assert_ok(gw_jump_step(places[i].scene.system, NULL));
        }
        for (uint32_t i = 0; i < WALKERS; i++) {
            assert_at(yard_feet(&places[0].scene, places[0].walkers[i]),
                      yard_feet(&places[1].scene, places[1].walkers[i]), 0);
        }
        const neighbourhood *near = &places[0].scene.system->neighbourhoods[tick % WALKERS];
        remembered[0] += near->count > 0;
        remembered[1] += near->floor.radius > 0;
        memset(places[1].scene.system->neighbourhoods, 0, WALKERS * sizeof *near);
    }
    assert_true(remembered[0] > 4 * prop_count && remembered[1] > 100);
    for (uint32_t i = 0; i < 2; i++) {
        yard_close(&places[i].scene);
        gw_level_destroy(places[i].mat);
    }
}

TEST(walkers_among_things_that_come_and_go_walk_as_if_they_looked_at_every_step)
{
    walk_with_and_without_memory(4, PROPS, false);
    walk_with_and_without_memory(5, 10, false);
    walk_with_and_without_memory(6, PROPS, true);
    walk_with_and_without_memory(7, 10, true);
    walk_with_and_without_memory(8, 0, false);
}

/* A short walker that has taken a few steps along x, and knows a wide floor with one far crate. */
static gw_character_id set_out(yard *scene, gw_body_id *crate)
{
    mesh_floor(&scene->mesh, 20, 0);
    mesh_floor(&scene->walkable, 20, 0);
    yard_open(scene);
    assert_ok(gw_space_add_body(scene->space, NULL, &(gw_pose){{-9, 0.5f, 9}, {0, 0, 0, 1}}, crate,
                                NULL));
    assert_ok(gw_thing_set_stops(scene->space, (gw_thing){GW_THING_BODY, *crate}, GW_STOPS_WALKERS,
                                 NULL));
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.height = 0.6f;
    params.radius = 0.1f;
    params.rides_parts = 1;
    gw_character_id id = yard_enter(scene, &params, v3(0, 0, -10));
    yard_walk(scene, id, v3(1.2f, 0, 0));
    yard_step(scene, 5);
    return id;
}

TEST(walker_steps_onto_a_mat_that_is_laid_ahead_on_the_floor_that_it_knows)
{
    yard scene = {0};
    gw_body_id crate;
    gw_character_id id = set_out(&scene, &crate);
    yard_add_box(&scene, v3(1, 0.1f, 1), v3(1.4f, 0, -10));
    yard_step(&scene, 50);
    assert_at(yard_feet(&scene, id), v3(1.1f, 0.05f, -10), 1e-3f);
    yard_close(&scene);
}

/* It waits far off, or walks on there, on a deck where there is no navmesh. */
static void go_away_and_meet_the_crate(bool walks_on)
{
    yard scene = {0};
    gw_body_id crate;
    gw_character_id id = set_out(&scene, &crate);
    yard_add_box(&scene, v3(4, 1, 4), v3(9, 2.5f, 0));
    yard_walk(&scene, id, v3(walks_on ? 1.2f : 0, 0, 0));
    assert_ok(gw_character_set_position(scene.system, id, v3(9, walks_on ? 3 : 0, 0), NULL));
    assert_ok(
        gw_space_set_body_pose(scene.space, crate, &(gw_pose){{1, 0.5f, -10}, {0, 0, 0, 1}}, NULL));
    yard_step(&scene, 2);
    assert_ok(gw_character_set_position(scene.system, id, v3(0, 0, -10), NULL));
    yard_walk(&scene, id, v3(1.2f, 0, 0));
    yard_step(&scene, 30);
    assert_at(yard_feet(&scene, id), v3(0.4f, 0, -10), 2e-3f);
    yard_close(&scene);
}

TEST(walker_that_was_away_meets_the_crate_that_came_meanwhile)
{
    go_away_and_meet_the_crate(false);
    go_away_and_meet_the_crate(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            links_near_a_new_tile_are_found_over_many_ticks_and_as_soon_whatever_is_cached),
        cmocka_unit_test(
            walkers_among_things_that_come_and_go_walk_as_if_they_looked_at_every_step),
        cmocka_unit_test(walker_steps_onto_a_mat_that_is_laid_ahead_on_the_floor_that_it_knows),
        cmocka_unit_test(walker_that_was_away_meets_the_crate_that_came_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
