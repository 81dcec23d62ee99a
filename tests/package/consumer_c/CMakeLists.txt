# A game's build that knows nothing of C++.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

find_package(virga 0.1 REQUIRED c)
add_executable(game game.c)
target_link_libraries(game PRIVATE virga::c)
