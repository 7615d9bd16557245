/*
 * Prints what the importer makes of a file, for the tests that compare the playground with it: the
 * cause of a refusal, or else each solid triangle's nine numbers on a line.
 *
 *     import_dump FILE [PATTERN_TO_IGNORE]
 */
#include <groundwork/import.h>
#include <stdio.h>

int main(int count, char **words)
{
    if (count < 2) {
        return 2;
    }
    gw_import_rule rule = {words[2], GW_MESH_IGNORED};
    gw_import_choices choices = {.rules = &rule, .rule_count = count > 2};
    gw_model *model;
    gw_error error;
    if (gw_model_import_with(words[1], NULL, &choices, &model, &error) != GW_OK) {
        puts(error.message + sizeof "path");
        return 1;
    }
    for (uint32_t i = 0; i < 3 * model->triangle_count; i++) {
        gw_vec3 at = model->positions[model->indices[i]];
        printf("%.9g %.9g %.9g%c", at.x, at.y, at.z, i % 3 == 2 ? '\n' : ' ');
    }
    gw_model_destroy(model);
    return 0;
}
