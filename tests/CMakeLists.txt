find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

add_custom_target(virga_tests)

# One executable for each folder with sources. tests/support has only headers.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)

foreach(folder IN LISTS folders)
  set(target ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${target} ${sources})
  virga_target(${target})
  # Optimising a test's own code takes far longer than running it.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               VIRGA_TOOL="$<TARGET_FILE:virga_cli>")
  target_link_libraries(${target} PRIVATE virga::virga virga::import virga_apps hwy::hwy
                                          GTest::gmock_main rapidcheck)
  gtest_discover_tests(${target} TEST_PREFIX ${folder}/ NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
  add_dependencies(virga_tests ${target})
endforeach()

if(TARGET apps_tests)
  add_dependencies(apps_tests virga_cli)
endif()
