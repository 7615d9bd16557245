/* Tiles of level: seams, order, cracks, and the memory of their shapes. */
#include "support/tiles.h"

#include "space/query.h"
#include "support/counting.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

static gw_space *tiled_space(const test_tiles *tiles)
{
    gw_space *space;
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_tiles = tiles->count;
    assert_ok(gw_space_create(NULL, &config, NULL, &space, NULL));
    tiles_add_all(tiles, space);
    return space;
}

typedef struct answers {
    gw_hit ray, sweep, nearest;
} answers;

static answers ask(const gw_space *space, gw_vec3 from, gw_vec3 to)
{
    answers got;
    assert_ok(gw_space_raycast(space, from, to, &got.ray, NULL));
    assert_ok(gw_space_sweep(space, &(gw_capsule){from, v3_raised(from, 1), 0.3f}, v3_sub(to, from),
                             &got.sweep, NULL));
    assert_ok(gw_space_nearest(space, from, 10, &got.nearest, NULL));
    return got;
}

/* Half of the rays end just past a point of a seam, where a gap would be. */
static void check_tiled(const test_mesh *mesh, const char *name)
{
    test_tiles orders[2] = {tiles_cut(mesh, 16, 1), tiles_cut(mesh, 16, 2)};
    gw_space *spaces[2] = {tiled_space(&orders[0]), tiled_space(&orders[1])};
    oracle *truth = oracle_create(mesh);
    surface_sampler ground = sampler_create(mesh, -1);
    gw_random random = random_seeded(3);
    for (uint32_t round = 0; round < test_rounds(1500, 100000); round++) {
        gw_vec3 normal;
        gw_vec3 aim = sampler_point(&ground, &random, &normal);
        aim.x = round % 2 ? 16 * roundf(aim.x / 16) : aim.x;
        gw_vec3 way = v3_scale(random_direction(&random), round % 5 ? 3.0f : 60.0f);
        way.x = round % 4 == 1 ? 0 : way.x;
        gw_vec3 from = v3_sub(aim, way);
        gw_vec3 to = v3_add(aim, way);
        answers got = ask(spaces[0], from, to);
        answers again = ask(spaces[1], from, to);
        assert_memory_equal(&got, &again, sizeof got);

        float fraction = oracle_ray(truth, from, to, NULL);
        if (fabsf(got.ray.fraction - (fraction < 0 ? 1 : fraction)) * 2 * v3_length(way) > 1e-2f) {
            /* Only a ray that grazes may differ. The sealed one then stops no later, or else while
             * it has yet to get further from the surface than a cut corner is rounded. */
            gw_query sealed = {.space = spaces[0], .sealed = true};
            gw_hit hit;
            gw_query_ray(&sealed, from, to, &hit, NULL);
            gw_vec3 between = v3_lerp(from, to, (fraction + hit.fraction) / 2);
            expect(hit.hit &&
                       (fraction < 0 || hit.fraction <= fraction + 1e-4f ||
                        oracle_distance(truth, between, between, 1) < 5e-4) &&
                       oracle_distance(truth, hit.position, hit.position, 1) <
                           max_f(2e-3f, safe_margin(from)),
                   "%s, ray %u", name, round);
        }
        assert_near(got.nearest.hit ? got.nearest.distance : 10,
                    oracle_distance(truth, from, from, 10), 1e-3);
        gw_vec3 stop = v3_lerp(from, to, got.sweep.fraction);
        double gap = oracle_distance(truth, stop, v3_raised(stop, 1), 1);
        expect(got.sweep.fraction == 0 || (gap > 0.299 && (!got.sweep.hit || gap < 0.301)),
               "%s, sweep %u", name, round);
    }
    for (int i = 0; i < 2; i++) {
        gw_space_destroy(spaces[i]);
        tiles_free(&orders[i]);
    }
    sampler_free(&ground);
    oracle_destroy(truth);
}

TEST(tiles_in_any_order_answer_as_embree_does_on_the_whole)
{
    test_mesh mesh = {0};
    gw_random random = random_seeded(9);
    mesh_floor(&mesh, 50, 0);
    for (int i = 0; i < 200; i++) {
        gw_vec3 corner = random_point_in(&random, (gw_box){{-48, -1, -48}, {44, 3, 44}});
        mesh_box(&mesh, corner,
                 v3_add(corner, random_point_in(&random, (gw_box){{1, 1, 1}, {6, 6, 6}})));
    }
    check_tiled(&mesh, "blocks");
    mesh_free(&mesh);
    for (int i = 0; i < REAL_LEVEL_COUNT; i++) {
        if (real_level_load(real_level_names[i], &mesh)) {
            check_tiled(&mesh, real_level_names[i]);
            mesh_free(&mesh);
        }
    }
}

