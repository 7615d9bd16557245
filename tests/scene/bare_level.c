/* What the program makes of a level with no scene: its preview, and its warnings. */
#include "level/doubts.h"
#include "scene/vector.h"
#include "scenes.h"
#include "support/levels.h"

#include <stdio.h>

#define DEMO GW_SOURCE_DIR "/scenes/demo.obj"

static void assert_in_picture(const struct game *game, gw_vec3 point, const char *what)
{
    struct game_view view = game_camera(game, 1);
    gw_vec3 ahead = vec_between(view.position, view.target);
    gw_vec3 to = vec_between(view.position, point);
    double off = acosf(fminf(vec_dot(ahead, to) / vec_length(ahead) / vec_length(to), 1)) / DEGREE;
    gw_hit hit;
    assert_ok(gw_level_raycast(game->level, view.position, vec_mix(view.position, point, 0.97f),
                               &hit, NULL));
    expect(off < view.fov * 0.85 && !hit.hit, "%s: the camera misses %s", game->scene->path, what);
}

static void assert_poster(const struct game *game, bool has_walls)
{
    const struct game_thing *hero = &game->things[scene_find(game->scene, "hero")];
    gw_character_state state;
    assert_ok(gw_character_get_state(gw_world_jump(game->world), hero->handle, 1, &state, NULL));
    expect(state.airborne, "%s: nobody is in the air", game->scene->path);
    assert_in_picture(game, vec_raise(state.position, state.height / 2), "the jump");
    assert_in_picture(game, game->things[scene_find(game->scene, "pit")].pose.position, "the hole");

    static gw_flame flames[2048];
    uint32_t count, on_walls = 0, tilted = 0;
    assert_ok(gw_fire_draw_flames(gw_world_fire(game->world), 1, flames, 2048, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        on_walls += fabsf(flames[i].normal.y) < 0.5f;
    }
    expect(count && (!has_walls || on_walls >= 8), "%s: %u flames on walls", game->scene->path,
           on_walls);
    assert_ok(gw_lightning_draw_mesh(gw_world_lightning(game->world), 1, state.position, NULL, 0,
                                     &count, NULL));
    assert_true(count > 0);
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        gw_quat turn = game->things[i].pose.rotation;
        tilted += game->things[i].alive && hypotf(turn.x, turn.z) > 0.08f;
    }
    expect(tilted, "%s: no crate tips", game->scene->path);
}

static void assert_preview(const char *path, bool has_walls)
{
    struct game *game = open_game(path, false);
    assert_true(game_write(game, scratch_path("preview.json"), NULL));
    bool landed = false, swallowed = false, trampled = false;
    while (game_time(game) < game->scene->duration) {
        game_step(game);
        for (const struct game_event *e = game->events; e < game->events + game->event_count; e++) {
            expect(e->core.type != GAME_EVENT_SKIPPED, "%s: %s", path, e->reason);
            landed |= e->core.type == GW_EVENT_LAND;
            swallowed |= e->core.type == GW_EVENT_SWALLOW;
            trampled |= e->core.type == GAME_EVENT_PROBE && e->probe.pressed > 0.2f;
        }
        if (game_tick(game) == game_tick_at(game, game->scene->poster)) {
            assert_poster(game, has_walls);
        }
    }
    expect(landed && swallowed && trampled, "%s: %d %d %d", path, landed, swallowed, trampled);
    assert_int_equal(replay(scratch_path("preview.json")), gw_world_hash(game->world));
    game_destroy(game);
}

static const char *quad(float half, const char *face)
{
    return scratch_text("quad.obj", "v %g 0 %g\nv %g 0 %g\nv %g 0 %g\nv %g 0 %g\nf %s\n", -half,
                        -half, -half, half, half, half, half, -half, face);
}

TEST(a_lone_quad_of_any_size_or_winding_shows_all_five)
{
    assert_preview(quad(10, "1 2 3 4"), false);
    assert_preview(quad(5, "4 3 2 1"), false);
    assert_preview(quad(0.5f, "1 2 3 4"), false);
    assert_preview(quad(5000, "1 2 3 4"), false);
}

TEST(real_levels_show_all_five_with_fire_on_their_walls)
{
    assert_preview(YARD, true);
    assert_preview(DEMO, true);
    for (size_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        const char *name = real_level_names[i];
        const char *path = real_level_path(name);
        if (path) {
            assert_preview(path,
                           strstr("dungeon.obj nav_test.obj house.obj zdm2.glb", name) != NULL);
        }
    }
}

