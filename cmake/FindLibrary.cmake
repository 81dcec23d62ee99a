# Makes the target virga_found_<name>, if that library is on the machine. These have no package file
# that can be relied on, so each is known by a header that only it has. Installed with Virga.
function(virga_find_library name)
  set(box2d_v2 box2d/b2_world.h box2d)
  set(box2d_v3 box2d/math_functions.h box2d)
  set(chipmunk chipmunk/chipmunk_structs.h chipmunk)
  set(squish squish.h squish)
  list(GET ${name} 0 header)
  list(GET ${name} 1 library)

  string(TOUPPER VIRGA_${name} var)
  find_path(${var}_INCLUDE_DIR ${header})
  if(TARGET virga_found_${name} OR NOT ${var}_INCLUDE_DIR)
    return()
  endif()
  # Box2D 2.4 and 3 give their libraries one name, so look beside the headers first.
  get_filename_component(prefix ${${var}_INCLUDE_DIR} DIRECTORY)
  find_library(${var}_LIBRARY NAMES ${library} ${library}d NAMES_PER_DIR PATHS ${prefix}
               PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib NO_DEFAULT_PATH)
  find_library(${var}_LIBRARY NAMES ${library} ${library}d)
  if(${var}_LIBRARY)
    add_library(virga_found_${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(virga_found_${name} PROPERTIES IMPORTED_LOCATION ${${var}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${${var}_INCLUDE_DIR})
  endif()
endfunction()
