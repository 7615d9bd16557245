pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# Debian's library leaves out the back ends, and ships their sources among its examples.
find_path(GW_IMGUI_BACKENDS imgui_impl_opengl3.cpp
  PATHS ${imgui_PREFIX}/share/doc/libimgui-dev/examples/backends ${imgui_INCLUDEDIR}/backends
  DOC "The folder with the sources of Dear ImGui's back ends")
if(NOT GW_IMGUI_BACKENDS)
  message(FATAL_ERROR "Dear ImGui's back ends are missing, as on a system that drops "
    "/usr/share/doc. ./run.sh reinstalls them; or set GW_IMGUI_BACKENDS to their folder.")
endif()
add_library(imgui_backends STATIC
  ${GW_IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${GW_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
target_compile_definitions(imgui_backends PUBLIC IMGUI_IMPL_OPENGL_ES3)
target_include_directories(imgui_backends SYSTEM PUBLIC ${imgui_INCLUDEDIR}/backends)
target_link_libraries(imgui_backends PUBLIC PkgConfig::imgui sandbox_render)

file(GLOB play_sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(sandbox_play STATIC ${play_sources})
gw_source_settings(sandbox_play)
target_link_libraries(sandbox_play PUBLIC sandbox_render PRIVATE imgui_backends)
