/* Roles by name, and numbers for the materials that matter. */
#include "checks.h"

#include <stdio.h>

static const char *write_map(void)
{
    return scratch_text("map.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 900000 0\n"
                                   "o Ground floor\nusemtl stone\nf 1 2 3\n"
                                   "g UCX_ramp\nf 1 2 3\nf 1 2 3\n"
                                   "o door\nusemtl flags/trigger\nf 1 2 3\n"
                                   "o sky\nusemtl blue\nf 1 2 4\n");
}

static gw_model *import_with(const char *path, gw_import_choices choices)
{
    gw_model *model = NULL;
    gw_error error;
    expect(gw_model_import_with(path, NULL, &choices, &model, &error) == GW_OK, "%s",
           error.message);
    return model;
}

TEST(the_first_pattern_to_match_a_material_group_or_object_gives_the_role)
{
    const gw_import_rule rules[] = {{"flags/*", GW_MESH_IGNORED},
                                    {"s?y", GW_MESH_IGNORED},
                                    {"UCX_*", GW_MESH_COLLISION_ONLY},
                                    {"*d fl*r", GW_MESH_VISIBLE_ONLY},
                                    {"ston", GW_MESH_NAVMESH}};
    gw_model *model =
        import_with(write_map(), (gw_import_choices){.rules = rules, .rule_count = 5});
    const gw_model_details *details = gw_model_get_details(model);
    const uint32_t roles[] = {GW_MESH_VISIBLE_ONLY, GW_MESH_COLLISION_ONLY, GW_MESH_IGNORED,
                              GW_MESH_IGNORED};
    assert_int_equal(details->mesh_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(details->meshes[i].role, roles[i]);
    }
    assert_int_equal(model->triangle_count, 2);
    assert_int_equal(model->material_count, 1);
    assert_int_equal(details->warning_count, 1);
    assert_non_null(strstr(details->warnings[0], "matches \"ston\""));
    gw_model_destroy(model);
}

TEST(a_pattern_on_a_node_takes_all_under_it)
{
    const char *path = scratch_json(
        "nodes.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], "
        "'nodes': [{'mesh': 0}, {'name': 'Triggers', 'children': [2]}, {'name': 'a', 'mesh': 0}], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
        "'accessors': [{'componentType': 5126, 'count': 3, 'type': 'VEC3'}]}");
    gw_import_rule rule = {"Triggers", GW_MESH_IGNORED};
    gw_model *model = import_with(path, (gw_import_choices){.rules = &rule, .rule_count = 1});
    assert_int_equal(model->triangle_count, 1);
    gw_model_destroy(model);
}

TEST(choices_that_leave_nothing_or_make_no_sense_are_refused)
{
    gw_model *model = NULL;
    gw_import_rule rule = {"*", GW_MESH_IGNORED};
    gw_import_choices choices = {.rules = &rule, .rule_count = 1};
    assert_refused(gw_model_import_with(write_map(), NULL, &choices, &model, &error),
                   GW_ERROR_NOT_FOUND, "path");
    rule.role = 9;
    assert_refused(gw_model_import_with(write_map(), NULL, &choices, &model, &error),
                   GW_ERROR_INVALID, "rules");
    assert_null(model);
}

TEST(a_material_that_is_named_has_a_number_of_its_own_among_any_count)
{
    FILE *file = fopen(scratch_text("many.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\n"), "a");
    for (int i = 0; i < 400; i++) {
        fprintf(file, "usemtl m%d\nf 1 2 3\n", i);
    }
    fclose(file);
    const char *const names[] = {"m7", "m255", "m333"};
    const uint32_t triangles[] = {7, 255, 333};
    gw_model *model = import_with(scratch_path("many.obj"),
                                  (gw_import_choices){.materials = names, .material_count = 3});
    for (size_t i = 0; i < 3; i++) {
        uint8_t number = model->materials[triangles[i]];
        assert_string_equal(model->palette[number].name, names[i]);
        for (uint32_t k = 0; k < 400; k++) {
            assert_true((model->materials[k] == number) == (k == triangles[i]));
        }
    }
    assert_int_equal(gw_model_get_details(model)->look_count, 400);
    gw_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_pattern_to_match_a_material_group_or_object_gives_the_role),
        cmocka_unit_test(a_pattern_on_a_node_takes_all_under_it),
        cmocka_unit_test(choices_that_leave_nothing_or_make_no_sense_are_refused),
        cmocka_unit_test(a_material_that_is_named_has_a_number_of_its_own_among_any_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
