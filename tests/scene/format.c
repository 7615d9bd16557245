/* Reading and writing scene files. */
#define _XOPEN_SOURCE 700
#include "base/random.h"
#include "scene/files.h"
#include "scene/schema.h"
#include "scenes.h"

#include <stdio.h>
#include <unistd.h>

#define HERO "'characters': [{'name': 'hero', 'position': [0, 0, 0]}], "
#define IGNITE(params) "'script': [{'do': 'ignite', 'position': [0, 0, 0], 'params': " params "}]"

static struct scene *read_scene(const char *path)
{
    struct problem problem;
    struct scene *scene = scene_read(path, &problem);
    expect(scene, "%s", problem.text);
    return scene;
}

TEST(a_mistake_is_named_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"'durration': 1", "durration: unknown key; did you mean \"duration\"?"},
        {"'Props': []", "did you mean \"props\"?"},
        {"'props': [{'pos': [0, 0, 0]}]", "props[0].pos: unknown key; did you mean \"position\"?"},
        {"'props': [{}]", "props[0]: the key \"position\" is missing"},
        {"'props': {}", "props: must be a list, not an object"},
        {"'props': [{'position': [0, 0]}]", "must be a list of three numbers, not a list of 2"},
        {"'props': [{'position': [0, '1', 0]}]", "position[1]: must be a number, not the text"},
        {"'props': [{'position': [0, 1e300, 0]}]", "position[1]: 1e+300 is out of range"},
        {"'props': [{'position': [0, 0, 0], 'shape': 'spere'}]", "did you mean \"sphere\"?"},
        {"'props': [{'position': [0, 0, 0], 'size': 0}]", "props[0].size: 0 is out of range"},
        {"'props': [{'position': [0, 0, 0], 'color': 'red'}]", "color: must be \"#rrggbb\""},
        {HERO "'holes': [{'name': 'hero', 'position': [0, 0, 0]}]",
         "already the name of characters[0]"},
        {IGNITE("{'rigns': 3}"), "script[0].params.rigns: unknown key; did you mean \"rings\"?"},
        {IGNITE("{'rings': 0}"), "script[0].params.rings: 0 is out of range: the limits are 1 and"},
        {IGNITE("{'rings': 2.5}"), "rings: must be a whole number, not 2.5"},
        {IGNITE("{'rings': null}"), "rings: must be a number, not null"},
        {IGNITE("{'pattern': 1}"), "pattern: must be one of \"flood\", \"spokes\", not 1"},
        {IGNITE("[]"), "script[0].params: must be an object"},
        {"'rules': {'holes_stop_fire': 'no'}", "rules.holes_stop_fire: must be true or false"},
        {"'script': [{'do': 'ignit'}]",
         "script[0].do: unknown action \"ignit\"; did you mean \"ignite\"?"},
        {"'script': [{'at': 1}]", "script[0]: the key \"do\" is missing"},
        {"'script': [{'at': -1, 'do': 'probe'}]", "script[0].at: -1 is out of range"},
        {HERO "'script': [{'do': 'jump', 'who': 'heor'}]",
         "who: unknown name \"heor\"; did you mean \"hero\"?"},
        {HERO "'script': [{'do': 'spin', 'who': 'hero', 'velocity': [0, 1, 0]}]",
         "who: must name a part"},
        {HERO "'script': [{'do': 'chain', 'from': 'hero', 'to': [1, 1, 1]}]", "to: must name a"},
        {"'script': [{'do': 'tune', 'group': 'config', 'params': {}}]", "group: cannot change"},
        {"'camera': {'position': [1, 1, 1], 'target': [1, 1, 1]}", "camera: its position and"},
        {"'duration': 3601", "duration: 3601 is out of range: the limits are 0 and 3600"},
        {"'seed': 1,\n'seed': 2", "line 2, column 6: malformed JSON: duplicate"},
        {"\n\n'seed': NaN", "line 3"},
        {"'materials': {'stne': {}}",
         "materials.stne: the level has no material \"stne\"; did you mean \"stone\"?"},
        {"'characters': [{'position': [0, 90, 0]}]", "characters[0]: position"},
        {"'characters': [{'position': [0, 0, 0], 'facing': [0, 0, 0]}]", "characters[0]: facing"},
        {"'characters': [{'position': [0, 0, 0], 'params': {'speed': 3}}]",
         "params.speed: belongs in a row of \"stages\""},
        {"'holes': [{'position': [0, 0, 0]}, {'position': [0, 9, 0]}]", "holes[1]: position"},
        {"'grass': [{'min': [30, 0, 30], 'max': [31, 1, 31]}]", "grass[0]: box"},
        {"'grass': [{'min': [30, 0, 30], 'max': [31, 1, 31], 'materials': ['trf']}]",
         "materials[0]: the level has no"},
        {"'parts': [{'file': 'absent.obj', 'position': [0, 0, 0]}]", "parts[0].file: "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_not_opened(yard_scene(cases[i][0]), cases[i][1]);
    }
}

