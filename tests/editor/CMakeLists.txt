# The editor's model, and its real window on the screen that tests/hosts provides.
find_package(X11 REQUIRED)

virga_test(editor document_test.cpp patch_test.cpp session_test.cpp window_test.cpp
           ../hosts/desktop.cpp ../hosts/screenshot.cpp)
# Xlib's macros take names such as Status and None.
set_source_files_properties(../hosts/screenshot.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(editor_tests PRIVATE ..)
target_compile_definitions(editor_tests PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                VIRGA_BIN_DIR="$<TARGET_FILE_DIR:virga_edit>")
target_link_libraries(editor_tests PRIVATE virga_editor_model X11::X11 GTest::gmock_main)
add_dependencies(editor_tests virga_edit)

add_executable(editor_bench EXCLUDE_FROM_ALL bench.cpp)
virga_test_target(editor_bench)
target_compile_definitions(editor_bench PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(editor_bench PRIVATE virga_editor_model)
