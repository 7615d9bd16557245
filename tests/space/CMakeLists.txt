foreach(name parts shapes things tiles changes broad_phase)
  gw_add_test(space_${name} ${name}.c)
endforeach()
