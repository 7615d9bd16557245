pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# Everything that needs no GL: scene files, and the game that one becomes.
file(GLOB game_sources CONFIGURE_DEPENDS
  scene/*.c level/*.c physics/*.c bots/*.c game/*.c reach/*.c preview/*.c launch/*.c)
add_library(sandbox_game STATIC ${game_sources})
gw_source_settings(sandbox_game)
target_include_directories(sandbox_game PUBLIC .)
target_link_libraries(sandbox_game PUBLIC groundwork::assimp groundwork::recast groundwork::ode
  PRIVATE PkgConfig::jansson)

# Shaders and scenes are found from the program's own folder, installed or in the build tree.
file(RELATIVE_PATH installed_assets ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/groundwork)
file(REAL_PATH ${PROJECT_BINARY_DIR} real_build)
file(REAL_PATH ${PROJECT_SOURCE_DIR} real_source)
file(RELATIVE_PATH source_assets ${real_build}/bin ${real_source})
set_property(SOURCE scene/files.c PROPERTY COMPILE_DEFINITIONS
  SANDBOX_INSTALLED_ASSETS="${installed_assets}/" SANDBOX_SOURCE_ASSETS="${source_assets}/")

gw_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})

find_package(OpenMP REQUIRED COMPONENTS C)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(groundwork ${cli_sources})
gw_source_settings(groundwork)
target_link_libraries(groundwork PRIVATE sandbox_game sandbox_play sandbox_render OpenMP::OpenMP_C)
