/* glTF as exporters and optimisers write it. */
#include "checks.h"

#include <meshoptimizer.h>
#include <stdio.h>

static const gw_vec3 triangle[] = {{0, 0, 0}, {0, 0, 1}, {2, 0, 0}};

/* `keys` are the file's nodes, meshes, accessors and so on. View 0 is the whole of `data`. */
static const char *write_gltf(const void *data, size_t size, const char *keys)
{
    scratch_bytes("data.bin", data, size);
    return scratch_json("level.gltf",
                        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], %s, "
                        "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], "
                        "'buffers': [{'uri': 'data.bin', 'byteLength': %zu}]}",
                        keys, size, size);
}

#define ACCESSOR(offset, component, count, type) \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #component \
    ", 'count': " #count ", 'type': '" #type "'}"
#define FRACTIONS(offset, component, count, type) \
    "{'normalized': true, 'bufferView': 0, 'byteOffset': " #offset \
    ", 'componentType': " #component ", 'count': " #count ", 'type': '" #type "'}"
#define POSITIONS ACCESSOR(0, 5126, 3, VEC3)
#define ONE_MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "

TEST(quantized_positions_are_scaled_by_their_node)
{
    const uint16_t whole[] = {0, 0, 0, 0, 0, 1000, 2000, 0, 0};
    assert_corners(write_gltf(whole, sizeof whole,
                              "'extensionsRequired': ['KHR_mesh_quantization'], " ONE_MESH
                              "'nodes': [{'mesh': 0, 'scale': [0.001, 0.001, 0.001]}], "
                              "'accessors': [" ACCESSOR(0, 5123, 3, VEC3) "]"),
                   NULL, triangle, 1);
    const int8_t fractions[] = {-128, 0, 0, -127, 0, 127, 127, 0, 0};
    assert_corners(write_gltf(fractions, sizeof fractions,
                              ONE_MESH "'nodes': [{'mesh': 0, 'translation': [1, 0, 0]}], "
                                       "'accessors': [" FRACTIONS(0, 5120, 3, VEC3) "]"),
                   NULL, triangle, 1);
}

static const char *write_meshopt(size_t cut)
{
    unsigned char packed[512] = {0};
    size_t index_size = meshopt_encodeIndexBuffer(packed, 64, (unsigned[]){0, 1, 2}, 3);
    size_t vertex_size =
        meshopt_encodeVertexBuffer(packed + 64, 448, triangle, 3, sizeof *triangle);
    scratch_bytes("packed.bin", packed, sizeof packed);
    return scratch_json(
        "packed.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
        "'extensionsRequired': ['EXT_meshopt_compression'], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}], "
        "'accessors': [" POSITIONS
        ", {'bufferView': 1, 'componentType': 5123, 'count': 3, 'type': 'SCALAR'}], "
        "'bufferViews': [{'buffer': 1, 'byteLength': 36, 'extensions': {'EXT_meshopt_compression': "
        "{'buffer': 0, 'byteOffset': 64, 'byteLength': %zu, 'byteStride': 12, 'count': 3, 'mode': "
        "'ATTRIBUTES'}}}, "
        "{'buffer': 1, 'byteOffset': 36, 'byteLength': 6, 'extensions': "
        "{'EXT_meshopt_compression': "
        "{'buffer': 0, 'byteLength': %zu, 'byteStride': 2, 'count': 3, 'mode': 'TRIANGLES'}}}], "
        "'buffers': [{'uri': 'packed.bin', 'byteLength': 512}, "
        "{'byteLength': 44, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}]}",
        vertex_size - cut, index_size);
}

TEST(meshopt_data_is_decompressed_or_named_as_the_fault)
{
    assert_corners(write_meshopt(0), NULL, triangle, 1);
    assert_not_imported(write_meshopt(9), GW_ERROR_CORRUPT, "meshopt data cannot be decompressed");
}

TEST(each_instance_is_placed_under_its_node)
{
    const float data[] = {0, 0, 0, 0, 0, 1, 2, 0, 0,
                          /* Translations, rotations and scales. */
                          5, 0, 0, 0, 0, 7, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, -1, 1, 3};
    const char *path = write_gltf(
        data, sizeof data,
        ONE_MESH "'nodes': [{'mesh': 0, 'translation': [0, 9, 0], 'extensions': "
                 "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1, 'ROTATION': 2, "
                 "'SCALE': 3}}}}], "
                 "'accessors': [" POSITIONS ", " ACCESSOR(36, 5126, 2, VEC3) ", " ACCESSOR(
                     60, 5126, 2, VEC4) ", " ACCESSOR(92, 5126, 2, VEC3) "]");
    const gw_vec3 both[] = {{5, 9, 0}, {5, 9, -1}, {3, 9, 0}, {0, 9, 7}, {-2, 9, 7}, {0, 9, 10}};
    assert_corners(path, NULL, both, 2);
}

