# The WebAssembly module: the C API, and the little that the package shares with the tools.
cmake_minimum_required(VERSION 3.25)
project(virga_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

# VIRGA_WEB_INCLUDE holds the header-only libraries, and none of the machine's own headers.
foreach(name TOML STB OBJ GLES)
  set(VIRGA_${name}_DIR ${VIRGA_WEB_INCLUDE} CACHE PATH "")
endforeach()
add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)
include_directories(SYSTEM ${VIRGA_WEB_INCLUDE})
add_compile_definitions(HWY_COMPILE_ONLY_STATIC FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=0)
add_compile_options(-msimd128 -fno-exceptions -fno-rtti
                    "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/charconv.hpp")
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
add_subdirectory(${root} virga EXCLUDE_FROM_ALL)

# platform.cpp stands in for these.
set_source_files_properties(${root}/src/base/files.cpp ${root}/src/base/thread_pool.cpp
                            ${root}/src/gl/folder_cache.cpp
                            DIRECTORY ${root}/src PROPERTIES HEADER_FILE_ONLY ON)
target_compile_options(virga_c PRIVATE -fexceptions -fwasm-exceptions -frtti)

# All is compiled for size, but for the loops over particles. A source with options of its own would
# leave its folder's unit, so those go to the unit.
file(GLOB fast ${root}/src/expr/machine.cpp ${root}/src/liquid/flow/*.cpp
     ${root}/src/liquid/skin/*.cpp ${root}/src/surface/*.cpp)
foreach(source IN LISTS fast)
  get_source_file_property(group ${source} DIRECTORY ${root}/src UNITY_GROUP)
  if(group)
    set(units ${CMAKE_CURRENT_BINARY_DIR}/virga/src/CMakeFiles)
    set(source ${units}/virga_liquid.dir/Unity/unity_${group}_cxx.cxx
               ${units}/virga_core.dir/Unity/unity_${group}_cxx.cxx)
  endif()
  set_source_files_properties(${source} DIRECTORY ${root}/src PROPERTIES
                              COMPILE_OPTIONS "-O2;--include=${CMAKE_CURRENT_SOURCE_DIR}/swizzle.hpp")
endforeach()

set_source_files_properties(${units}/virga_core.dir/Unity/unity_world_cxx.cxx
                            DIRECTORY ${root}/src PROPERTIES COMPILE_OPTIONS -frtti)

set(common crowd csv framing outlines rig stage survey timeline)
list(TRANSFORM common REPLACE ".+" "${root}/apps/common/\\0.cpp")
add_executable(virga_web digits.cpp platform.cpp tools.cpp ${common})
virga_target(virga_web)
set_source_files_properties(digits.cpp platform.cpp tools.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "-fexceptions;-fwasm-exceptions;-frtti")
set_target_properties(virga_web PROPERTIES OUTPUT_NAME virga SUFFIX .mjs
                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/library.js;${VIRGA_WEB_EXPORTS}")
target_include_directories(virga_web PRIVATE ${root}/src ${root}/apps)
target_link_libraries(virga_web PRIVATE virga_c virga_gl)
target_link_options(virga_web PRIVATE
  -msimd128 -fwasm-exceptions --no-entry "SHELL:--js-library ${CMAKE_CURRENT_SOURCE_DIR}/library.js"
  -sEXPORTED_FUNCTIONS=@${VIRGA_WEB_EXPORTS} -sEXPORTED_RUNTIME_METHODS=GL,nameOf,returnNames,wasmMemory
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT
  -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sTEXTDECODER=2
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_ENABLE_GET_PROC_ADDRESS=0)
