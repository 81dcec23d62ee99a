find_package(hwy 1.0.3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(virga_plain ${sources})
add_library(virga::plain ALIAS virga_plain)
virga_target(virga_plain)
target_include_directories(virga_plain PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(virga_plain PUBLIC virga_core PRIVATE hwy::hwy)
