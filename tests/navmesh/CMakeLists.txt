gw_add_test(navmesh navmesh.c)
gw_add_test(navmesh_bake bake.c LIBRARIES groundwork::recast)

find_library(DETOUR_LIBRARY Detour REQUIRED)
gw_add_test(navmesh_nearest nearest.c ${PROJECT_SOURCE_DIR}/bench/detour.cpp
  LIBRARIES ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
target_include_directories(test_navmesh_nearest PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_include_directories(test_navmesh_nearest SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
