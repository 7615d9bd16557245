# The examples of 1.0.0, compiled against its headers, on today's shared library. See README.md.
set(release ${CMAKE_CURRENT_BINARY_DIR}/1.0.0)
file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/groundwork-1.0.0.tar.gz DESTINATION ${release})

# The sanitizers' presets have only the static library, on which they check the older structs' sizes.
set(core $<IF:$<BOOL:${GW_BUILD_SHARED}>,groundwork::shared,groundwork::groundwork>)

foreach(name fire first_fire grass hole hole_ode jump lightning rollback)
  add_executable(release_${name} ${release}/examples/${name}.c)
  gw_language_settings(release_${name})
  target_include_directories(release_${name} BEFORE PRIVATE
    ${release}/include ${release}/adapters/ode/include)
  # An adapter is a static library, which uses the core's private functions.
  target_link_libraries(release_${name} PRIVATE
    $<IF:$<STREQUAL:${name},hole_ode>,groundwork::ode,${core}>)
  add_test(NAME release_${name} COMMAND release_${name})
endforeach()
