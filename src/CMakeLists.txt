file(GLOB sources CONFIGURE_DEPENDS */*.c)

function(gw_add_core target kind export_name)
  add_library(${target} ${kind} ${sources})
  add_library(groundwork::${export_name} ALIAS ${target})
  gw_source_settings(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME groundwork EXPORT_NAME ${export_name}
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  if(NOT GW_SIMD)
    target_compile_definitions(${target} PRIVATE GW_NO_SIMD)
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wpedantic)
  endif()
  if(UNIX)
    target_link_libraries(${target} PUBLIC m)
  endif()
endfunction()

gw_add_core(groundwork_core STATIC groundwork)

if(GW_BUILD_SHARED)
  gw_add_core(groundwork_shared SHARED shared)
  target_compile_definitions(groundwork_shared PRIVATE GW_BUILD_SHARED)
  set_target_properties(groundwork_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(WIN32)
    # groundwork.dll, with an import library that does not collide with the static one.
    set_target_properties(groundwork_shared PROPERTIES
      PREFIX "" ARCHIVE_OUTPUT_NAME groundwork_shared)
  endif()
endif()
