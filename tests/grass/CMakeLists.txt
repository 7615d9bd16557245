find_package(Threads REQUIRED)
pkg_check_modules(grass_gl REQUIRED IMPORTED_TARGET sdl2 glesv2)

add_library(test_meadow STATIC meadow.c)
gw_language_settings(test_meadow)
target_link_libraries(test_meadow PUBLIC test_support PkgConfig::cmocka)

foreach(topic scatter trails harm sprites blades view state input)
  gw_add_test(grass_${topic} ${topic}.c LIBRARIES test_meadow)
endforeach()
gw_add_test(grass_threads threads.c LIBRARIES test_meadow Threads::Threads)
gw_add_test(grass_shaders shaders.c gpu.c LIBRARIES test_meadow PkgConfig::grass_gl)
