pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# gw_add_test(<name> <sources>... [LIBRARIES <targets>...]) makes the cmocka program test_<name>.
function(gw_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  add_executable(test_${name} ${arg_UNPARSED_ARGUMENTS})
  gw_language_settings(test_${name})
  target_link_libraries(test_${name} PRIVATE test_support PkgConfig::cmocka ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800 SKIP_RETURN_CODE 77)
endfunction()

gw_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR} support)