TEST(a_room_that_is_one_outward_box_shows_all_five)
{
    assert_preview(scratch_text("room.obj", "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\n"
                                            "v -10 4 -10\nv -10 4 10\nv 10 4 10\nv 10 4 -10\n"
                                            "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\n"
                                            "f 3 4 8 7\nf 4 1 5 8\n"),
                   false);
}

/* A lattice of walkways, too narrow for a character of full size to stand on. */
static const char *walkways(float side, float width, float pitch)
{
    FILE *file = fopen(scratch_text("walkways.obj", "# Walkways\n"), "a");
    for (int i = 0; (float)i * pitch + width <= side; i++) {
        float a = (float)i * pitch, b = a + width;
        fprintf(file, "v %g 0 0\nv %g 0 %g\nv %g 0 %g\nv %g 0 0\nf -4 -3 -2 -1\n", a, a, side, b,
                side, b);
        fprintf(file, "v 0 0 %g\nv 0 0 %g\nv %g 0 %g\nv %g 0 %g\nf -4 -3 -2 -1\n", a, b, side, b,
                side, a);
    }
    fclose(file);
    return scratch_path("walkways.obj");
}

TEST(on_narrow_walkways_the_preview_shrinks_until_the_character_can_jump)
{
    static const float lattices[][3] = {{6, 0.5f, 1}, {4, 0.3f, 0.7f}, {12, 0.7f, 1.2f}};
    for (size_t i = 0; i < sizeof lattices / sizeof *lattices; i++) {
        struct game *game =
            open_game(walkways(lattices[i][0], lattices[i][1], lattices[i][2]), false);
        bool landed = false;
        while (game_time(game) < 4) {
            game_step(game);
            for (uint32_t k = 0; k < game->event_count; k++) {
                landed |= game->events[k].core.type == GW_EVENT_LAND;
            }
        }
        expect(landed, "nobody jumps on lattice %zu", i);
        game_destroy(game);
    }
}

TEST(a_level_with_no_floor_is_refused)
{
    assert_not_opened(GW_SOURCE_DIR "/tests/scene/gate.obj", "has no floor");
}

/* Reading a good level with the wrong settings gives what a bad one would. */
static struct level_doubts diagnose(const char *path, float scale, bool on_its_side)
{
    gw_import_params import = GW_IMPORT_PARAMS_DEFAULT;
    gw_model *model;
    assert_ok(gw_model_import(path, &import, &model, NULL));
    gw_vec3 *positions = calloc(model->vertex_count, sizeof *positions);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        gw_vec3 at = vec_times(model->positions[i], scale);
        positions[i] = on_its_side ? (gw_vec3){at.x, -at.z, at.y} : at;
    }
    struct level_doubts doubts =
        level_doubt(positions, model->indices, model->triangle_count, &import);
    free(positions);
    gw_model_destroy(model);
    return doubts;
}

static void assert_diagnosed(const char *path)
{
    struct level_doubts found = diagnose(path, 1, false);
    expect(!found.unit[0] && !found.axis[0], "%s: %s%s", path, found.unit, found.axis);
    found = diagnose(path, 100, false);
    expect(found.unit[0] && !found.axis[0], "%s: centimetres", path);
    found = diagnose(path, 1, true);
    expect(!found.unit[0] && strstr(found.axis, "Z up"), "%s: Z up", path);
}

TEST(a_doubt_of_the_unit_offers_each_common_one)
{
    struct level_doubts found = diagnose(quad(20, "1 2 3 4"), 32, false);
    assert_near(found.guesses[0].scale, 1.0 / 32, 0);
    assert_near(found.guesses[0].size, 40, 1e-3);
    assert_near(found.guesses[2].scale, 0.01, 1e-9);
}

TEST(centimetres_and_z_up_get_a_warning_that_names_the_fix)
{
    assert_diagnosed(YARD);
    assert_diagnosed(DEMO);
    assert_diagnosed(quad(5, "1 2 3 4"));
    for (size_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        const char *path = real_level_path(real_level_names[i]);
        if (path) {
            assert_diagnosed(path);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_quad_of_any_size_or_winding_shows_all_five),
        cmocka_unit_test(real_levels_show_all_five_with_fire_on_their_walls),
        cmocka_unit_test(a_room_that_is_one_outward_box_shows_all_five),
        cmocka_unit_test(on_narrow_walkways_the_preview_shrinks_until_the_character_can_jump),
        cmocka_unit_test(a_doubt_of_the_unit_offers_each_common_one),
        cmocka_unit_test(a_level_with_no_floor_is_refused),
        cmocka_unit_test(centimetres_and_z_up_get_a_warning_that_names_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
