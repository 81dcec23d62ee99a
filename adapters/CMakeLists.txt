add_library(virga_physics src/conversions.cpp src/link.cpp src/mirror.cpp src/strays.cpp)
add_library(virga::physics ALIAS virga_physics)
virga_target(virga_physics)
target_include_directories(virga_physics PUBLIC include)
target_link_libraries(virga_physics PUBLIC virga::liquid)

# Makes virga::<name>, if its engine was found. A game that builds the engine itself names that
# target in VIRGA_<NAME>_TARGET. Otherwise this looks for a header that only this engine has.
function(virga_adapter name header library)
  string(TOUPPER VIRGA_${name} var)
  if(NOT ${var}_TARGET)
    find_path(${var}_INCLUDE_DIR ${header})
    if(${var}_INCLUDE_DIR)
      # Box2D 2.4 and 3 give their libraries one name, so look beside the headers first.
      cmake_path(GET ${var}_INCLUDE_DIR PARENT_PATH prefix)
      find_library(${var}_LIBRARY NAMES ${library} ${library}d NAMES_PER_DIR PATHS ${prefix}
                   PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib NO_DEFAULT_PATH)
      find_library(${var}_LIBRARY NAMES ${library} ${library}d)
    endif()
    if(NOT ${var}_INCLUDE_DIR OR NOT ${var}_LIBRARY)
      message(STATUS "No ${header} and its library: virga::${name} and its tests are skipped")
      return()
    endif()
    set(${var}_TARGET virga_found_${name})
    add_library(${${var}_TARGET} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(${${var}_TARGET} PROPERTIES IMPORTED_LOCATION ${${var}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${${var}_INCLUDE_DIR})
  endif()
  add_library(virga_${name} src/${name}.cpp)
  add_library(virga::${name} ALIAS virga_${name})
  virga_target(virga_${name})
  target_link_libraries(virga_${name} PUBLIC virga::physics ${${var}_TARGET})
endfunction()

virga_adapter(box2d_v2 box2d/b2_world.h box2d)
virga_adapter(box2d_v3 box2d/math_functions.h box2d)
virga_adapter(chipmunk chipmunk/chipmunk_structs.h chipmunk)