TEST(a_hairline_crack_stops_a_sealed_ray_and_a_slot_does_not)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        placement at = placement_seeded(seed);
        float gap = seed < 12 ? 0.0002f : 0.05f;
        test_mesh mesh = {0};
        mesh_box(&mesh, v3(-3, 0, 0), v3(-gap / 2, 3, 0));
        mesh_box(&mesh, v3(gap / 2, 0, 0), v3(3, 3, 0));
        mesh_floor(&mesh, 5, 0);
        mesh_place(&mesh, &at);
        test_tiles tiles = tiles_cut(&mesh, 2, seed);
        gw_space *space = tiled_space(&tiles);
        gw_query sealed = {.space = space, .sealed = true};
        gw_vec3 from = place_point(&at, v3(-0.5f, 1, -2));
        gw_vec3 to = place_point(&at, v3(0.5f, 1, 2));
        gw_hit hit;
        assert_int_equal(gw_query_ray_blocked(&sealed, from, to), seed < 12);
        assert_int_equal(gw_query_ray(&sealed, from, to, &hit, NULL), seed < 12);
        assert_near(hit.fraction, seed < 12 ? 0.5 : 1, 3e-3);

        /* Thickness does not shorten a ray at the surface where it ends, nor block one that stops
         * short. */
        assert_true(gw_query_ray(&sealed, from, v3_raised(from, -2), &hit, NULL));
        assert_near(hit.fraction, 0.5, 1e-6);
        assert_false(gw_query_ray_blocked(&sealed, from, v3_raised(from, -0.9995f)));
        gw_space_destroy(space);
        tiles_free(&tiles);
        mesh_free(&mesh);
    }
}

static gw_level *square_at(float y)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 1, y);
    gw_level *level = mesh_level(&mesh);
    mesh_free(&mesh);
    return level;
}

TEST(any_number_of_shapes_come_and_go_and_leave_no_memory_behind)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, &allocator, &space, NULL));
    size_t settled = 0;
    for (uint32_t i = 0; i < 500; i++) {
        gw_level *shape = square_at((float)i);
        gw_part_id part;
        assert_ok(gw_part_add(space, shape, &(gw_pose){.rotation.w = 1}, &part, NULL));
        assert_ok(gw_tile_add(space, (uint64_t)i << 40, shape, NULL));
        assert_refused(gw_tile_add(space, (uint64_t)i << 40, shape, &error), GW_ERROR_INVALID,
                       "key");
        assert_ok(gw_part_remove(space, part, NULL));
        assert_refused(gw_space_release_shape(space, shape, &error), GW_ERROR_INVALID, "shape");
        assert_ok(gw_tile_remove(space, (uint64_t)i << 40, NULL));
        assert_refused(gw_tile_remove(space, (uint64_t)i << 40, &error), GW_ERROR_NOT_FOUND, "key");
        assert_ok(gw_space_release_shape(space, shape, NULL));
        assert_refused(gw_space_release_shape(space, shape, &error), GW_ERROR_NOT_FOUND, "shape");
        gw_level_destroy(shape);
        settled = settled ? settled : memory.bytes;
        assert_int_equal(memory.bytes, settled);
    }
    gw_space_destroy(space);
    assert_int_equal(memory.bytes, 0);
}

TEST(more_shapes_than_parts_may_be_on_loan_and_an_equal_one_takes_over)
{
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_level *shapes[200];
    gw_part_id part;
    for (uint32_t i = 0; i < 200; i++) {
        shapes[i] = square_at((float)(i % 100));
        assert_ok(gw_part_add(space, shapes[i], &(gw_pose){.rotation.w = 1}, &part, NULL));
        assert_ok(i < 199 ? gw_part_remove(space, part, NULL) : GW_OK);
    }
    assert_ok(gw_space_release_shape(space, shapes[199], NULL));
    gw_level_destroy(shapes[199]);
    gw_hit hit;
    assert_ok(gw_space_raycast(space, v3(0, 200, 0), v3(0, 0, 0), &hit, NULL));
    assert_true(hit.part == part && hit.position.y == 99);
    gw_space_destroy(space);
    for (uint32_t i = 0; i < 199; i++) {
        gw_level_destroy(shapes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_in_any_order_answer_as_embree_does_on_the_whole),
        cmocka_unit_test(a_hairline_crack_stops_a_sealed_ray_and_a_slot_does_not),
        cmocka_unit_test(any_number_of_shapes_come_and_go_and_leave_no_memory_behind),
        cmocka_unit_test(more_shapes_than_parts_may_be_on_loan_and_an_equal_one_takes_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
