find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)
pkg_get_variable(ogre_plugins OGRE plugindir)

# The peers get all that the compiler can do for this machine, fused multiply-add included, so
# they do not take Virga's floating-point rules.
add_library(virga_peers STATIC peers/ogre_fountain.cpp peers/plain_fountain.cpp)
target_compile_features(virga_peers PUBLIC cxx_std_20)
target_compile_options(virga_peers PRIVATE -O3 -march=native -ffp-contract=fast -Wall -Wextra)
target_compile_definitions(virga_peers PRIVATE OGRE_PLUGINS="${ogre_plugins}")
target_include_directories(virga_peers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(virga_peers PRIVATE PkgConfig::ogre)

add_executable(virga_bench costs.cpp main.cpp race.cpp subjects.cpp)
virga_target(virga_bench)
target_compile_definitions(virga_bench PRIVATE VIRGA_EFFECTS="${PROJECT_SOURCE_DIR}/effects")
target_link_libraries(virga_bench PRIVATE virga_apps virga_peers fmt::fmt hwy::hwy)
