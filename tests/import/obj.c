#define _XOPEN_SOURCE 700
#include "checks.h"
#include "support/levels.h"

#include <stdio.h>
#include <unistd.h>

#define POINTS "v 0.5 0 -0.25\nv 0.5 0 2\nv 3 0 2\nv 3 0 -0.25\n"
#define FACES "f 1 2 3\nf 1 3 4\n"

static const gw_vec3 square[] = {{0.5f, 0, -0.25f}, {0.5f, 0, 2}, {3, 0, 2},
                                 {0.5f, 0, -0.25f}, {3, 0, 2},    {3, 0, -0.25f}};

TEST(a_file_as_people_save_or_type_it_gives_the_clean_result)
{
    static const char *const files[][2] = {
        {"clean.obj", POINTS FACES},
        {"UPPER.OBJ", POINTS FACES},
        {"my levels/\xE5\x9C\xB0\xE5\x9B\xBE 1.obj", POINTS FACES},
        {"bom.obj", "\xEF\xBB\xBF" POINTS FACES},
        {"crlf.obj", "v 0.5 0 -0.25\r\nv 0.5 0 2\r\nv 3 0 2\r\nv 3 0 -0.25\r\nf 1 2 3 4\r\n"},
        {"cr.obj", "v 0.5 0 -0.25\rv 0.5 0 2\rv 3 0 2\rv 3 0 -0.25\rf 1 2 3 4\r"},
        {"tabs.obj",
         "\tv\t0.5\t0\t-0.25\n  v  0.5 0 2 \n\n v 3 0 2\nv 3 0 -0.25\n\tf\t1\t2\t3\t4\t\n"},
        {"quad.obj", POINTS "f 1 2 3 4\n"},
        {"negative.obj", POINTS "f -4 -3 -2\nv 9 9 9\nf -5 -3 -2\n"},
        {"no_last_break.obj", POINTS "f 1 2 3\nf 1 3 4"},
        {"no_material_file.obj", "mtllib absent.mtl\nusemtl stone\n" POINTS FACES},
        {"comments.obj",
         "# a\nv 0.5 0 -0.25 # 7\nv 0.5 0 2\nv 3 0 2\nv 3 0 -0.25\nf 1 2 3 4 # 1\n"},
        {"numbers.obj", "v .5 +0 -.25\nv 5E-1 -0 2.\nv 3 0 0.2e+1\nv 3,0 0 -0,25\n" FACES},
        {"colours.obj", "v 0.5 0 -0.25 1 1 1 1\nv 0.5 0 2 1 0 0\nv 3 0 2 1\nv 3 0 -0.25\n" FACES},
        {"carried_on.obj", POINTS "f 1 2 \\\r\n 3 4\n"},
        {"uv.obj",
         POINTS "vt 0 0\nvn 0 1 0\ng a\ns 1\nf 1/1/1 2/1/1 3/1/1\no b\nf 1//1 3//1 4//1\n"},
        {"lines.obj", POINTS "l 1 2\np 3\n" FACES},
        {"faces_first.obj", FACES POINTS},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_corners(scratch_text(files[i][0], "%s", files[i][1]), NULL, square, 2);
    }
}

TEST(scale_and_up_turn_a_file_into_metres_with_y_up)
{
    gw_import_params params = GW_IMPORT_PARAMS_DEFAULT;
    params.scale = 0.01f;
    params.up = GW_UP_Z;
    const char *path = scratch_text("z.obj", "v 50 25 0\nv 50 -200 0\nv 300 -200 100\nf 1 2 3\n");
    assert_corners(path, &params, (gw_vec3[]){{0.5f, 0, -0.25f}, {0.5f, 0, 2}, {3, 1, 2}}, 1);
}

TEST(materials_keep_their_names_and_colours)
{
    scratch_text("two words.mtl", "\xEF\xBB\xBFnewmtl red brick\r\nKd 0.5 0.25 0.125\r\n");
    gw_model *model =
        import(scratch_text("painted.obj", "mtllib two words.mtl\n" POINTS
                                           "usemtl red brick\nf 1 2 3\nusemtl other\nf 1 3 4\n"
                                           "usemtl red brick\nf 2 3 4\n"),
               NULL);
    assert_int_equal(model->material_count, 2);
    assert_memory_equal(model->materials, ((uint8_t[]){0, 1, 0}), 3);
    assert_string_equal(model->palette[0].name, "red brick");
    assert_true(model->palette[0].has_color);
    assert_near(model->palette[0].color.y, 0.25, 0);
    assert_string_equal(model->palette[1].name, "other");
    assert_false(model->palette[1].has_color);
    gw_model_destroy(model);
}

