find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

add_custom_target(virga_tests)

function(virga_test_target target)
  virga_target(${target})
  # Optimising or instrumenting a test's own code takes far longer than running it.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0 -fno-sanitize=all>)
endfunction()

# Makes the executable <name>_tests from the sources that follow. Its tests start with <name>/.
function(virga_test name)
  add_executable(${name}_tests ${ARGN})
  virga_test_target(${name}_tests)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}/ NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
  add_dependencies(virga_tests ${name}_tests)
endfunction()

# One executable for each folder with sources, unless it has a build file of its own.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.cpp */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)

foreach(folder IN LISTS folders)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
    continue()
  endif()
  set(target ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  virga_test(${folder} ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               VIRGA_TOOL="$<TARGET_FILE:virga_cli>")
  target_link_libraries(${target} PRIVATE virga::virga virga::import virga_apps hwy::hwy
                                          GTest::gmock_main rapidcheck)
endforeach()

if(TARGET apps_tests)
  add_dependencies(apps_tests virga_cli)
endif()
