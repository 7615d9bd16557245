pkg_check_modules(ode REQUIRED IMPORTED_TARGET GLOBAL ode)
gw_add_adapter(ode bodies.c hulls.c step.c)
target_link_libraries(groundwork_ode PUBLIC PkgConfig::ode)
