cmake_minimum_required(VERSION 3.21)
project(game C)

add_executable(game ../game.c)
include(FetchContent)
FetchContent_Declare(groundwork GIT_REPOSITORY ${GROUNDWORK_URL} GIT_TAG main)
FetchContent_MakeAvailable(groundwork)
target_link_libraries(game PRIVATE groundwork::groundwork)
