find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)
pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)
pkg_get_variable(ogre_plugins OGRE plugindir)

# The peers get all that the compiler can do for this machine, fused multiply-add included, so
# they do not take Virga's floating-point rules.
add_library(virga_peers STATIC peers/ogre_fountain.cpp peers/plain_fountain.cpp)
target_compile_features(virga_peers PUBLIC cxx_std_20)
target_compile_options(virga_peers PRIVATE -O3 -march=native -ffp-contract=fast -Wall -Wextra)
target_compile_definitions(virga_peers PRIVATE OGRE_PLUGINS="${ogre_plugins}")
target_include_directories(virga_peers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(virga_peers PRIVATE PkgConfig::ogre)

# These spend their time in the libraries.
file(GLOB survey_sources CONFIGURE_DEPENDS survey/*.cpp)
add_library(virga_survey STATIC ${survey_sources})
virga_target(virga_survey)
virga_optimise(virga_survey 0 survey/*.cpp)
target_compile_definitions(virga_survey PRIVATE VIRGA_TOOL="$<TARGET_FILE:virga_cli>"
                           VIRGA_FEATURES="${CMAKE_CURRENT_SOURCE_DIR}/features")
add_dependencies(virga_survey virga_cli)
target_link_libraries(virga_survey PRIVATE virga_apps virga_peers virga::c virga::import fmt::fmt)

add_executable(virga_bench costs.cpp interfaces.cpp liquid_play.cpp liquid_race.cpp
                           liquid_scenes.cpp main.cpp pictures.cpp race.cpp subjects.cpp)
virga_target(virga_bench)
target_compile_definitions(virga_bench PRIVATE VIRGA_EFFECTS="${PROJECT_SOURCE_DIR}/effects"
                           VIRGA_PICTURES="${CMAKE_CURRENT_SOURCE_DIR}/pictures"
                           VIRGA_LUA="${PROJECT_BINARY_DIR}/lua")
add_dependencies(virga_bench virga_lua)
target_link_libraries(virga_bench PRIVATE virga_apps virga_peers virga_survey virga::plain
                                          virga::box2d_v2 virga::c PkgConfig::luajit CLI11::CLI11
                                          fmt::fmt hwy::hwy)

set(VIRGA_LIQUIDFUN_LIBRARY "" CACHE FILEPATH "A built LiquidFun, to time the liquid beside")
set(VIRGA_LIQUIDFUN_INCLUDE_DIR "" CACHE PATH "The folder that holds LiquidFun's Box2D/Box2D.h")
if(NOT VIRGA_LIQUIDFUN_LIBRARY)
  message(STATUS "VIRGA_LIQUIDFUN_LIBRARY is not set: the benchmark leaves out LiquidFun")
elseif(NOT EXISTS "${VIRGA_LIQUIDFUN_INCLUDE_DIR}/Box2D/Particle/b2Particle.h")
  message(FATAL_ERROR "VIRGA_LIQUIDFUN_INCLUDE_DIR must hold LiquidFun's Box2D/Box2D.h")
else()
  # With Virga's floating-point rules, so that both sides lay out the very same scenes.
  add_executable(virga_liquidfun liquid_scenes.cpp peers/liquidfun.cpp)
  virga_target(virga_liquidfun)
  target_include_directories(virga_liquidfun PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_include_directories(virga_liquidfun SYSTEM PRIVATE ${VIRGA_LIQUIDFUN_INCLUDE_DIR})
  target_link_libraries(virga_liquidfun PRIVATE ${VIRGA_LIQUIDFUN_LIBRARY})
  add_dependencies(virga_bench virga_liquidfun)
  set(liquidfun $<TARGET_FILE:virga_liquidfun>)
endif()
set_source_files_properties(liquid_race.cpp PROPERTIES
                            COMPILE_DEFINITIONS VIRGA_LIQUIDFUN="${liquidfun}")
