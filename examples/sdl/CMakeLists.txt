cmake_minimum_required(VERSION 3.25)
project(example_sdl CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(virga REQUIRED COMPONENTS sdl)
endif()

if(TARGET virga::sdl)
  add_executable(example_sdl main.cpp)
  target_link_libraries(example_sdl PRIVATE virga::sdl)
endif()
