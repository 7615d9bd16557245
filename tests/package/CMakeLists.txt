# scripts/test-package.sh builds and runs these outside the checkout. Here they are only compiled.
add_library(package_sources OBJECT game.c adapters.cpp)
target_link_libraries(package_sources PRIVATE groundwork::assimp groundwork::recast groundwork::ode)
