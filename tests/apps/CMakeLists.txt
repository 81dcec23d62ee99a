find_package(PkgConfig REQUIRED)
pkg_check_modules(webp_decoder REQUIRED IMPORTED_TARGET libwebpdemux)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
virga_test(apps ${sources})
target_include_directories(apps_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ..)
target_compile_definitions(apps_tests PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              VIRGA_TOOL="$<TARGET_FILE:virga_cli>")
target_link_libraries(apps_tests PRIVATE virga_bake virga::import hwy::hwy GTest::gmock_main
                                         rapidcheck nlohmann_json::nlohmann_json
                                         PkgConfig::webp_decoder)
