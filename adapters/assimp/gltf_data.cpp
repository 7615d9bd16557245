#include "gltf_data.hpp"

#include <algorithm>
#include <cstring>
#include <draco/compression/decode.h>
#include <groundwork/import.h>
#include <limits>
#include <meshoptimizer.h>
#include <numeric>

namespace gw_import
{

using tinygltf::Value;

static const Value nothing;

const Value &extension(const tinygltf::ExtensionMap &extensions, const char *name)
{
    auto found = extensions.find(name);
    return found == extensions.end() ? nothing : found->second;
}

const Value &member(const Value &object, const std::string &key)
{
    return object.IsObject() && object.Has(key) ? object.Get(key) : nothing;
}

double number(const Value &value, double otherwise)
{
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

double number_at(const Value &array, size_t index, double otherwise)
{
    return index < array.ArrayLen() ? number(array.Get(int(index)), otherwise) : otherwise;
}

int index_in(const Value &object, const std::string &key)
{
    return int(std::clamp(number(member(object, key), -1), -1.0, 2e9));
}

static size_t size_in(const Value &object, const char *key)
{
    return size_t(std::max(index_in(object, key), 0));
}

gltf_data::span gltf_data::slice(int buffer, size_t offset, size_t size) const
{
    const auto &data = entry(model.buffers, buffer, "buffer").data;
    if (offset > data.size() || size > data.size() - offset) {
        throw damaged("a buffer view reaches past the end of its buffer");
    }
    return {data.data() + offset, size};
}

gltf_data::span gltf_data::decompress_view(int index, const Value &meshopt)
{
    auto &out = decompressed_views[index];
    if (!out.empty()) {
        return {out.data(), out.size()};
    }
    span in = slice(index_in(meshopt, "buffer"), size_in(meshopt, "byteOffset"),
                    size_in(meshopt, "byteLength"));
    size_t count = size_in(meshopt, "count"), stride = size_in(meshopt, "byteStride");
    const auto &mode = member(meshopt, "mode").Get<std::string>();
    const auto &filter = member(meshopt, "filter").Get<std::string>();
    /* meshoptimizer asserts these. */
    bool valid = mode == "ATTRIBUTES"
                     ? stride > 0 && stride <= 256 && stride % 4 == 0
                     : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
    valid = valid && count * stride <= 2 * size_t(GW_MAX_IMPORT_BYTES) &&
            (filter != "QUATERNION" || stride == 8) &&
            (filter != "OCTAHEDRAL" || stride == 4 || stride == 8) &&
            (filter != "EXPONENTIAL" || stride % 4 == 0);
    out.resize(valid ? count * stride : 0);
    using decoder = int (*)(void *, size_t, size_t, const unsigned char *, size_t);
    decoder decode = mode == "ATTRIBUTES"  ? decoder(meshopt_decodeVertexBuffer)
                     : mode == "TRIANGLES" ? decoder(meshopt_decodeIndexBuffer)
                                           : decoder(meshopt_decodeIndexSequence);
    if (!valid || decode(out.data(), count, stride, in.at, in.size) != 0) {
        throw damaged("its meshopt data cannot be decompressed");
    }
    if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(out.data(), count, stride);
    } else if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(out.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(out.data(), count, stride);
    }
    return {out.data(), out.size()};
}

gltf_data::span gltf_data::view(int index)
{
    const auto &source = entry(model.bufferViews, index, "buffer view");
    const Value &meshopt = extension(source.extensions, "EXT_meshopt_compression");
    return meshopt.IsObject() ? decompress_view(index, meshopt)
                              : slice(source.buffer, source.byteOffset, source.byteLength);
}

template <typename Stored> static double load(const unsigned char *at, bool normalized)
{
    Stored value;
    std::memcpy(&value, at, sizeof value);
    return normalized ? std::max(double(value) / double(std::numeric_limits<Stored>::max()), -1.0)
                      : double(value);
}

/* Elements of one type, a stride apart. */
struct elements {
    const unsigned char *first;
    size_t stride, component_size;
    int type;
    bool normalized;

    elements(gltf_data::span bytes, size_t offset, size_t given_stride, size_t count, size_t width,
             int component_type, bool is_normalized)
        : type(component_type), normalized(is_normalized)
    {
        int size = tinygltf::GetComponentSizeInBytes(uint32_t(type));
        component_size = size_t(std::max(size, 1));
        size_t element_size = component_size * width;
        stride = given_stride ? given_stride : element_size;
        if (size < 1 || size > 4 || offset > bytes.size ||
            (count && (count - 1) * stride + element_size > bytes.size - offset)) {
            throw damaged("an accessor reaches past the end of its data");
        }
        first = bytes.at + offset;
    }

    double at(size_t element, size_t component) const
    {
        const unsigned char *bytes = first + element * stride + component * component_size;
        switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return load<int8_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return load<uint8_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return load<int16_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return load<uint16_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return load<float>(bytes, false);
        default:
            return load<uint32_t>(bytes, normalized);
        }
    }
};

