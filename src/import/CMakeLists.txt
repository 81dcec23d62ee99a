find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libplist REQUIRED IMPORTED_TARGET libplist-2.0)
# Its pkg-config file names a folder that does not exist.
find_path(VIRGA_SQUISH_DIR squish.h REQUIRED)
find_library(VIRGA_SQUISH_LIBRARY squish REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB ogre_sources CONFIGURE_DEPENDS ogre/*.cpp)
add_library(virga_import ${sources} ${ogre_sources})
add_library(virga::import ALIAS virga_import)
virga_target(virga_import)
target_include_directories(virga_import PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(virga_import SYSTEM PRIVATE ${VIRGA_SQUISH_DIR})
target_link_libraries(virga_import
  PUBLIC virga::core
  PRIVATE PkgConfig::libplist ${VIRGA_SQUISH_LIBRARY} pugixml::pugixml TIFF::TIFF ZLIB::ZLIB)
set_target_properties(virga_import PROPERTIES UNITY_BUILD ${VIRGA_UNITY} UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP common)
set_source_files_properties(${ogre_sources} PROPERTIES UNITY_GROUP ogre)
