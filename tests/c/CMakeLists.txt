enable_language(C)
add_library(c_host STATIC host.c)
set_target_properties(c_host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
                                        COMPILE_WARNING_AS_ERROR ${VIRGA_WERROR})
target_compile_options(c_host PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wall -Wextra -Wpedantic>)
target_link_libraries(c_host PRIVATE virga::c)

virga_test(c layout_test.cpp liquid_test.cpp numbers_test.cpp world_test.cpp)
target_include_directories(c_tests PRIVATE ..)
target_link_libraries(c_tests PRIVATE c_host virga::c virga::plain virga_apps GTest::gmock_main)
