#define TINYGLTF_IMPLEMENTATION
#include "tinygltf.hpp"
