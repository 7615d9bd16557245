/* A hairline crack or a T-junction stops every mechanic alike, even one that is aimed along it. */
#include "plot.h"
#include "support/test.h"

typedef enum wall_kind {
    NO_WALL,
    CRACKED,
    T_JUNCTIONS
} wall_kind;

/* A sheet at x = 2, with an upright seam at z = 0. */
static gw_level *build_wall(const plot *place, wall_kind kind)
{
    test_mesh mesh = {0};
    float gap = kind == CRACKED ? 0.0001f : 0;
    mesh_quad(&mesh, v3(2, -1, -31), v3(2, 9, -31), v3(2, 9, -gap), v3(2, -1, -gap));
    for (uint32_t row = 0; row < 37; row++) {
        float low = -1 + 10 * (float)row / 37;
        float high = -1 + 10 * (float)(row + 1) / 37;
        mesh_quad(&mesh, v3(2, low, gap), v3(2, high, gap), v3(2, high, 31), v3(2, low, 31));
    }
    /* A lean makes the seam's own corners round off its line. */
    for (uint32_t i = 0; i < 3 * mesh.count; i++) {
        mesh.corners[i].x += 0.013f * mesh.corners[i].y;
    }
    mesh_place(&mesh, &place->at);
    gw_level *wall = mesh_level(&mesh);
    mesh_free(&mesh);
    return wall;
}

/* A bit for each of lightning, fire and a blade that got to the far side. */
static uint32_t what_gets_through(uint32_t seed, wall_kind kind)
{
    plot place = plot_open(seed, NULL, NULL);
    gw_level *wall = build_wall(&place, kind);
    if (kind != NO_WALL) {
        assert_ok(gw_tile_add(place.space, 1, wall, NULL));
    }
    gw_target_params small = GW_TARGET_PARAMS_DEFAULT;
    small.radius = 0.05f;
    gw_target_id target;
    assert_ok(gw_target_add(place.space, &small, plot_point(&place, 2.1f, 0.3f, 0), &target, NULL));
    gw_grass_system *grass = gw_world_grass(place.world);
    gw_vec3 root = plot_point(&place, 2.4f, 0, 0);
    gw_field_id field;
    assert_ok(gw_grass_plant(grass, NULL, &root, 1, &field, NULL));

    assert_ok(gw_grass_cut(grass, plot_point(&place, 1.6f, 0, 0), 2, NULL));
    assert_ok(gw_world_step(place.world, NULL));
    gw_grass_sample sample;
    assert_ok(gw_grass_sample_at(grass, root, 0.2f, &sample, NULL));
    assert_ok(gw_lightning_chain(gw_world_lightning(place.world), NULL, NULL,
                                 &(gw_bolt_end){plot_point(&place, 0, 1, 0), 0}, 0, NULL, NULL));
    bool is_struck = plot_damage(&place, 30, target, GW_CAUSE_LIGHTNING) > 0;
    plot_ignite(&place, 1.85f, 0);
    bool is_burnt = plot_damage(&place, 60, target, GW_CAUSE_FIRE) > 0;
    plot_close(&place);
    gw_level_destroy(wall);
    return (uint32_t)is_struck | (uint32_t)is_burnt << 1 | (uint32_t)(sample.cut > 0) << 2;
}

TEST(nothing_gets_through_a_crack_or_a_row_of_t_junctions)
{
    for (uint32_t seed = 0; seed < test_rounds(24, 600); seed++) {
        assert_int_equal(what_gets_through(seed, NO_WALL), 7);
        assert_int_equal(what_gets_through(seed, CRACKED), 0);
        assert_int_equal(what_gets_through(seed, T_JUNCTIONS), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_gets_through_a_crack_or_a_row_of_t_junctions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
