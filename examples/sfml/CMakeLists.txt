cmake_minimum_required(VERSION 3.25)
project(example_sfml CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(virga REQUIRED COMPONENTS sfml)
endif()

if(TARGET virga::sfml)
  add_executable(example_sfml main.cpp)
  target_link_libraries(example_sfml PRIVATE virga::sfml)
endif()
