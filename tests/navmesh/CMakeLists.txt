gw_add_test(navmesh navmesh.c)
gw_add_test(navmesh_bake bake.c LIBRARIES groundwork::recast)

find_library(DETOUR_LIBRARY Detour REQUIRED)
gw_add_test(navmesh_nearest nearest.c ${PROJECT_SOURCE_DIR}/bench/detour.cpp
  LIBRARIES ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
target_include_directories(test_navmesh_nearest PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_include_directories(test_navmesh_nearest SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})

add_executable(example_links_detour ${PROJECT_SOURCE_DIR}/examples/links_detour.cpp)
gw_source_settings(example_links_detour)
target_link_libraries(example_links_detour PRIVATE groundwork::groundwork ${DETOUR_LIBRARY})
target_include_directories(example_links_detour SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
add_test(NAME example_links_detour COMMAND example_links_detour)