TEST(a_buffer_is_found_however_its_name_is_written)
{
    static const char *const names[][2] = {
        {"my level.bin", "my%20level.bin"}, {"a+b.bin", "a+b.bin"},
        {"100%25.bin", "100%25.bin"},       {"\xC3\xA9t\xC3\xA9.bin", "%C3%a9t%C3%A9.bin"},
        {"data/in.bin", "data\\\\in.bin"},  {"moved.bin", "C:/Users/art/moved.bin"}};
    const gw_vec3 longer[] = {triangle[0], triangle[1], triangle[2], {9, 9, 9}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        scratch_bytes(names[i][0], longer, sizeof longer);
        assert_corners(
            scratch_json("named.gltf",
                         "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], " ONE_MESH
                         "'nodes': [{'mesh': 0}], 'accessors': [" POSITIONS "], "
                         "'bufferViews': [{'buffer': 0, 'byteLength': 36}], "
                         "'buffers': [{'uri': '%s', 'byteLength': 36}]}",
                         names[i][1]),
            NULL, triangle, 1);
    }
}

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node)
{
    struct {
        gw_vec3 positions[3];
        uint8_t joints[12];
        float weights[12], inverse_binds[32];
    } data = {{{0, 0, 0}, {0, 0, 1}, {2, 0, 0}},
              {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0},
              {1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0},
              {0}};
    for (size_t i = 0; i < 2; i++) {
        float *matrix = data.inverse_binds + 16 * i;
        matrix[0] = matrix[5] = matrix[10] = 100;
        matrix[15] = 1;
    }
    const char *path =
        write_gltf(&data, sizeof data,
                   "'nodes': [{'scale': [0.01, 0.01, 0.01], 'children': [1, 2]}, "
                   "{'mesh': 0, 'skin': 0, 'translation': [500, 0, 0]}, {'children': [3]}, "
                   "{'translation': [0, 400, 0]}], "
                   "'skins': [{'joints': [2, 3], 'inverseBindMatrices': 3}], "
                   "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, "
                   "'WEIGHTS_0': 2}}]}], "
                   "'accessors': [" POSITIONS ", " ACCESSOR(36, 5121, 3, VEC4) ", " ACCESSOR(
                       48, 5126, 3, VEC4) ", " ACCESSOR(96, 5126, 2, MAT4) "]");
    assert_corners(path, NULL, (gw_vec3[]){{0, 0, 0}, {0, 4, 1}, {2, 2, 0}}, 1);
}

TEST(morph_targets_take_the_weights_of_the_node_or_else_of_the_mesh)
{
    const struct {
        gw_vec3 positions[3], offset;
        uint32_t vertex;
    } data = {{{0, 0, 0}, {0, 0, 1}, {2, 0, 0}}, {0, 4, 0}, 2};
    const char *path =
        write_gltf(&data, sizeof data,
                   "'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': 0, 'weights': [1]}], "
                   "'meshes': [{'weights': [0.25], 'primitives': [{'attributes': {'POSITION': 0}, "
                   "'targets': [{'POSITION': 1}]}]}], "
                   "'accessors': [" POSITIONS
                   ", {'componentType': 5126, 'count': 3, 'type': 'VEC3', 'sparse': {'count': 1, "
                   "'indices': {'bufferView': 0, 'byteOffset': 48, 'componentType': 5125}, "
                   "'values': {'bufferView': 0, 'byteOffset': 36}}}]");
    const gw_vec3 both[] = {{0, 0, 0}, {0, 0, 1}, {2, 1, 0}, {0, 0, 0}, {0, 0, 1}, {2, 4, 0}};
    assert_corners(path, NULL, both, 2);
}

