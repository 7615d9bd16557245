pkg_check_modules(graphics REQUIRED IMPORTED_TARGET sdl2 glesv2 cglm)
pkg_check_modules(pictures REQUIRED IMPORTED_TARGET libpng libwebp libwebpmux stb)

file(GLOB render_sources CONFIGURE_DEPENDS *.c)
add_library(sandbox_render STATIC ${render_sources})
gw_source_settings(sandbox_render)
target_link_libraries(sandbox_render
  PUBLIC sandbox_game PkgConfig::graphics m
  PRIVATE PkgConfig::pictures)
