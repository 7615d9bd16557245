#include "gltf_pose.hpp"

#include <algorithm>

namespace gw_import
{

template <typename Number> static aiMatrix4x4 from_columns(const Number *numbers)
{
    aiMatrix4x4 matrix;
    for (unsigned i = 0; i < 16; i++) {
        matrix[i % 4][i / 4] = float(numbers[i]);
    }
    return matrix;
}

/* Each part may be null. */
template <typename Number>
static aiMatrix4x4 compose(const Number *translation, const Number *rotation, const Number *scale)
{
    auto vector = [](const Number *v) { return aiVector3D(float(v[0]), float(v[1]), float(v[2])); };
    aiMatrix4x4 matrix, part;
    if (translation) {
        matrix *= aiMatrix4x4::Translation(vector(translation), part);
    }
    if (rotation) {
        aiVector3D axis = vector(rotation);
        matrix *= aiMatrix4x4(aiQuaternion(float(rotation[3]), axis.x, axis.y, axis.z).GetMatrix());
    }
    if (scale) {
        matrix *= aiMatrix4x4::Scaling(vector(scale), part);
    }
    return matrix;
}

/* The element at `index` of a list with `width` numbers to each, or null if there is none. */
template <typename Number>
static const Number *element(const std::vector<Number> &list, size_t index, size_t width)
{
    return (index + 1) * width <= list.size() ? &list[index * width] : nullptr;
}

gltf_pose::gltf_pose(const tinygltf::Model &file, gltf_data &numbers)
    : model(file), data(numbers), parents(file.nodes.size(), -1)
{
    for (size_t i = 0; i < model.nodes.size(); i++) {
        for (int child : model.nodes[i].children) {
            if (size_t(child) < parents.size()) {
                parents[size_t(child)] = int(i);
            }
        }
    }
}

aiMatrix4x4 gltf_pose::local_matrix(const tinygltf::Node &node)
{
    return node.matrix.size() == 16
               ? from_columns(node.matrix.data())
               : compose(element(node.translation, 0, 3), element(node.rotation, 0, 4),
                         element(node.scale, 0, 3));
}

std::vector<aiMatrix4x4> gltf_pose::instances(const tinygltf::Node &node,
                                              const aiMatrix4x4 &placement)
{
    const auto &attributes =
        member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    auto read = [&](const char *name, size_t width) {
        int accessor = index_in(attributes, name);
        return accessor < 0 ? std::vector<float>() : data.floats(accessor, width);
    };
    auto translations = read("TRANSLATION", 3), rotations = read("ROTATION", 4),
         scales = read("SCALE", 3);
    size_t count = std::max({translations.size() / 3, rotations.size() / 4, scales.size() / 3});
    if (!count) {
        return {placement};
    }
    std::vector<aiMatrix4x4> placements;
    placements.reserve(count);
    for (size_t i = 0; i < count; i++) {
        placements.push_back(placement * compose(element(translations, i, 3),
                                                 element(rotations, i, 4), element(scales, i, 3)));
    }
    return placements;
}

void gltf_pose::apply_morphs(const tinygltf::Node &node, const tinygltf::Primitive &primitive,
                             std::vector<float> &positions)
{
    const auto &weights =
        node.weights.empty() ? entry(model.meshes, node.mesh, "mesh").weights : node.weights;
    for (size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); i++) {
        auto target = primitive.targets[i].find("POSITION");
        if (weights[i] != 0 && target != primitive.targets[i].end()) {
            auto offsets = data.floats(target->second, 3);
            for (size_t k = 0; k < std::min(offsets.size(), positions.size()); k++) {
                positions[k] += float(weights[i]) * offsets[k];
            }
        }
    }
}

aiMatrix4x4 gltf_pose::scene_matrix(int node) const
{
    aiMatrix4x4 matrix = local_matrix(entry(model.nodes, node, "node"));
    for (size_t depth = 0; (node = parents[size_t(node)]) >= 0; depth++) {
        if (depth == parents.size()) {
            throw damaged("a node is its own ancestor");
        }
        matrix = local_matrix(model.nodes[size_t(node)]) * matrix;
    }
    return matrix;
}

std::vector<aiMatrix4x4> gltf_pose::joint_matrices(const tinygltf::Skin &skin)
{
    auto inverse_binds = skin.inverseBindMatrices < 0 ? std::vector<float>()
                                                      : data.floats(skin.inverseBindMatrices, 16);
    std::vector<aiMatrix4x4> matrices;
    for (size_t i = 0; i < skin.joints.size(); i++) {
        const float *inverse_bind = element(inverse_binds, i, 16);
        matrices.push_back(scene_matrix(skin.joints[i]) *
                           (inverse_bind ? from_columns(inverse_bind) : aiMatrix4x4()));
    }
    return matrices;
}

bool gltf_pose::apply_skin(int node, const primitive_data &primitive, std::vector<float> &positions)
{
    int skin = model.nodes[size_t(node)].skin;
    if (skin < 0 || !primitive.attributes.count("JOINTS_0")) {
        return false;
    }
    auto joints = joint_matrices(entry(model.skins, skin, "skin"));
    aiMatrix4x4 rigid = scene_matrix(node);
    if (std::all_of(joints.begin(), joints.end(),
                    [&](const aiMatrix4x4 &joint) { return joint.Equal(rigid, 1e-5f); })) {
        return false;
    }
    size_t count = positions.size() / 3;
    std::vector<aiVector3D> sums(count);
    std::vector<float> totals(count);
    for (int set = 0;; set++) {
        auto indices = primitive.attributes.find("JOINTS_" + std::to_string(set));
        auto weights = primitive.attributes.find("WEIGHTS_" + std::to_string(set));
        if (indices == primitive.attributes.end() || weights == primitive.attributes.end()) {
            break;
        }
        for (size_t i = 0;
             i < std::min({4 * count, indices->second.size(), weights->second.size()}); i++) {
            const float *at = &positions[i / 4 * 3];
            float joint = indices->second[i], weight = weights->second[i];
            if (weight != 0 && joint >= 0 && joint < float(joints.size())) {
                sums[i / 4] += weight * (joints[size_t(joint)] * aiVector3D(at[0], at[1], at[2]));
                totals[i / 4] += weight;
            }
        }
    }
    for (size_t i = 0; i < 3 * count; i++) {
        positions[i] =
            totals[i / 3] != 0 ? sums[i / 3][unsigned(i % 3)] / totals[i / 3] : positions[i];
    }
    return true;
}

} // namespace gw_import
