find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libplist REQUIRED IMPORTED_TARGET libplist-2.0)

add_library(virga_import
  binary_plist.cpp
  births.cpp
  blending.cpp
  designer.cpp
  embedded.cpp
  numbers.cpp
  open.cpp
  plist.cpp
  property_list.cpp
  texture.cpp
  tiff.cpp)
add_library(virga::import ALIAS virga_import)
virga_target(virga_import)
target_include_directories(virga_import PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(virga_import
  PUBLIC virga::core
  PRIVATE PkgConfig::libplist pugixml::pugixml TIFF::TIFF ZLIB::ZLIB)
