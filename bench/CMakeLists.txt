file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(groundwork-bench ${sources})
gw_source_settings(groundwork-bench)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
target_link_libraries(groundwork-bench PRIVATE test_support ${DETOUR_LIBRARY} ${RECAST_LIBRARY}
  $<TARGET_NAME_IF_EXISTS:groundwork::recast> $<TARGET_NAME_IF_EXISTS:groundwork::ode>)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(groundwork-bench PRIVATE PkgConfig::jansson)
