foreach(topic burning current sealed forecast)
  gw_add_test(hazards_${topic} ${topic}.c yard.c)
endforeach()
