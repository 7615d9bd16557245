/* Snapshots name their level by its fingerprint, so these, which release 1.0.0 gave, must stay. */
#include "checks.h"
#include "support/levels.h"

#include <stdio.h>

struct released {
    const char *name;
    uint64_t fingerprint;
};

static void assert_fingerprint(const char *path, uint64_t fingerprint)
{
    gw_model *model = import(path, NULL);
    gw_level *level;
    gw_level_info info;
    assert_ok(gw_level_create(model->positions, model->vertex_count, model->indices,
                              model->triangle_count, model->materials, NULL, &level, NULL));
    assert_ok(gw_level_get_info(level, &info, NULL));
    expect(info.fingerprint == fingerprint, "%s has another fingerprint", path);
    gw_level_destroy(level);
    gw_model_destroy(model);
}

TEST(nested_nodes_and_regrouped_faces_keep_their_fingerprints)
{
    assert_fingerprint(GW_SOURCE_DIR "/tests/import/turned.gltf", 0xf5eb6ce7866209d9u);
    assert_fingerprint(GW_SOURCE_DIR "/tests/import/regrouped.obj", 0x5de6cb5ebcb1452au);
}

TEST(real_levels_keep_their_fingerprints)
{
    static const struct released levels[] = {
        {"dungeon.obj", 0x7996805fe25cf932u},       {"house.obj", 0x7b0b08932fd853c3u},
        {"nav_test.obj", 0xa4f79e6a0656a2a8u},      {"undulating.obj", 0x162873d3badd8af0u},
        {"bridges.glb", 0x94482741dbbf2564u},       {"platforms.glb", 0xc47b3f4af0c5f3deu},
        {"platforms.nav.glb", 0xd1c2be663bf81864u}, {"zdm2.glb", 0x89ef09a1d458af6eu},
    };
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        const char *path = real_level_path(levels[i].name);
        if (path) {
            assert_fingerprint(path, levels[i].fingerprint);
        }
    }
}

TEST(each_other_format_keeps_its_fingerprints)
{
    static const struct released models[] = {
        {"glTF2/draco/2CylinderEngine.gltf", 0xe322697a29fcf1f2u},
        {"glTF/TwoBoxes/TwoBoxes.gltf", 0xf6bae033cd2dad1du},
        {"FBX/cubes_with_mirroring_and_pivot.fbx", 0x5dd9c76cb04783ccu},
        {"OBJ/spider.obj", 0x145e06d7630c7f71u},
    };
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        char path[256];
        snprintf(path, sizeof path, "/usr/share/assimp/models/%s", models[i].name);
        FILE *file = fopen(path, "rb");
        if (file) {
            fclose(file);
            assert_fingerprint(path, models[i].fingerprint);
        } else {
            report_missing_file(path);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_nodes_and_regrouped_faces_keep_their_fingerprints),
        cmocka_unit_test(real_levels_keep_their_fingerprints),
        cmocka_unit_test(each_other_format_keeps_its_fingerprints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
