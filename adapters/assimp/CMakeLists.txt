find_package(assimp REQUIRED)
gw_add_adapter(assimp assimp_io.c assimp_read.c builder.c files.c formats.c gltf_data.cpp
  gltf_json.c gltf_pose.cpp gltf_read.cpp import.c materials.c obj.c tinygltf.cpp)
target_link_libraries(groundwork_assimp PRIVATE assimp::assimp)

# By path, and with the C++ library, so that a game written in C has nothing more to find.
foreach(library jansson meshoptimizer draco)
  find_library(GW_${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(groundwork_assimp PRIVATE ${GW_${library}_LIBRARY})
endforeach()
target_link_libraries(groundwork_assimp PRIVATE $<$<PLATFORM_ID:Linux>:stdc++>)