template <typename T> std::vector<T> gltf_data::numbers(int index, size_t width)
{
    const auto &accessor = entry(model.accessors, index, "accessor");
    size_t stored = size_t(tinygltf::GetNumComponentsInType(uint32_t(accessor.type)));
    if (stored < width ||
        (std::is_integral_v<T> && accessor.componentType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
         accessor.componentType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
         accessor.componentType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)) {
        throw damaged("accessor " + std::to_string(index) + " is of the wrong type for its use");
    }
    std::vector<T> out(accessor.count * width);
    auto copy = [&](const elements &from, size_t element, size_t to) {
        for (size_t k = 0; k < width; k++) {
            out[to * width + k] = T(from.at(element, k));
        }
    };
    if (accessor.bufferView >= 0) {
        span bytes = view(accessor.bufferView);
        elements dense(bytes, accessor.byteOffset,
                       model.bufferViews[size_t(accessor.bufferView)].byteStride, accessor.count,
                       stored, accessor.componentType, accessor.normalized);
        for (size_t i = 0; i < accessor.count; i++) {
            copy(dense, i, i);
        }
    }
    if (const auto &sparse = accessor.sparse; sparse.isSparse) {
        size_t count = size_t(std::max(sparse.count, 0));
        elements places(view(sparse.indices.bufferView), size_t(sparse.indices.byteOffset), 0,
                        count, 1, sparse.indices.componentType, false);
        elements values(view(sparse.values.bufferView), size_t(sparse.values.byteOffset), 0, count,
                        stored, accessor.componentType, accessor.normalized);
        for (size_t i = 0; i < count; i++) {
            if (!(places.at(i, 0) >= 0 && places.at(i, 0) < double(accessor.count))) {
                throw damaged("a sparse accessor names an element that it does not have");
            }
            copy(values, i, size_t(places.at(i, 0)));
        }
    }
    return out;
}

std::vector<float> gltf_data::floats(int accessor, size_t width)
{
    return numbers<float>(accessor, width);
}

/* How many numbers of an attribute are wanted: none for one that a level has no use for. */
static size_t width_of(const std::string &attribute)
{
    auto is = [&](const char *start) { return attribute.rfind(start, 0) == 0; };
    return is("POSITION") || is("COLOR_0")   ? 3
           : is("TEXCOORD_")                 ? 2
           : is("JOINTS_") || is("WEIGHTS_") ? 4
                                             : 0;
}

static void add_triangle(primitive_data &out, size_t vertex_count, uint32_t a, uint32_t b,
                         uint32_t c)
{
    if (std::max({a, b, c}) < vertex_count) {
        out.indices.insert(out.indices.end(), {a, b, c});
    } else {
        out.dropped_faces = true;
    }
}

primitive_data gltf_data::read_plain(const tinygltf::Primitive &source)
{
    primitive_data out;
    for (const auto &[name, accessor] : source.attributes) {
        try {
            if (width_of(name)) {
                out.attributes[name] = floats(accessor, width_of(name));
            }
        } catch (const damaged &) {
            /* The triangles are whole without a colour or a texture coordinate. */
            if (name == "POSITION") {
                throw;
            }
        }
    }
    size_t vertex_count = out.attributes["POSITION"].size() / 3;
    std::vector<uint32_t> corners(source.indices < 0 ? vertex_count : 0);
    std::iota(corners.begin(), corners.end(), 0);
    if (source.indices >= 0) {
        corners = numbers<uint32_t>(source.indices, 1);
    }
    for (size_t i = 0; i + 2 < corners.size();
         i += source.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        size_t turned = source.mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
        add_triangle(out, vertex_count,
                     corners[source.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i + turned],
                     corners[i + 1 - turned], corners[i + 2]);
    }
    return out;
}

primitive_data gltf_data::read_draco(const tinygltf::Primitive &source, const Value &draco)
{
    span bytes = view(index_in(draco, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes.at), bytes.size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw damaged("its Draco data cannot be decompressed");
    }
    const draco::Mesh &mesh = *decoded.value();
    primitive_data out;
    for (const auto &[name, accessor] : source.attributes) {
        size_t width = width_of(name);
        int id = index_in(member(draco, "attributes"), name);
        const draco::PointAttribute *stored = mesh.GetAttributeByUniqueId(uint32_t(id));
        if (!width || !stored) {
            continue;
        }
        /* The accessor, not Draco's own flag, says whether integers stand for fractions. */
        const auto &described = entry(model.accessors, accessor, "accessor");
        elements values({stored->buffer()->data(), stored->buffer()->data_size()},
                        size_t(stored->byte_offset()), size_t(stored->byte_stride()),
                        stored->size(), width,
                        stored->data_type() == draco::DT_FLOAT32 ? TINYGLTF_COMPONENT_TYPE_FLOAT
                                                                 : described.componentType,
                        described.normalized);
        auto &attribute = out.attributes[name];
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            for (size_t k = 0; k < width; k++) {
                attribute.push_back(float(values.at(stored->mapped_index(point).value(), k)));
            }
        }
    }
    size_t vertex_count = out.attributes["POSITION"].size() / 3;
    for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
        const auto &face = mesh.face(i);
        add_triangle(out, vertex_count, face[0].value(), face[1].value(), face[2].value());
    }
    return out;
}

const primitive_data &gltf_data::primitive(const tinygltf::Primitive &source)
{
    auto found = primitives.find(&source);
    if (found == primitives.end()) {
        const Value &draco = extension(source.extensions, "KHR_draco_mesh_compression");
        found =
            primitives
                .emplace(&source, draco.IsObject() ? read_draco(source, draco) : read_plain(source))
                .first;
    }
    return found->second;
}

} // namespace gw_import
