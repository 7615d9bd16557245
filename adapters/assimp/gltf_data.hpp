/* The numbers in a glTF file, whatever their type, stride, sparseness or compression. */
#ifndef GW_IMPORT_GLTF_DATA_HPP
#define GW_IMPORT_GLTF_DATA_HPP

#include "tinygltf.hpp"

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace gw_import
{

/* `what` reads on from "is damaged: ". */
struct damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/* An entry of one of the file's lists, by an index that the file gave. */
template <typename T> const T &entry(const std::vector<T> &list, int index, const char *kind)
{
    if (index < 0 || size_t(index) >= list.size()) {
        throw damaged("it names " + std::string(kind) + " " + std::to_string(index) +
                      ", which it does not have");
    }
    return list[size_t(index)];
}

/* Each gives a null value, or `otherwise`, for what is missing or of the wrong kind. */
const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name);
const tinygltf::Value &member(const tinygltf::Value &object, const std::string &key);
double number(const tinygltf::Value &value, double otherwise);
double number_at(const tinygltf::Value &array, size_t index, double otherwise);
int index_in(const tinygltf::Value &object, const std::string &key);

/* One primitive's triangles, and those of its attributes that bear on their place or colour. */
struct primitive_data {
    std::map<std::string, std::vector<float>> attributes; /* Colours have three numbers each. */
    std::vector<uint32_t> indices;
    bool dropped_faces = false; /* Some named a vertex that there is not. */
};

class gltf_data
{
  public:
    explicit gltf_data(const tinygltf::Model &file) : model(file)
    {
    }

    struct span {
        const unsigned char *at;
        size_t size;
    };

    span view(int index);
    /* The first `width` numbers of each element. */
    std::vector<float> floats(int accessor, size_t width);
    const primitive_data &primitive(const tinygltf::Primitive &source);

  private:
    span slice(int buffer, size_t offset, size_t size) const;
    span decompress_view(int index, const tinygltf::Value &meshopt);
    template <typename T> std::vector<T> numbers(int index, size_t width);
    primitive_data read_plain(const tinygltf::Primitive &source);
    primitive_data read_draco(const tinygltf::Primitive &source, const tinygltf::Value &draco);

    const tinygltf::Model &model;
    std::map<int, std::vector<unsigned char>> decompressed_views;
    std::map<const tinygltf::Primitive *, primitive_data> primitives;
};

} // namespace gw_import

#endif
