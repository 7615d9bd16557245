cmake_minimum_required(VERSION 3.21)
project(game C CXX)

add_executable(game ../game.c)
find_package(groundwork 1 REQUIRED)
target_link_libraries(game PRIVATE groundwork::groundwork)

add_executable(game_shared ../game.c)
target_link_libraries(game_shared PRIVATE groundwork::shared)

find_package(groundwork 1 REQUIRED COMPONENTS assimp recast ode)
add_executable(adapters ../adapters.cpp)
target_link_libraries(adapters PRIVATE groundwork::assimp groundwork::recast groundwork::ode)
