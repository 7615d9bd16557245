/*
 * tinygltf, compiled here under a name of its own. Draco's library exports another version of it,
 * as a game may, and the linker would mix the two.
 */
#ifndef GW_IMPORT_TINYGLTF_HPP
#define GW_IMPORT_TINYGLTF_HPP

#define tinygltf gw_tinygltf
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

#endif
