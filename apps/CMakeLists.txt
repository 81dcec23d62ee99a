if(NOT TARGET virga::box2d_v2)
  message(FATAL_ERROR "The tools need Box2D 2.4. Install it, or set VIRGA_TOOLS to OFF.")
endif()
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(headless_gl REQUIRED IMPORTED_TARGET GLOBAL egl glesv2)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(virga_apps STATIC ${common_sources})
virga_target(virga_apps)
virga_optimise(virga_apps 2 common/*.cpp)
target_include_directories(virga_apps PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Whoever has a canvas may call GL on it.
target_link_libraries(virga_apps PUBLIC virga::virga PkgConfig::headless_gl
                                 PRIVATE virga::box2d_v2 fmt::fmt PkgConfig::deflate)

file(GLOB bake_sources CONFIGURE_DEPENDS bake/*.cpp)
add_library(virga_bake STATIC ${bake_sources})
virga_target(virga_bake)
virga_optimise(virga_bake 2 bake/*.cpp)
target_include_directories(virga_bake SYSTEM PRIVATE ${VIRGA_STB_DIR})
target_link_libraries(virga_bake PUBLIC virga_apps
                                 PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::webp
                                         Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(virga_cli ${cli_sources})
virga_target(virga_cli)
set_target_properties(virga_cli PROPERTIES OUTPUT_NAME virga)
set_source_files_properties(cli/arguments.cpp PROPERTIES
                            COMPILE_DEFINITIONS VIRGA_VERSION="${PROJECT_VERSION}")
target_link_libraries(virga_cli PRIVATE virga_bake virga::import CLI11::CLI11 fmt::fmt
                                        nlohmann_json::nlohmann_json)

# The tools find the gallery in ../share/virga/effects, in a build tree as in an installation.
set_target_properties(virga_cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/virga)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/effects ${PROJECT_BINARY_DIR}/share/virga/effects SYMBOLIC)
