# Installs whichever libraries and tools were configured. The target virga_installed builds them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/PkgConfigFile.cmake)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/virga)
add_custom_target(virga_installed)

# Lets a target that is installed in `folder` find the shared libraries, wherever the prefix is moved.
function(virga_find_libraries_from target folder)
  if(BUILD_SHARED_LIBS AND NOT CMAKE_INSTALL_RPATH)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH path ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(origin $<IF:$<PLATFORM_ID:Darwin,iOS>,@loader_path,$ORIGIN>)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin}$<$<BOOL:${path}>:/${path}>)
  endif()
endfunction()

# Installs `target` as virga::<name>, among the targets of `group`. Adds its folders of headers to
# `header_folders`.
function(virga_install_library target name group)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  virga_find_libraries_from(${target} ${CMAKE_INSTALL_LIBDIR})
  get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM folders REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
  set(header_folders ${header_folders} ${folders} PARENT_SCOPE)
  list(TRANSFORM folders REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
  install(TARGETS ${target} EXPORT virga-${group} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  virga_pkg_config_file(${target})
  add_dependencies(virga_installed ${target})
endfunction()

# A group of targets is loaded whole. The first needs only Highway; each other has its own needs.
set(groups "")
set(components virga)
set(header_folders "")
set(absent_headers "")
virga_install_library(virga virga targets)
foreach(name base liquid core gl plain physics c import c_import box2d_v2 box2d_v3 chipmunk sdl
             sfml ogre)
  if(NOT TARGET virga_${name})
    list(APPEND absent_headers PATTERN ${name}.hpp EXCLUDE)
    continue()
  elseif(name MATCHES "^(base|liquid|core|gl|plain|physics|c)$")
    set(group targets)
    list(APPEND components ${name})
  else()
    string(REPLACE c_import import group ${name})
    list(APPEND groups ${group})
  endif()
  virga_install_library(virga_${name} ${name} ${group})
endforeach()
list(REMOVE_DUPLICATES groups)
foreach(group targets ${groups})
  install(EXPORT virga-${group} NAMESPACE virga:: DESTINATION ${package_folder})
endforeach()

list(REMOVE_DUPLICATES header_folders)
list(TRANSFORM header_folders APPEND /)
install(DIRECTORY ${header_folders} TYPE INCLUDE ${absent_headers} PATTERN .clang-tidy EXCLUDE)

set(generated ${PROJECT_BINARY_DIR}/package)
configure_file(${CMAKE_CURRENT_LIST_DIR}/virga-config.cmake.in ${generated}/virga-config.cmake @ONLY)
write_basic_package_version_file(${generated}/virga-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/virga-config.cmake ${generated}/virga-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/FindLibrary.cmake DESTINATION ${package_folder})

foreach(tool virga_cli virga_edit)
  if(TARGET ${tool})
    virga_find_libraries_from(${tool} ${CMAKE_INSTALL_BINDIR})
    install(TARGETS ${tool})
    add_dependencies(virga_installed ${tool})
  endif()
endforeach()

if(TARGET virga_lua)
  set(lua_folder ${CMAKE_INSTALL_LIBDIR}/virga/lua)
  virga_find_libraries_from(virga_lua ${lua_folder})
  install(TARGETS virga_lua DESTINATION ${lua_folder})
  install(DIRECTORY $<TARGET_FILE_DIR:virga_lua>/ DESTINATION ${lua_folder}
          FILES_MATCHING PATTERN *.lua)
  add_dependencies(virga_installed virga_lua)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/effects DESTINATION ${CMAKE_INSTALL_DATADIR}/virga)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/virga)
install(FILES LICENSE THIRD-PARTY.md DESTINATION ${doc_folder})
if(TARGET virga_hwy)
  install(FILES ${virga_highway_sources}/LICENSE DESTINATION ${doc_folder} RENAME LICENSE.highway)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
endif()
