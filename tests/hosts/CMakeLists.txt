# Runs the examples in real windows, and looks at them from outside.
find_package(X11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
virga_test(hosts ${sources})
# Xlib's macros take names such as Status and None.
set_source_files_properties(screenshot.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(hosts_tests PRIVATE ..)
target_compile_definitions(hosts_tests PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               VIRGA_BIN_DIR="$<TARGET_FILE_DIR:hosts_tests>")
target_link_libraries(hosts_tests PRIVATE virga::virga X11::X11 GTest::gmock_main)
add_dependencies(hosts_tests example_game example_glfw example_ogre example_sdl example_sfml
                             virga_lua)