TEST(colours_and_textures_are_kept_and_a_missing_texture_is_a_warning)
{
    const struct {
        gw_vec3 positions[3];
        float uvs[6];
        uint8_t colors[12];
    } data = {{{0, 0, 0}, {0, 0, 1}, {2, 0, 0}}, {0, 0, 1, 0, 0, 1}, {255, 0, 51, 255}};
    scratch_text("red bricks.png", "a picture");
    const char *path = write_gltf(
        &data, sizeof data,
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["
        "{'attributes': {'POSITION': 0, 'TEXCOORD_1': 1, 'COLOR_0': 2}, 'material': 0}, "
        "{'attributes': {'POSITION': 0}, 'material': 1}, {'attributes': {'POSITION': 0}, "
        "'material': 2}]}], "
        "'materials': [{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': [0.5, 1, "
        "1, 1], "
        "'baseColorTexture': {'index': 0, 'texCoord': 1, 'extensions': {'KHR_texture_transform': "
        "{'offset': [5, 0], 'scale': [2, 3], 'rotation': 1.57079633}}}}}, "
        "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 1}}}, "
        "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 2}}}], "
        "'textures': [{'source': 0, 'sampler': 0}, {'source': 1}, {'source': 2}], "
        "'samplers': [{'wrapT': 33071, 'magFilter': 9728}], "
        "'images': [{'uri': 'red%20bricks.png'}, {'uri': 'absent.png'}, {'uri': "
        "'data:image/webp;base64,YWJj'}], "
        "'accessors': [" POSITIONS
        ", " ACCESSOR(36, 5126, 3, VEC2) ", " FRACTIONS(60, 5121, 3, VEC4) "]");
    gw_model *model = import(path, NULL);
    const gw_model_details *details = gw_model_get_details(model);
    const gw_model_look *look = details->looks;
    assert_true(look->color.x == 0.5f && look->pixelated && look->alpha_cutoff == 0.5f);
    assert_true(look->wrap[0] == GW_WRAP_REPEAT && look->wrap[1] == GW_WRAP_CLAMP);
    assert_string_equal(details->images[look->image].path, scratch_path("red bricks.png"));
    const float uvs[] = {5, 0, 5, -2, 8, 0};
    for (size_t i = 0; i < 6; i++) {
        assert_near(details->meshes[0].uvs[i], uvs[i], 1e-5);
    }
    assert_near(details->meshes[0].colors[0].z, 0.2, 1e-6);
    assert_int_equal(look[1].image, GW_NO_INDEX);
    assert_int_equal(details->warning_count, 1);
    assert_non_null(strstr(details->warnings[0], "lacks its texture absent.png"));
    assert_memory_equal(details->images[look[2].image].bytes, "abc", 3);
    gw_model_destroy(model);
}

TEST(a_file_that_points_outside_itself_is_refused_with_the_cause)
{
    static const char *const files[][2] = {
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "its own ancestor"},
        {"'nodes': [{'mesh': 4}]", "names mesh 4"},
        {"'nodes': [{'mesh': 0}], " ONE_MESH "'accessors': []", "names accessor 0"},
        {"'nodes': [{'mesh': 0}], " ONE_MESH "'accessors': [" ACCESSOR(4, 5126, 3, VEC3) "]",
         "past the end"},
        {"'nodes': [{'mesh': 0}], " ONE_MESH "'accessors': [" ACCESSOR(0, 5126, 3, VEC2) "]",
         "wrong type"},
        {"'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, "
         "'indices': 1}]}], "
         "'accessors': [" POSITIONS ", " ACCESSOR(20, 5125, 3, SCALAR) "]",
         "name vertices that it does not have"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_not_imported(write_gltf(triangle, sizeof triangle, files[i][0]), GW_ERROR_CORRUPT,
                            files[i][1]);
    }
    assert_not_imported(scratch_text("photo.obj", "\xFF\xD8\xFF\xE0"), GW_ERROR_CORRUPT, "a JPEG");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantized_positions_are_scaled_by_their_node),
        cmocka_unit_test(meshopt_data_is_decompressed_or_named_as_the_fault),
        cmocka_unit_test(each_instance_is_placed_under_its_node),
        cmocka_unit_test(a_buffer_is_found_however_its_name_is_written),
        cmocka_unit_test(a_skinned_mesh_follows_its_joints_and_not_its_node),
        cmocka_unit_test(morph_targets_take_the_weights_of_the_node_or_else_of_the_mesh),
        cmocka_unit_test(colours_and_textures_are_kept_and_a_missing_texture_is_a_warning),
        cmocka_unit_test(a_file_that_points_outside_itself_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
