/* Where a glTF file's vertices stand before any animation: nodes, instances, morphs and skins. */
#ifndef GW_IMPORT_GLTF_POSE_HPP
#define GW_IMPORT_GLTF_POSE_HPP

#include "gltf_data.hpp"

/* Assimp's matrices, whose rounding the fingerprints of stored snapshots depend on. */
#include <assimp/types.h>

namespace gw_import
{

class gltf_pose
{
  public:
    gltf_pose(const tinygltf::Model &file, gltf_data &numbers);

    static aiMatrix4x4 local_matrix(const tinygltf::Node &node);

    /* Where a node's mesh stands, given where the node does: once, or once for each instance. */
    std::vector<aiMatrix4x4> instances(const tinygltf::Node &node, const aiMatrix4x4 &placement);

    void apply_morphs(const tinygltf::Node &node, const tinygltf::Primitive &primitive,
                      std::vector<float> &positions);

    /* Moves `positions` into the scene's space. False if the node's transform already does that. */
    bool apply_skin(int node, const primitive_data &primitive, std::vector<float> &positions);

  private:
    aiMatrix4x4 scene_matrix(int node) const;
    std::vector<aiMatrix4x4> joint_matrices(const tinygltf::Skin &skin);

    const tinygltf::Model &model;
    gltf_data &data;
    std::vector<int> parents;
};

} // namespace gw_import

#endif
