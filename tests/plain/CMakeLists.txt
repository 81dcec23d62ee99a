file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET virga::sdl)
  list(FILTER sources EXCLUDE REGEX sdl_test)
endif()
virga_test(plain ${sources})
target_include_directories(plain_tests PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(plain_tests PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(plain_tests PRIVATE virga::plain $<TARGET_NAME_IF_EXISTS:virga::sdl>
                                          virga_apps hwy::hwy GTest::gmock_main)
