foreach(topic burning current sealed forecast ground)
  gw_add_test(hazards_${topic} ${topic}.c yard.c)
endforeach()