TEST(a_file_that_is_no_scene_is_refused)
{
    assert_not_opened(scratch_path("absent.json"), "No such file");
    assert_not_opened(scratch_text("a.json", "%s", ""), "line 1, column 0");
    assert_not_opened(scratch_text("a.json", "[]"), "top level: must be an object");
    assert_not_opened(scratch_json("a.json", "{'version': 1}"), "\"level\" is missing");
    assert_not_opened(scratch_json("a.json", "{'level': 'a.obj'}"), "\"version\" is missing");
    assert_not_opened(scratch_json("a.json", "{'new': 0, 'version': 3}"),
                      "version: must be 1 or 2");
    assert_not_opened(scratch_json("a.json", "{'version': 1, 'level': 'no.obj'}"),
                      "no.obj: cannot be read");
    assert_not_opened(scratch_text("level.stl", "solid"), "a level ends in .obj");
    assert_not_opened(scratch_text("flat.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n"),
                      "no triangles with any area");
}

TEST(a_scene_saved_on_windows_reads_as_a_clean_one)
{
    struct scene *scene = read_scene(scratch_json(
        "\xE5\x9C\xBA \xE6\x99\xAF/A.JSON",
        "\xEF\xBB\xBF{\r\n\t'version': 1.0,\r\n\t'level': 'b c.obj',\r\n\t'seed': 4e1\r\n}\r\n"));
    assert_string_equal(scene->level, scratch_path("\xE5\x9C\xBA \xE6\x99\xAF/b c.obj"));
    assert_int_equal(scene->seed, 40);
    scene_destroy(scene);
}

TEST(a_value_written_as_its_limit_is_in_range)
{
    struct scene *scene =
        read_scene(yard_scene(IGNITE("{'flame_radius': 0.05, 'seed': 4294967295}")));
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    scene_params_apply(&scene->actions[0].params, gw_fire_params_table(), &params);
    assert_near(params.flame_radius, 0.05f, 0);
    assert_int_equal(params.seed, UINT32_MAX);
    assert_int_equal(params.rings, 10);
    scene_destroy(scene);
}

static const char *repeated(const char *key, const char *entry, int count)
{
    const char *path =
        scratch_json("long.json", "{'version': 1, 'level': '%s', '%s': [", YARD, key);
    FILE *file = fopen(path, "a");
    for (int i = 0; i < count; i++) {
        fprintf(file, "%s%s", i ? "," : "", entry);
    }
    fputs("]}", file);
    fclose(file);
    return path;
}

TEST(a_scene_past_a_limit_is_refused)
{
    assert_not_opened(repeated("script", "0", SCENE_MAX_ACTIONS + 1), "past the limit of 100000");
    assert_not_opened(repeated("script", "{}", 1100000), "limit of 2000000 values");
    assert_not_opened(repeated("props", "0", SCENE_MAX_THINGS + 1), "past the limit of 20000");
    assert_not_opened(repeated("holes", "{\"position\": [0, 0, 0]}", 1025), "1025 holes");
    assert_not_opened(
        repeated("script",
                 "{\"do\": \"ignite\", \"position\": [0, 0, 0], \"params\": {\"rings\": 50}}", 500),
        "flames at once, past the limit");
    assert_not_opened(repeated("grass", "{\"min\": [-99, -1, -99], \"max\": [99, 1, 99]}", 501),
                      "about 16032000 tufts");
    const char *path = yard_scene("");
    assert_int_equal(truncate(path, SCENE_MAX_BYTES + 1), 0);
    assert_not_opened(path, "limit of 16 MB");
}

static void assert_same_file(const char *a, const char *b)
{
    char *real_a = a ? realpath(a, NULL) : NULL;
    char *real_b = b ? realpath(b, NULL) : NULL;
    expect(a ? real_a && real_b && strcmp(real_a, real_b) == 0 : !b, "%s is not %s", b, a);
    free(real_a);
    free(real_b);
}

static void assert_same_thing(struct scene_thing *a, const struct scene_thing *b)
{
    assert_same_file(a->file, b->file);
    assert_int_equal(a->stage_count, b->stage_count);
    assert_memory_equal(a->stages, b->stages, a->stage_count * sizeof *a->stages);
    assert_int_equal(a->materials.count, b->materials.count);
    assert_memory_equal(a->materials.names, b->materials.names,
                        a->materials.count * SCENE_NAME_SIZE);
    assert_memory_equal(&a->params, &b->params, sizeof a->params);
    assert_memory_equal(&a->fuel, &b->fuel, sizeof a->fuel);
    assert_memory_equal(a, b, offsetof(struct scene_thing, absent) + sizeof a->absent);
    assert_true(a->scale == b->scale && strcmp(a->material, b->material) == 0);
}

