add_library(fire_fixture STATIC fixture.c)
gw_language_settings(fire_fixture)
target_link_libraries(fire_fixture PUBLIC test_support PkgConfig::cmocka)

foreach(topic spokes flood coverage guarantee effects parts state change narrow fuel liquids forecast)
  gw_add_test(fire_${topic} ${topic}.c LIBRARIES fire_fixture)
endforeach()
gw_add_test(fire_meadow meadow.c)
