# The tests that hold committed hashes and files, for any toolchain. tools/cross.sh runs them.
cmake_minimum_required(VERSION 3.25)
project(virga_cross LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(VIRGA_INSTALL ON)
add_subdirectory(${root} virga)

set(GOOGLETEST_DIR /usr/src/googletest CACHE PATH "GoogleTest's sources")
add_library(googletest OBJECT ${GOOGLETEST_DIR}/googletest/src/gtest-all.cc
                              ${GOOGLETEST_DIR}/googlemock/src/gmock-all.cc
                              ${GOOGLETEST_DIR}/googlemock/src/gmock_main.cc)
foreach(part googletest googlemock)
  target_include_directories(googletest SYSTEM PUBLIC ${GOOGLETEST_DIR}/${part}/include
                                               PRIVATE ${GOOGLETEST_DIR}/${part})
endforeach()
target_compile_options(googletest PUBLIC -O0)

set(tests base/base_test.cpp base/files_test.cpp liquid/archive_test.cpp
          liquid/determinism_test.cpp liquid/snapshot_test.cpp world/determinism_test.cpp)
list(TRANSFORM tests PREPEND ${root}tests/)
add_executable(cross_tests ${tests})
virga_target(cross_tests)
target_include_directories(cross_tests PRIVATE ${root}src ${root}tests)
target_compile_definitions(cross_tests PRIVATE VIRGA_SOURCE_DIR="${root}")
if(TARGET virga_hwy)
  target_link_libraries(cross_tests PRIVATE virga_hwy_headers)
else()
  find_package(hwy CONFIG REQUIRED)
  target_link_libraries(cross_tests PRIVATE hwy::hwy)
endif()
target_link_libraries(cross_tests PRIVATE virga::core googletest)

enable_testing()
add_test(NAME cross COMMAND cross_tests)
