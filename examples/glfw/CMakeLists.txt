cmake_minimum_required(VERSION 3.25)
project(example_glfw CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(virga REQUIRED)
  set(required REQUIRED)
endif()
find_package(glfw3 3.3 ${required})
find_package(OpenGL ${required})

if(glfw3_FOUND AND OpenGL_FOUND)
  add_executable(example_glfw main.cpp)
  target_link_libraries(example_glfw PRIVATE virga::virga glfw OpenGL::GL)
endif()
