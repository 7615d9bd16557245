/* Describes a glTF 2 file's default scene to the builder. */
#include "gltf_pose.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

extern "C" {
#include "base/error.h"
#include "readers.h"
}

namespace gw_import
{
namespace
{

constexpr size_t MAX_DEPTH = 2000;

/* The builder has refused something, and has filled in the error. */
struct refused {
    gw_result result;
};

void check(gw_result result)
{
    if (result != GW_OK) {
        throw refused{result};
    }
}

/* Keeps a data URI's picture as it is encoded. One in a buffer view is fetched when it is used. */
bool keep_encoded(tinygltf::Image *image, int, std::string *, std::string *, int, int,
                  const unsigned char *bytes, int size, void *)
{
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/* The only files that tinygltf is shown are the buffers, each named by its index. */
const gw_bytes *buffer_named(const std::string &name, void *user)
{
    const auto *source = static_cast<const gw_gltf_source *>(user);
    size_t index = std::strtoul(name.c_str(), nullptr, 10);
    bool is_buffer = index < source->buffer_count && name == std::to_string(index);
    return is_buffer ? &source->buffers[index] : nullptr;
}

tinygltf::Model parse(const gw_gltf_source &source)
{
    tinygltf::FsCallbacks files = {};
    files.FileExists = [](const std::string &name, void *user) {
        return buffer_named(name, user) != nullptr;
    };
    files.ExpandFilePath = [](const std::string &name, void *) { return name; };
    files.ReadWholeFile = [](std::vector<unsigned char> *out, std::string *,
                             const std::string &name, void *user) {
        const gw_bytes *bytes = buffer_named(name, user);
        out->assign(bytes->at, bytes->at + bytes->size);
        return true;
    };
    files.user_data = const_cast<gw_gltf_source *>(&source);
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(files);
    parser.SetImageLoader(keep_encoded, nullptr);
    tinygltf::Model model;
    std::string fault, warnings;
    if (!parser.LoadASCIIFromString(&model, &fault, &warnings, source.json,
                                    unsigned(std::strlen(source.json)), "")) {
        throw damaged(fault.substr(0, std::min(fault.find('\n'), fault.find("data:"))));
    }
    return model;
}

/* A material's look in the builder, and how its texture is laid on. */
struct surface {
    uint32_t look;
    std::string uv_attribute;
    tinygltf::Value uv_transform;
};

std::vector<float> transformed_uvs(std::vector<float> uvs, const tinygltf::Value &transform)
{
    double angle = number(member(transform, "rotation"), 0);
    double cosine = std::cos(angle), sine = std::sin(angle);
    const auto &scale = member(transform, "scale"), &offset = member(transform, "offset");
    double scales[] = {number_at(scale, 0, 1), number_at(scale, 1, 1)};
    double offsets[] = {number_at(offset, 0, 0), number_at(offset, 1, 0)};
    for (size_t i = 0; i + 1 < uvs.size(); i += 2) {
        double u = uvs[i] * scales[0], v = uvs[i + 1] * scales[1];
        uvs[i] = float(offsets[0] + cosine * u + sine * v);
        uvs[i + 1] = float(offsets[1] - sine * u + cosine * v);
    }
    return uvs;
}

uint32_t wrap_of(int mode)
{
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? GW_WRAP_CLAMP
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? GW_WRAP_MIRROR
                                                           : GW_WRAP_REPEAT;
}

class reader
{
  public:
    reader(const tinygltf::Model &file, gw_builder *out, gw_error *report)
        : model(file), data(file), pose(file, data), builder(out), error(report)
    {
        gw_matrix given = gw_builder_root(builder, 1, false);
        std::copy_n(&given.rows[0][0], 16, &root.a1);
    }

    void add_scene()
    {
        if (model.scenes.empty()) {
            return;
        }
        for (int node : entry(model.scenes, std::max(model.defaultScene, 0), "scene").nodes) {
            add_node(node, GW_NO_INDEX, root);
        }
    }

  private:
    void add_node(int index, uint32_t parent, const aiMatrix4x4 &above)
    {
        const auto &node = entry(model.nodes, index, "node");
        if (std::count(ancestors.begin(), ancestors.end(), index)) {
            throw damaged("a node is its own ancestor");
        }
        if (ancestors.size() == MAX_DEPTH) {
            throw damaged("its nodes are nested more than " + std::to_string(MAX_DEPTH) + " deep");
        }
        uint32_t added = builder->nodes.count;
        check(gw_builder_add_node(builder, node.name.c_str(), parent, error));
        aiMatrix4x4 placement = above * gltf_pose::local_matrix(node);
        if (node.mesh >= 0) {
            auto placements = pose.instances(node, placement);
            for (const auto &primitive : entry(model.meshes, node.mesh, "mesh").primitives) {
                add_primitive(index, added, primitive, placements);
            }
        }
        ancestors.push_back(index);
        for (int child : node.children) {
            add_node(child, added, placement);
        }
        ancestors.pop_back();
    }

    void add_primitive(int node_index, uint32_t added_node, const tinygltf::Primitive &primitive,
                       const std::vector<aiMatrix4x4> &placements)
    {
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES ||
            primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN ||
            !primitive.attributes.count("POSITION")) {
            return;
        }
        const auto &node = model.nodes[size_t(node_index)];
        const std::string &name = model.meshes[size_t(node.mesh)].name;
        const primitive_data &read = data.primitive(primitive);
        if (read.dropped_faces && read.indices.empty()) {
            throw damaged("the faces of mesh \"" + name + "\" name vertices that it does not have");
        }
        if (read.dropped_faces) {
            check(gw_builder_warn(builder,
                                  "has faces in mesh \"%s\" that name no vertex, and are left out",
                                  name.c_str(), error));
        }
        std::vector<float> positions = read.attributes.at("POSITION");
        size_t count = positions.size() / 3;
        auto whole_attribute = [&](const std::string &attribute, size_t width) {
            auto found = read.attributes.find(attribute);
            bool is_whole = found != read.attributes.end() && found->second.size() >= width * count;
            return is_whole ? found->second : std::vector<float>();
        };
        const surface &material = surface_of(primitive.material);
        auto uvs =
            transformed_uvs(whole_attribute(material.uv_attribute, 2), material.uv_transform);
        auto colors = whole_attribute("COLOR_0", 3);
        pose.apply_morphs(node, primitive, positions);
        bool skinned = pose.apply_skin(node_index, read, positions);

        gw_model_mesh mesh = {};
        mesh.name = name.c_str();
        mesh.positions = reinterpret_cast<const gw_vec3 *>(positions.data());
        mesh.uvs = uvs.empty() ? nullptr : uvs.data();
        mesh.colors = colors.empty() ? nullptr : reinterpret_cast<const gw_vec3 *>(colors.data());
        mesh.indices = read.indices.data();
        mesh.vertex_count = uint32_t(count);
        mesh.triangle_count = uint32_t(read.indices.size() / 3);
        mesh.look = material.look;
        mesh.node = added_node;
        check(gw_builder_add_mesh(
            builder, &mesh,
            reinterpret_cast<const gw_matrix *>(skinned ? &root : placements.data()),
            skinned ? 1 : placements.size(), error));
    }

    const surface &surface_of(int index)
    {
        auto found = surfaces.find(index);
        if (found == surfaces.end()) {
            found =
                surfaces
                    .emplace(index, add_look(index < 0 ? tinygltf::Material()
                                                       : entry(model.materials, index, "material")))
                    .first;
        }
        return found->second;
    }

    surface add_look(const tinygltf::Material &material)
    {
        const auto &metal = material.pbrMetallicRoughness;
        const auto &gloss = extension(material.extensions, "KHR_materials_pbrSpecularGlossiness");
        const auto &gloss_texture = member(gloss, "diffuseTexture");
        auto channel = [&](size_t i) {
            return float(gloss.IsObject() ? number_at(member(gloss, "diffuseFactor"), i, 1)
                                          : metal.baseColorFactor[i]);
        };
        gw_model_look look = {};
        look.name = material.name.c_str();
        look.color = {channel(0), channel(1), channel(2)};
        look.image = GW_NO_INDEX;
        look.alpha_cutoff = material.alphaMode == "OPAQUE" ? 0 : float(material.alphaCutoff);
        bool is_gloss = gloss_texture.IsObject();
        int texture = is_gloss ? index_in(gloss_texture, "index") : metal.baseColorTexture.index;
        if (size_t(texture) < model.textures.size()) {
            add_texture(model.textures[size_t(texture)], look);
        }
        const auto &transform =
            is_gloss ? member(member(gloss_texture, "extensions"), "KHR_texture_transform")
                     : extension(metal.baseColorTexture.extensions, "KHR_texture_transform");
        int set = is_gloss ? std::max(index_in(gloss_texture, "texCoord"), 0)
                           : metal.baseColorTexture.texCoord;
        set = index_in(transform, "texCoord") < 0 ? set : index_in(transform, "texCoord");
        check(gw_builder_add_look(builder, look, error));
        return {builder->looks.count - 1,
                look.image == GW_NO_INDEX ? "" : "TEXCOORD_" + std::to_string(set), transform};
    }

    void add_texture(const tinygltf::Texture &texture, gw_model_look &look)
    {
        int index = texture.source >= 0
                        ? texture.source
                        : index_in(extension(texture.extensions, "EXT_texture_webp"), "source");
        if (size_t(index) >= model.images.size()) {
            bool is_ktx = texture.extensions.count("KHR_texture_basisu");
            check(gw_builder_warn(builder, "has textures in %s, and is drawn without them",
                                  is_ktx ? "KTX2" : "an unknown format", error));
            return;
        }
        const auto &image = model.images[size_t(index)];
        gltf_data::span bytes = image.bufferView >= 0
                                    ? data.view(image.bufferView)
                                    : gltf_data::span{image.image.data(), image.image.size()};
        std::string name = bytes.size ? "image " + std::to_string(index) : image.uri;
        check(gw_builder_add_image(builder, name.c_str(), bytes.size ? bytes.at : nullptr,
                                   bytes.size, &look.image, error));
        if (size_t(texture.sampler) < model.samplers.size()) {
            const auto &sampler = model.samplers[size_t(texture.sampler)];
            look.wrap[0] = wrap_of(sampler.wrapS);
            look.wrap[1] = wrap_of(sampler.wrapT);
            look.pixelated = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        }
    }

    const tinygltf::Model &model;
    gltf_data data;
    gltf_pose pose;
    gw_builder *builder;
    gw_error *error;
    aiMatrix4x4 root;
    std::vector<int> ancestors;
    std::map<int, surface> surfaces;
};

} // namespace
} // namespace gw_import

gw_result gw_gltf_read(gw_builder *builder, const gw_gltf_source *source, gw_error *error)
{
    try {
        tinygltf::Model model = gw_import::parse(*source);
        gw_import::reader(model, builder, error).add_scene();
        return GW_OK;
    } catch (const gw_import::refused &refusal) {
        return refusal.result;
    } catch (const std::bad_alloc &) {
        return gw_fail_memory(error);
    } catch (const std::exception &fault) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is damaged: %s", fault.what());
    }
}
