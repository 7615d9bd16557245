# With GW_LIBFUZZER (the fuzz preset) each target is a libFuzzer program. Otherwise it is a test that
# runs a few hundred seeded inputs, and each finding kept in findings/<target>.
option(GW_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

function(gw_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;SEEDS")
  add_executable(fuzz_${name} fuzz_${name}.c ${arg_UNPARSED_ARGUMENTS})
  gw_language_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE test_support ${arg_LIBRARIES})
  if(GW_LIBFUZZER)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE seeded_main.c)
    file(GLOB findings CONFIGURE_DEPENDS findings/${name}/*)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${findings} ${arg_SEEDS})
  endif()
endfunction()

gw_add_fuzzer(calls calls_change.c calls_scene.c calls_read.c calls_assets.c draws.c
  LIBRARIES golden_scenario)
gw_add_fuzzer(rollback calls_change.c calls_scene.c draws.c LIBRARIES golden_scenario)
gw_add_fuzzer(snapshot calls_read.c draws.c LIBRARIES golden_scenario)
if(TARGET sandbox_game)
  pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
  gw_add_fuzzer(scene LIBRARIES sandbox_game PkgConfig::jansson
    SEEDS ${PROJECT_SOURCE_DIR}/tests/scene/everything2.json)
endif()
