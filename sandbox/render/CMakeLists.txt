pkg_check_modules(graphics REQUIRED IMPORTED_TARGET sdl2 glesv2 cglm)
pkg_check_modules(pictures REQUIRED IMPORTED_TARGET libpng libwebp libwebpmux)

file(GLOB render_sources CONFIGURE_DEPENDS *.c)
add_library(sandbox_render STATIC ${render_sources})
gw_source_settings(sandbox_render)
target_link_libraries(sandbox_render
  PUBLIC sandbox_game PkgConfig::graphics m
  PRIVATE PkgConfig::pictures)

foreach(mechanic grass hole jump fire lightning)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${mechanic}_pass.c)
    set_property(SOURCE passes.c APPEND PROPERTY COMPILE_DEFINITIONS HAS_${mechanic})
  endif()
endforeach()
