foreach(topic bolt walls ribbon chain system flash things changes)
  gw_add_test(lightning_${topic} ${topic}.c rig.c)
endforeach()
