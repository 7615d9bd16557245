/* The formats that have nodes: glTF, GLB and FBX. */
#include "checks.h"

#include <stdio.h>

static const gw_vec3 triangle[] = {{0, 0, 0}, {0, 0, 1}, {2, 0, 0}};

/* Takes the scene's roots, the nodes, the count of vertices, the buffer's URI and further keys. */
#define GLTF \
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [%s]}], 'nodes': [%s], " \
    "'meshes': [{'name': 'slab', 'primitives': [{'attributes': {'POSITION': 0}}]}], " \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': %d, 'type': 'VEC3'}], " \
    "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{%s'byteLength': 36}]%s}"

static const char *write_gltf(const char *roots, const char *nodes, int count, const char *more)
{
    scratch_bytes("a folder/slab.bin", triangle, sizeof triangle);
    return scratch_json("a folder/slab.gltf", GLTF, roots, nodes, count, "'uri': 'slab.bin', ",
                        more);
}

/* Leaves out the last `cut` bytes. */
static const char *write_glb(const gw_vec3 corners[3], const char *more, size_t cut)
{
    struct {
        uint32_t header[5];
        char json[1024];
        uint32_t chunk[2];
        gw_vec3 corners[3];
    } glb = {{0x46546C67, 2, sizeof glb, sizeof glb.json, 0x4E4F534A}, {0}, {36, 0x004E4942}};
    snprintf(glb.json, sizeof glb.json, GLTF, "0", "{'mesh': 0}", 3, "", more);
    for (char *c = glb.json; c < glb.json + sizeof glb.json; c++) {
        *c = (char)(*c == '\'' ? '"' : *c ? *c : ' ');
    }
    memcpy(glb.corners, corners, sizeof glb.corners);
    return scratch_bytes("slab.GLB", &glb, sizeof glb - cut);
}

TEST(a_mesh_appears_once_for_each_node_that_has_it)
{
    const char *path = write_gltf("0, 1",
                                  "{'mesh': 0}, {'translation': [10, 0, 0], 'children': [2]},"
                                  "{'mesh': 0, 'translation': [0, 5, 0], 'scale': [2, 2, 2]}",
                                  3, "");
    const gw_vec3 both[] = {{0, 0, 0}, {0, 0, 1}, {2, 0, 0}, {10, 5, 0}, {10, 5, 2}, {14, 5, 0}};
    assert_corners(path, NULL, both, 2);
}

TEST(a_mirrored_floor_still_faces_up)
{
    const char *path = write_gltf("0", "{'mesh': 0, 'scale': [-1, 1, 1]}", 3, "");
    assert_corners(path, NULL, (gw_vec3[]){{0, 0, 0}, {-2, 0, 0}, {0, 0, 1}}, 1);
}

TEST(a_glb_cut_short_anywhere_is_refused)
{
    assert_corners(write_glb(triangle, "", 0), NULL, triangle, 1);
    for (size_t cut = 1; cut <= 1084; cut += 19) {
        assert_not_imported(write_glb(triangle, "", cut), GW_ERROR_CORRUPT, "truncated at byte");
    }
}

TEST(a_damaged_gltf_is_refused)
{
    const gw_vec3 spoilt[] = {{0, 0, 0}, {0, NAN, 1}, {2, 0, 0}};
    assert_not_imported(write_glb(spoilt, "", 0), GW_ERROR_CORRUPT,
                        "NaN or infinity at vertex 1 of mesh \"slab\"");
    assert_not_imported(scratch_json("cut.gltf", "{'asset':\n{"), GW_ERROR_CORRUPT,
                        "truncated at line 2");
    assert_not_imported(scratch_text("text.glb", "v 0 0 0\n"), GW_ERROR_CORRUPT, "byte 0");
    assert_not_imported(write_gltf("0", "{}", 3, ""), GW_ERROR_CORRUPT, "no triangles");
    assert_not_imported(write_gltf("0", "{'mesh': 0}", 300, ""), GW_ERROR_CORRUPT, "damaged");
    assert_not_imported(write_gltf("0", "{'mesh': 0}", 2000000000, ""), GW_ERROR_LIMIT,
                        "triangles");
    const char *path = write_gltf("0", "{'mesh': 0}", 3, "");
    remove(scratch_path("a folder/slab.bin"));
    assert_not_imported(path, GW_ERROR_CORRUPT, "slab.bin");
}

TEST(an_unknown_extension_is_refused_by_name_only_when_it_is_required)
{
    static const char *const names[] = {"ACME_displacement", "KHR_meshopt_compression"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char more[256];
        snprintf(more, sizeof more, ", 'extensionsUsed': ['%s'], 'extensionsRequired': ['%s']",
                 names[i], names[i]);
        assert_not_imported(write_glb(triangle, more, 0), GW_ERROR_UNSUPPORTED, names[i]);
        assert_not_imported(write_gltf("0", "{'mesh': 0}", 3, more), GW_ERROR_UNSUPPORTED,
                            names[i]);
    }
    const char *harmless = ", 'extensionsUsed': ['ACME_displacement'], "
                           "'extensionsRequired': ['KHR_materials_unlit', 'KHR_texture_basisu']";
    assert_corners(write_glb(triangle, harmless, 0), NULL, triangle, 1);
}

static const char *write_fbx(int up_axis, double centimetres, const char *vertices)
{
    return scratch_json(
        "slab.fbx",
        "; FBX 7.4.0 project file\n"
        "FBXHeaderExtension: {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Version: 1000\n Properties70: {\n"
        "  P: 'UpAxis', 'int', 'Integer', '',%d\n"
        "  P: 'UnitScaleFactor', 'double', 'Number', '',%g\n }\n}\n"
        "Objects: {\n Geometry: 1, 'Geometry::slab', 'Mesh' {\n"
        "  Vertices: *9 {\n a: %s\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
        " Model: 2, 'Model::slab', 'Mesh' {\n Version: 232\n }\n}\n"
        "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n}\n",
        up_axis, centimetres, vertices);
}

TEST(an_fbx_file_is_read_in_its_own_unit_and_axes)
{
    assert_corners(write_fbx(1, 1, "0,0,0,0,0,100,200,0,0"), NULL, triangle, 1);
    assert_corners(write_fbx(1, 100, "0,0,0,0,0,1,2,0,0"), NULL, triangle, 1);
    assert_corners(write_fbx(2, 2.5, "0,0,0,0,-40,0,80,0,0"), NULL, triangle, 1);
    assert_not_imported(scratch_text("cut.fbx", "; FBX 7.4.0\nObjects: {\n"), GW_ERROR_CORRUPT,
                        "truncated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_appears_once_for_each_node_that_has_it),
        cmocka_unit_test(a_mirrored_floor_still_faces_up),
        cmocka_unit_test(a_glb_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_damaged_gltf_is_refused),
        cmocka_unit_test(an_unknown_extension_is_refused_by_name_only_when_it_is_required),
        cmocka_unit_test(an_fbx_file_is_read_in_its_own_unit_and_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
