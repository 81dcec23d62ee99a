cmake_minimum_required(VERSION 3.25)
project(example_ogre CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(virga REQUIRED COMPONENTS ogre import)
elseif(NOT TARGET virga::ogre)
  return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(ogre_shaders REQUIRED IMPORTED_TARGET OGRE-RTShaderSystem)
pkg_get_variable(ogre_plugins OGRE plugindir)
find_library(OGRE_BITES_LIBRARY OgreBites REQUIRED)
find_path(OGRE_MEDIA_DIR RTShaderLib PATH_SUFFIXES share/OGRE/Media REQUIRED)

add_executable(example_ogre main.cpp)
target_compile_definitions(example_ogre PRIVATE OGRE_PLUGINS="${ogre_plugins}"
                                                OGRE_MEDIA="${OGRE_MEDIA_DIR}")
target_link_libraries(example_ogre PRIVATE virga::ogre virga::import PkgConfig::ogre_shaders
                                           ${OGRE_BITES_LIBRARY})
