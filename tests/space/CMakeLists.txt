foreach(name parts shapes things tiles changes)
  gw_add_test(space_${name} ${name}.c)
endforeach()
