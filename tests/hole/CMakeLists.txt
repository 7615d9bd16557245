pkg_check_modules(bullet64 REQUIRED IMPORTED_TARGET bullet-float64)

# The scenes run on the sandbox's own ODE world, with its bots, and on Bullet.
file(GLOB ode_host CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sandbox/physics/*.c
  ${PROJECT_SOURCE_DIR}/sandbox/bots/*.c)
add_library(hole_arena STATIC arena.c shapes.c host_ode.c host_bullet.cpp ${ode_host})
gw_language_settings(hole_arena)
target_include_directories(hole_arena PUBLIC ${PROJECT_SOURCE_DIR}/sandbox)
target_link_libraries(hole_arena PUBLIC test_support groundwork::ode PkgConfig::cmocka
  PRIVATE PkgConfig::bullet64)

file(GLOB topics CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS topics)
  cmake_path(GET source STEM topic)
  string(REPLACE test_ hole_ topic ${topic})
  gw_add_test(${topic} ${source} LIBRARIES hole_arena)
endforeach()
