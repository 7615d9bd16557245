gw_add_test(import_obj obj.c)
gw_add_test(import_nodes nodes.c)
gw_add_test(import_gltf gltf.c LIBRARIES ${GW_meshoptimizer_LIBRARY})
gw_add_test(import_choices choices.c)
gw_add_test(import_fingerprints fingerprints.c)

# bindings/web/tests/levels.corpus.test.mjs compares the playground's loader with this.
add_executable(import_dump dump.c)
gw_source_settings(import_dump)
target_link_libraries(import_dump PRIVATE groundwork::assimp)

if(TARGET groundwork)
  add_library(playground_survey OBJECT ${PROJECT_SOURCE_DIR}/bindings/web/playground/native/survey.c)
  gw_source_settings(playground_survey)
  target_include_directories(playground_survey PRIVATE ${PROJECT_SOURCE_DIR}/adapters/assimp)
  target_link_libraries(playground_survey PRIVATE sandbox_game)

  gw_add_test(import_scenes scenes.c LIBRARIES sandbox_game)
  target_compile_definitions(test_import_scenes PRIVATE GW_PROGRAM="$<TARGET_FILE:groundwork>")
  add_dependencies(test_import_scenes groundwork)
  gw_add_test(import_looks looks.c ../render/set.c LIBRARIES sandbox_render)
  # GL drivers keep memory after they are unloaded, where no suppression can name it.
  set_tests_properties(import_looks PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
