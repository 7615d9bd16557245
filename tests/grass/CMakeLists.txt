find_package(Threads REQUIRED)
pkg_check_modules(grass_gl REQUIRED IMPORTED_TARGET sdl2 glesv2)

add_library(test_meadow STATIC meadow.c lawn.c)
gw_language_settings(test_meadow)
target_link_libraries(test_meadow PUBLIC test_support PkgConfig::cmocka)

foreach(topic scatter trails harm sprites blades view state input mended parts saved_games)
  gw_add_test(grass_${topic} ${topic}.c LIBRARIES test_meadow)
endforeach()
gw_add_test(grass_threads threads.c LIBRARIES test_meadow Threads::Threads)
gw_add_test(grass_tiles tiles.c LIBRARIES test_meadow Threads::Threads)
gw_add_test(grass_shaders shaders.c gpu.c LIBRARIES test_meadow PkgConfig::grass_gl)
set(gl_tests grass_shaders)
if(TARGET sandbox_render)
  pkg_check_modules(grass_png REQUIRED IMPORTED_TARGET libpng)
  gw_add_test(grass_pictures pictures.c ../render/set.c
    LIBRARIES sandbox_render PkgConfig::grass_png)
  list(APPEND gl_tests grass_pictures)
endif()
# GL drivers keep memory after they are unloaded, where no suppression can name it.
set_tests_properties(${gl_tests} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
