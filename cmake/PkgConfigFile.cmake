# Installs a relocatable pkg-config file for a library, written from what its target links.

# Sets `requires` and `flags` to what linking the given CMake targets takes.
function(virga_pkg_config_needs requires flags)
  set(module_of_hwy::hwy libhwy)
  set(module_of_PkgConfig::libplist libplist-2.0)
  set(module_of_pugixml::pugixml pugixml)
  set(module_of_TIFF::TIFF libtiff-4)
  set(module_of_ZLIB::ZLIB zlib)
  set(module_of_SDL2::SDL2 sdl2)
  set(module_of_sfml-graphics sfml-graphics)
  set(module_of_PkgConfig::ogre OGRE)
  set(${requires} "")
  set(${flags} "")
  foreach(library IN LISTS ARGN)
    if(DEFINED module_of_${library})
      list(APPEND ${requires} ${module_of_${library}})
    elseif(library STREQUAL Threads::Threads)
      list(APPEND ${flags} ${CMAKE_THREAD_LIBS_INIT})
    elseif(library MATCHES "^virga_found_")
      get_target_property(file ${library} IMPORTED_LOCATION)
      cmake_path(GET file STEM name)
      string(REGEX REPLACE "^lib" "" name ${name})
      list(APPEND ${flags} -l${name})
    elseif(library MATCHES "^virga(_|::)(.+)")
      string(REPLACE _ - name virga-${CMAKE_MATCH_2})
      string(REPLACE virga-virga virga name ${name})
      list(APPEND ${requires} "${name} = ${PROJECT_VERSION}")
    elseif(NOT library MATCHES "^(\\$<BUILD_INTERFACE:|::@)")
      message(AUTHOR_WARNING "The pkg-config files leave out ${library}")
    endif()
  endforeach()
  list(JOIN ${requires} ", " ${requires})
  list(JOIN ${flags} " " ${flags})
  return(PROPAGATE ${requires} ${flags})
endfunction()

function(virga_pkg_config_file target)
  # The interface of a static library has its private needs too, so no user has to say --static.
  get_property(libraries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM libraries REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  virga_pkg_config_needs(pc_requires pc_flags ${libraries})
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL INTERFACE_LIBRARY)
    set(pc_flags "-L\${libdir} -l$<TARGET_LINKER_FILE_BASE_NAME:${target}> ${pc_flags}")
  endif()
  if(target STREQUAL virga_base AND type STREQUAL STATIC_LIBRARY)
    # The C++ runtime, which a C compiler does not link of its own accord.
    set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
    list(TRANSFORM runtime PREPEND -l)
    get_property(options TARGET ${target} PROPERTY INTERFACE_LINK_OPTIONS)
    list(TRANSFORM options REPLACE "^LINKER:" "-Wl,")
    string(JOIN " " pc_flags ${pc_flags} ${runtime} ${options})
  endif()

  string(REPLACE _ - name ${target})
  file(RELATIVE_PATH prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" prefix ${prefix})
  set(libdir "")
  set(includedir "")
  cmake_path(APPEND libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
  cmake_path(APPEND includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
  set(file ${PROJECT_BINARY_DIR}/package/$<CONFIG>/${name}.pc)
  file(GENERATE OUTPUT ${file} CONTENT "prefix=\${pcfiledir}/${prefix}
libdir=${libdir}
includedir=${includedir}

Name: ${name}
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Requires: ${pc_requires}
Cflags: -I\${includedir}
Libs: ${pc_flags}
")
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
