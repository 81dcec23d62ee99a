find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libplist REQUIRED IMPORTED_TARGET libplist-2.0)
virga_find_library(squish)
if(NOT TARGET virga_found_squish)
  message(FATAL_ERROR "The importer needs libsquish. Install it, or set VIRGA_IMPORT to OFF.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB ogre_sources CONFIGURE_DEPENDS ogre/*.cpp)
add_library(virga_import ${sources} ${ogre_sources})
add_library(virga::import ALIAS virga_import)
virga_target(virga_import)
target_include_directories(virga_import PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(virga_import
  PUBLIC virga::core
  PRIVATE PkgConfig::libplist virga_found_squish pugixml::pugixml TIFF::TIFF ZLIB::ZLIB)