static void assert_reads_back(const struct scene *a)
{
    struct problem problem;
    const char *path = scratch_path("else where/copy.json");
    expect(scene_write(a, path, &problem), "%s", problem.text);
    struct scene *b = read_scene(path);
    assert_same_file(a->level, b->level);
    assert_true(a->seed == b->seed && a->duration == b->duration && a->poster == b->poster);
    assert_true(a->version == b->version && a->systems == b->systems &&
                a->collision_only.count == b->collision_only.count);
    assert_memory_equal(&a->streaming, &b->streaming, sizeof a->streaming);
    assert_memory_equal(&a->import, &b->import, sizeof a->import);
    assert_memory_equal(a->groups, b->groups, sizeof a->groups);
    assert_true(a->camera.follow == b->camera.follow &&
                a->camera.shot_count == b->camera.shot_count);
    for (uint32_t i = 0; i < a->camera.shot_count; i++) {
        assert_memory_equal(&a->camera.shots[i], &b->camera.shots[i],
                            sizeof(double) + sizeof(float[7]));
    }
    assert_int_equal(a->material_count, b->material_count);
    assert_memory_equal(a->materials, b->materials, a->material_count * sizeof *a->materials);
    assert_int_equal(a->action_count, b->action_count);
    assert_memory_equal(a->actions, b->actions, a->action_count * sizeof *a->actions);
    assert_int_equal(a->thing_count, b->thing_count);
    for (uint32_t i = 0; i < a->thing_count; i++) {
        assert_same_thing(&a->things[i], &b->things[i]);
    }
    scene_destroy(b);
}

static void randomize(struct scene_params *params, const gw_param_table *table, gw_random *random)
{
    for (uint32_t row = 0; table && row < table->count; row++) {
        struct field field = field_of_row(table, row);
        bool whole = field.type >= FIELD_UINT && field.type <= FIELD_MASK;
        for (size_t word = 0; word < field_size(&field) / 4; word++) {
            double value = field.min + (field.max - field.min) * random_unit(random);
            float single = (float)value;
            uint32_t *stored = &params->words[field.offset / 4 + word];
            *stored = whole ? (uint32_t)round(value) : 0;
            if (!whole) {
                memcpy(stored, &single, sizeof single);
            }
        }
        scene_params_mark(params, row);
    }
}

TEST(a_written_scene_reads_back_bit_for_bit)
{
    struct scene *scene = read_scene(EVERYTHING_2);
    assert_reads_back(scene);
    scene_destroy(scene);
    scene = read_scene(EVERYTHING);
    assert_reads_back(scene);
    gw_random random = random_seeded(3);
    for (uint32_t round = 0; round < test_rounds(10, 300); round++) {
        for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
            randomize(&scene->groups[group], scene_group_table(group), &random);
        }
        for (uint32_t i = 0; i < scene->thing_count; i++) {
            randomize(&scene->things[i].params, scene_kind_table(scene->things[i].kind), &random);
            scene->things[i].position.x =
                scene->things[i].kind == SCENE_GRASS ? 0 : random_range(&random, -9e4f, 9e4f);
        }
        for (uint32_t i = 0; i < scene->action_count; i++) {
            randomize(&scene->actions[i].params, scene_action_table(scene, &scene->actions[i]),
                      &random);
            scene->actions[i].at = (i + round) / 60.0;
        }
        assert_reads_back(scene);
    }
    scene_destroy(scene);
}

TEST(a_scene_that_cannot_be_written_leaves_the_old_file)
{
    struct scene *scene = read_scene(EVERYTHING);
    struct problem problem;
    const char *path = scratch_text("kept.json", "old");
    scene->duration = -1;
    assert_false(scene_write(scene, path, &problem));
    size_t size;
    char *text = file_read(path, 100, &size, NULL);
    assert_string_equal(text, "old");
    free(text);
    scene->duration = 1;
    assert_false(scene_write(scene, scratch_path("kept.json/inside.json"), &problem));
    assert_non_null(strstr(problem.text, "inside.json: cannot be written"));
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_with_its_place_and_cause),
        cmocka_unit_test(a_file_that_is_no_scene_is_refused),
        cmocka_unit_test(a_scene_saved_on_windows_reads_as_a_clean_one),
        cmocka_unit_test(a_value_written_as_its_limit_is_in_range),
        cmocka_unit_test(a_scene_past_a_limit_is_refused),
        cmocka_unit_test(a_written_scene_reads_back_bit_for_bit),
        cmocka_unit_test(a_scene_that_cannot_be_written_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
