/* What a scene's choices do to its level, in the game and in `inspect`. */
#define _XOPEN_SOURCE 700
#include "../scene/scenes.h"

#include <stdio.h>

/* A floor, a wall at x = 0 that is a trigger, and a strip that a level editor meant as a navmesh.
 */
static const char *write_map(void)
{
    return scratch_text("map.obj", "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"
                                   "o it's_LOD1\nusemtl flags/trigger\n"
                                   "v 0 0 -9\nv 0 9 -9\nv 0 9 9\nv 0 0 9\nf 5 6 7 8\n"
                                   "o NavMesh\nusemtl area3\nv 1 0 0\nv 1 0 4\nv 3 0 4\nf 9 10 11\n"
                                   "o Paperclip_LOD0\nf 9 10 11\n");
}

static struct game *open_map(const char *level_keys)
{
    write_map();
    return open_game(
        scratch_json(
            "map.json",
            "{'version': 2, 'level': {'file': 'map.obj'%s}, 'duration': 1, "
            "'characters': [{'position': [1.5, 0, 3]}], 'targets': [{'position': [-2, 1, 0]}], "
            "'script': [{'do': 'chain', 'from': [2, 1, 0], 'params': {'range': 4.5}, 'to': "
            "'targets[0]'}]}",
            level_keys),
        false);
}

static uint32_t chain_hits(const char *level_keys)
{
    struct game *game = open_map(level_keys);
    uint32_t hits = collect(game, GW_EVENT_CHAIN_HIT)->count;
    game_destroy(game);
    return hits;
}

TEST(lightning_passes_what_is_ignored_or_only_visible)
{
    assert_int_equal(chain_hits(""), 0);
    assert_int_equal(chain_hits(", 'collision_only': ['flags/*']"), 0);
    assert_int_not_equal(chain_hits(", 'ignore': ['flags/*']"), 0);
    assert_int_not_equal(chain_hits(", 'visible_only': ['*_LOD1']"), 0);
}

TEST(a_mesh_of_the_level_can_be_its_navmesh)
{
    struct game *game = open_map(", 'navmesh_only': ['NavMesh']");
    gw_navmesh_info info;
    assert_ok(gw_navmesh_get_info(game->navmesh, &info, NULL));
    assert_near(info.walkable_area, 4, 1e-3);
    assert_int_equal(game->model->triangle_count, 5);
    game_destroy(game);
}

TEST(a_scene_can_name_any_of_300_materials)
{
    FILE *file = fopen(scratch_text("many.obj", "# A strip of each material.\n"), "a");
    for (int i = 0; i < 300; i++) {
        fprintf(file, "usemtl m%d\nv %d 0 -9\nv %d 0 9\nv %d 0 9\nv %d 0 -9\nf -4 -3 -2 -1\n", i,
                9 * i, 9 * i, 9 * i + 9, 9 * i + 9);
    }
    fclose(file);
    for (int lit = 279; lit <= 280; lit++) {
        struct game *game = open_game(
            scratch_json(
                "many.json",
                "{'version': 1, 'level': 'many.obj', 'duration': 1, 'materials': {'m280': "
                "{'flammability': 0}}, "
                "'script': [{'do': 'ignite', 'position': [%g, 0, 0], 'params': {'rings': 2}}]}",
                9 * lit + 4.5),
            false);
        assert_int_equal(collect(game, GW_EVENT_FLAME_LIT)->count > 0, lit == 279);
        game_destroy(game);
    }
}

static const char *inspect(const char *options)
{
    static char report[4096];
    char command[1024];
    snprintf(command, sizeof command, "'%s' inspect '%s' %s", GW_PROGRAM, write_map(), options);
    FILE *pipe = popen(command, "r");
    report[fread(report, 1, sizeof report - 1, pipe)] = 0;
    assert_int_equal(pclose(pipe), 0);
    return report;
}

#define assert_has(text, words) expect(strstr(text, words), "no \"%s\" in: %s", words, text)

TEST(inspect_lists_names_and_its_hints_can_be_pasted)
{
    const char *report = inspect("");
    assert_has(report, "objects: \"Floor\" (2), \"it's_LOD1\" (2), \"NavMesh\" (1)");
    assert_has(report, "trigger or another unseen volume: --ignore 'flags/trigger'\n");
    assert_has(report, "lower level of detail: --ignore 'it'\\''s_LOD1'\n");
    assert_has(report, "--navmesh-only 'NavMesh'\n");
    assert_null(strstr(report, "hint: \"Paperclip"));
    report = inspect("--ignore 'it'\\''s_LOD1' --navmesh-only NavMesh --ignore typo");
    assert_has(report, "triangles: 3\n");
    assert_has(report, "ignored: 2 triangles\n");
    assert_has(report, "that matches \"typo\"");
    expect(!strstr(report, "hint:"), "%s", report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lightning_passes_what_is_ignored_or_only_visible),
        cmocka_unit_test(a_mesh_of_the_level_can_be_its_navmesh),
        cmocka_unit_test(a_scene_can_name_any_of_300_materials),
        cmocka_unit_test(inspect_lists_names_and_its_hints_can_be_pasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
