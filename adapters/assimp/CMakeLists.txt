find_package(assimp REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
gw_add_adapter(assimp gltf.c import.c obj.c source.c)
target_link_libraries(groundwork_assimp PRIVATE assimp::assimp ${JANSSON_LIBRARY})
