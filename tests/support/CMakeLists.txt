# What the tests and the benchmarks share.
find_package(Threads REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
add_library(test_support STATIC counting.c embree.c levels.c mesh.c missing.c oracle.c scratch.c
  tiles.c workers.c)
gw_language_settings(test_support)
target_include_directories(test_support PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC GW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC groundwork::groundwork groundwork::assimp ${EMBREE_LIBRARY}
  Threads::Threads)
