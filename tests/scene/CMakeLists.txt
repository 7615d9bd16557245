if(TARGET sandbox_game)
  foreach(topic format game versions bare_level)
    gw_add_test(scene_${topic} ${topic}.c LIBRARIES sandbox_game)
  endforeach()
  foreach(topic things changes causes holes shipped)
    gw_add_test(scene_${topic} ${topic}.c story.c LIBRARIES sandbox_game)
  endforeach()
  add_test(NAME scene_layers COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh ${PROJECT_SOURCE_DIR}/sandbox
      $<TARGET_OBJECTS:sandbox_game> $<TARGET_OBJECTS:sandbox_render>
      $<TARGET_OBJECTS:sandbox_play>)
endif()
