# The language standard, and arithmetic that gives the same bits on every machine.
function(gw_language_settings target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    # The x87 unit keeps extra bits between operations.
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64|amd64")
      target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
    endif()
  endif()
endfunction()

# For all code but tests: the language settings and the warnings.
function(gw_source_settings target)
  gw_language_settings(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wvla
      $<$<BOOL:${GW_WERROR}>:-Werror>)
  endif()
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt, but for those named after it.
function(gw_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

# An adapter: the static library groundwork::<name>, with its header under include/groundwork.
function(gw_add_adapter name)
  add_library(groundwork_${name} STATIC ${ARGN})
  add_library(groundwork::${name} ALIAS groundwork_${name})
  gw_source_settings(groundwork_${name})
  set_target_properties(groundwork_${name} PROPERTIES
    EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(groundwork_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(groundwork_${name} PUBLIC groundwork::groundwork)
endfunction()
