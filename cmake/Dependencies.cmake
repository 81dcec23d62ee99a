# What the core and GL libraries are built from. Each is taken from the machine if it is there, and
# else fetched, at the version that Virga is tested with. FETCHCONTENT_SOURCE_DIR_VIRGA_<NAME> names
# a copy to use instead.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/FindLibrary.cmake)

# Sets `folder` to the library's sources. Its own build is not run, so it adds no target or option.
function(virga_fetch folder name repository revision)
  message(STATUS "Virga did not find ${name}, and takes ${revision} of ${repository}")
  FetchContent_Declare(virga_${name} GIT_REPOSITORY ${repository} GIT_TAG ${revision}
                       GIT_SUBMODULES "" UPDATE_DISCONNECTED ON SOURCE_SUBDIR unused)
  FetchContent_MakeAvailable(virga_${name})
  set(${folder} ${virga_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Sets VIRGA_<NAME>_DIR to the folder that holds a header.
function(virga_headers name header repository revision subfolder)
  string(TOUPPER VIRGA_${name}_DIR var)
  find_path(${var} ${header} PATH_SUFFIXES ${name})
  if(NOT ${var})
    virga_fetch(sources ${name} ${repository} ${revision})
    set(${var} ${sources}/${subfolder} PARENT_SCOPE)
  endif()
endfunction()

# These are compiled into the library, so a game ships no more files.
virga_headers(toml toml++/toml.h https://github.com/marzer/tomlplusplus.git v3.3.0 include)
set(virga_toml_folders ${VIRGA_TOML_DIR} ${PROJECT_SOURCE_DIR}/wrappers)
virga_headers(stb stb_image.h https://github.com/nothings/stb.git
              8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55 .)
# Khronos's headers for OpenGL ES, which Windows and macOS lack. Nothing links to GL.
virga_headers(gles GLES3/gl3.h https://github.com/NVIDIA/libglvnd.git
              b05bbcdaeb9b700cf7877e6d66f8fc3ac952295b include) # 1.6.0

find_package(Threads REQUIRED)

# Targets link ${virga_highway}. A program can have only one Highway, so a game's own comes first.
if(NOT TARGET hwy AND NOT TARGET hwy::hwy)
  find_package(hwy 1.0.3 CONFIG QUIET)
endif()
if(TARGET hwy::hwy)
  set(virga_highway hwy::hwy)
elseif(TARGET hwy)
  set(virga_highway hwy)
else()
  virga_fetch(virga_highway_sources hwy https://github.com/google/highway.git
              58746ca5b9f9444a2a3549704602ecc6239f8f41) # 1.0.3
  add_library(virga_hwy_headers INTERFACE)
  target_compile_definitions(virga_hwy_headers INTERFACE HWY_STATIC_DEFINE)
  target_include_directories(virga_hwy_headers SYSTEM INTERFACE ${virga_highway_sources})
  set(virga_highway $<BUILD_INTERFACE:virga_hwy_headers>)
  # Only the choice of an instruction set is not in its headers. That becomes part of virga_base.
  add_library(virga_hwy OBJECT ${virga_highway_sources}/hwy/targets.cc
                               ${virga_highway_sources}/hwy/per_target.cc)
  set_target_properties(virga_hwy PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(virga_hwy PRIVATE cxx_std_20)
  target_link_libraries(virga_hwy PRIVATE virga_hwy_headers)
endif()
