if(TARGET sandbox_render)
  pkg_check_modules(decoders REQUIRED IMPORTED_TARGET libpng libwebpdemux)
  gw_add_test(render_pixels pixels.c set.c LIBRARIES sandbox_render)
  gw_add_test(render_framing framing.c set.c LIBRARIES sandbox_render)
  gw_add_test(render_command command.c set.c LIBRARIES sandbox_render PkgConfig::decoders)
  gw_add_test(demo_level demo_level.c LIBRARIES sandbox_game)
  # GL drivers keep memory after they are unloaded, where no suppression can name it.
  set_tests_properties(render_pixels render_framing render_command
    PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
