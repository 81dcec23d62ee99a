# Holds imported Ogre scripts to Ogre itself.
find_package(PkgConfig REQUIRED)
pkg_check_modules(ogre IMPORTED_TARGET OGRE)
if(NOT ogre_FOUND)
  message(STATUS "No Ogre: the tests that compare imports with it are skipped")
  return()
endif()
pkg_get_variable(ogre_plugins OGRE plugindir)

virga_test(oracle ogre.cpp ogre_test.cpp)
target_include_directories(oracle_tests PRIVATE ..)
target_compile_definitions(oracle_tests PRIVATE OGRE_PLUGINS="${ogre_plugins}"
                                                VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(oracle_tests PRIVATE virga::import PkgConfig::ogre GTest::gmock_main)