TEST(materials_past_the_last_number_share_it)
{
    FILE *file = fopen(scratch_text("many.obj", POINTS), "a");
    for (int i = 0; i < 300; i++) {
        fprintf(file, "usemtl m%d\nf 1 2 3\n", i);
    }
    fclose(file);
    gw_model *model = import(scratch_path("many.obj"), NULL);
    assert_int_equal(model->material_count, GW_MAX_MATERIALS);
    assert_int_equal(model->materials[254], 254);
    assert_int_equal(model->materials[299], 255);
    gw_model_destroy(model);
}

TEST(a_damaged_file_is_refused_with_its_line)
{
    static const char *const files[][2] = {
        {"", "is empty"},
        {"# nothing\n", "has no triangles"},
        {POINTS, "has no triangles"},
        {"v 0 0 0\r\nv 1 nan 0\r\nv 0 0 1\r\nf 1 2 3\r\n",
         "line 2: \"nan\" is not a finite number"},
        {"v 0 0 0\nv 1 0 0\nv -inf 0 1\nf 1 2 3\n", "line 3: \"-inf\""},
        {"v 1.#QNAN 0 0\n" POINTS FACES, "line 1"},
        {"v 1e99 0 0\n" POINTS FACES, "NaN or infinity"},
        {"v 1,2,3\n" POINTS FACES, "line 1: \"1,2,3\""},
        {"v 1 2\n" POINTS FACES, "damaged at line 1: a vertex needs three"},
        {POINTS "v 1 -", "truncated at line 5"},
        {POINTS "f 1 2 3\nf 1 3", "truncated at line 6"},
        {POINTS "f 1 2 3\nf 1 3 5\n", "line 6: a face names a vertex past the last"},
        {POINTS "f 0 1 2\n", "line 5: \"0\" names no vertex"},
        {POINTS "f 1 2 -5\n", "line 5: \"-5\" names no vertex"},
        {POINTS "f 1 2 99999999999999999999\n", "line 5"},
        {POINTS POINTS POINTS POINTS POINTS "f 1 2 3", "seems truncated at line 21"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_not_imported(scratch_text("bad.obj", "%s", files[i][0]), GW_ERROR_CORRUPT,
                            files[i][1]);
    }
    assert_not_imported(scratch_bytes("wide.obj", "\xFF\xFEv\0 \0", 6), GW_ERROR_CORRUPT, "UTF-8");
}

TEST(a_file_that_is_not_there_or_not_a_level_is_refused)
{
    assert_not_imported(scratch_path("absent.obj"), GW_ERROR_NOT_FOUND, "No such file");
    scratch_path("folder.obj/inside");
    assert_not_imported(scratch_path("folder.obj"), GW_ERROR_NOT_FOUND, "directory");
    assert_not_imported(scratch_text("level.blend", POINTS FACES), GW_ERROR_UNSUPPORTED, ".glb");
    gw_model *model;
    assert_refused(gw_model_import(NULL, NULL, &model, &error), GW_ERROR_INVALID, "path");
}

TEST(a_file_past_a_limit_is_refused)
{
    assert_not_imported(scratch_text("far.obj", "v 200000 0 0\n" POINTS FACES), GW_ERROR_LIMIT,
                        "limit of 100000 m");
    const char *path = scratch_text("large.obj", POINTS FACES);
    assert_int_equal(truncate(path, (off_t)GW_MAX_IMPORT_BYTES + 1), 0);
    assert_not_imported(path, GW_ERROR_LIMIT, "512 MB");

    char corners[2 * 4002 + 1] = {0};
    for (size_t i = 0; i + 1 < sizeof corners; i++) {
        corners[i] = " 1"[i % 2];
    }
    assert_not_imported(scratch_text("fan.obj", POINTS "f%s%s\n", corners, corners), GW_ERROR_LIMIT,
                        "corners");
    FILE *file = fopen(scratch_text("fans.obj", POINTS), "a");
    for (uint32_t triangles = 0; triangles <= GW_MAX_TRIANGLES; triangles += 4000) {
        fprintf(file, "f%s\n", corners);
    }
    fclose(file);
    assert_not_imported(scratch_path("fans.obj"), GW_ERROR_LIMIT, "16000000 triangles");
}

TEST(real_levels_have_the_triangles_that_their_makers_count)
{
    static const uint32_t counts[REAL_LEVEL_COUNT] = {10133, 1612, 5202, 4494, 1612, 7158, 58772};
    for (size_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        const char *path = real_level_path(real_level_names[i]);
        gw_model *model = path ? import(path, NULL) : NULL;
        assert_true(!model || model->triangle_count == counts[i]);
        gw_model_destroy(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_save_or_type_it_gives_the_clean_result),
        cmocka_unit_test(scale_and_up_turn_a_file_into_metres_with_y_up),
        cmocka_unit_test(materials_keep_their_names_and_colours),
        cmocka_unit_test(materials_past_the_last_number_share_it),
        cmocka_unit_test(a_damaged_file_is_refused_with_its_line),
        cmocka_unit_test(a_file_that_is_not_there_or_not_a_level_is_refused),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
        cmocka_unit_test(real_levels_have_the_triangles_that_their_makers_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
