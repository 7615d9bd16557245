pkg_check_modules(ode REQUIRED IMPORTED_TARGET GLOBAL ode)
gw_add_adapter(ode bodies.c hulls.c pieces.c step.c)
# Each step asks ODE about every body.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_options(groundwork_ode PRIVATE -fno-plt)
endif()
target_link_libraries(groundwork_ode PUBLIC PkgConfig::ode)
