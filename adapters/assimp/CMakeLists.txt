find_package(assimp REQUIRED)
gw_add_adapter(assimp import.c)
target_link_libraries(groundwork_assimp PRIVATE assimp::assimp)
