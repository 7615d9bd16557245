# Debian's Recast comes with neither pkg-config nor CMake files.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
gw_add_adapter(recast bake.cpp solids.cpp voxels.cpp bake_params.c)
target_include_directories(groundwork_recast SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(groundwork_recast PRIVATE ${RECAST_LIBRARY})
