add_library(jump_arena STATIC arena.c yard.c)
gw_language_settings(jump_arena)
target_include_directories(jump_arena PUBLIC .)
target_link_libraries(jump_arena PUBLIC test_support PkgConfig::cmocka groundwork::recast)

foreach(topic classic obstacles rules claims input state levels changes moving_ground routes
    long_search route_levels hazards caches)
  gw_add_test(jump_${topic} ${topic}.c LIBRARIES jump_arena)
endforeach()

if(TARGET sandbox_game)
  gw_add_test(jump_reach reach.c LIBRARIES jump_arena sandbox_game)
endif()
if(TARGET sandbox_render)
  gw_add_test(follow_camera camera.c LIBRARIES sandbox_render)
endif()
