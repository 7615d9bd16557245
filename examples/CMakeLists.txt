# Each example is a program, and a test that it exits with 0. One that needs an adapter ends in its
# name, as hole_ode.c does.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  gw_source_settings(example_${name})
  target_link_libraries(example_${name} PRIVATE groundwork::groundwork)
  if(name MATCHES "_(assimp|recast|ode)$")
    target_link_libraries(example_${name} PRIVATE groundwork::${CMAKE_MATCH_1})
  endif()
  add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
