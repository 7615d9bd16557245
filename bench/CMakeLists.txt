file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(groundwork-bench ${sources})
gw_source_settings(groundwork-bench)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
target_link_libraries(groundwork-bench PRIVATE test_support ${DETOUR_LIBRARY} ${RECAST_LIBRARY}
  groundwork::recast groundwork::ode)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(groundwork-bench PRIVATE PkgConfig::jansson ${CMAKE_DL_LIBS})
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
target_include_directories(groundwork-bench SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})

# The match of holes is played by the sandbox's bots.
file(GLOB bots CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sandbox/bots/*.c)
target_sources(groundwork-bench PRIVATE ${bots})
target_include_directories(groundwork-bench PRIVATE ${PROJECT_SOURCE_DIR}/sandbox)
