if(NOT TARGET virga::box2d_v2)
  message(FATAL_ERROR "The tools need Box2D 2.4. Install it, or set VIRGA_TOOLS to OFF.")
endif()
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(headless_gl REQUIRED IMPORTED_TARGET GLOBAL egl glesv2)

add_library(virga_apps STATIC
  common/bodies.cpp
  common/canvas.cpp
  common/crowd.cpp
  common/csv.cpp
  common/framing.cpp
  common/fixtures.cpp
  common/outlines.cpp
  common/output.cpp
  common/overlay.cpp
  common/rig.cpp
  common/stage.cpp
  common/timeline.cpp)
virga_target(virga_apps)
target_include_directories(virga_apps PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Whoever has a canvas may call GL on it.
target_link_libraries(virga_apps PUBLIC virga::virga PkgConfig::headless_gl
                                 PRIVATE virga::box2d_v2 fmt::fmt PNG::PNG)

add_executable(virga_cli
  cli/arguments.cpp
  cli/bench.cpp
  cli/check.cpp
  cli/dump.cpp
  cli/frame_pattern.cpp
  cli/import.cpp
  cli/input.cpp
  cli/main.cpp
  cli/reference.cpp
  cli/render.cpp
  cli/shader.cpp)
virga_target(virga_cli)
set_target_properties(virga_cli PROPERTIES OUTPUT_NAME virga)
set_source_files_properties(cli/arguments.cpp PROPERTIES
                            COMPILE_DEFINITIONS VIRGA_VERSION="${PROJECT_VERSION}")
target_link_libraries(virga_cli PRIVATE virga_apps virga::import CLI11::CLI11 fmt::fmt)
