# The WebAssembly module: the C API, and the little that the package shares with the tools.
cmake_minimum_required(VERSION 3.25)
project(virga_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

# VIRGA_WEB_INCLUDE holds the header-only libraries, and none of the machine's own headers.
foreach(name TOML STB GLES)
  set(VIRGA_${name}_DIR ${VIRGA_WEB_INCLUDE} CACHE PATH "")
endforeach()
add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)
include_directories(SYSTEM ${VIRGA_WEB_INCLUDE})
add_compile_definitions(HWY_COMPILE_ONLY_STATIC FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=0)
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -fno-exceptions -fno-rtti
                    "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/charconv.hpp")
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
add_subdirectory(${root} virga EXCLUDE_FROM_ALL)

# platform.cpp and pieces.cpp stand in for these.
set_source_files_properties(${root}/src/base/files.cpp ${root}/src/base/thread_pool.cpp
                            ${root}/src/gl/folder_cache.cpp ${root}/src/world/liquid_support.cpp
                            DIRECTORY ${root}/src PROPERTIES HEADER_FILE_ONLY ON)
target_compile_options(virga_c PRIVATE -fexceptions -fwasm-exceptions -frtti)

# All is compiled for size, but for the loops over particles. A source with options of its own would
# leave its folder's unit, so those go to the unit.
file(GLOB fast ${root}/src/expr/machine.cpp ${root}/src/liquid/flow/*.cpp
     ${root}/src/liquid/skin/*.cpp ${root}/src/surface/*.cpp)
# The loops that matter are vectors already. What the compiler adds to them is larger and slower.
set(fast_options -O2 -fno-vectorize -fno-slp-vectorize
                 --include=${CMAKE_CURRENT_SOURCE_DIR}/swizzle.hpp)
foreach(source IN LISTS fast)
  get_source_file_property(group ${source} DIRECTORY ${root}/src UNITY_GROUP)
  if(group)
    set(units ${CMAKE_CURRENT_BINARY_DIR}/virga/src/CMakeFiles)
    set(source ${units}/virga_liquid.dir/Unity/unity_${group}_cxx.cxx
               ${units}/virga_core.dir/Unity/unity_${group}_cxx.cxx)
  endif()
  set_source_files_properties(${source} DIRECTORY ${root}/src PROPERTIES
                              COMPILE_OPTIONS "${fast_options}")
endforeach()

set_source_files_properties(${units}/virga_core.dir/Unity/unity_liquid_cxx.cxx
                            DIRECTORY ${root}/src PROPERTIES COMPILE_OPTIONS -frtti)

set(common crowd csv framing liquid_extent outlines rig stage survey timeline)
list(TRANSFORM common REPLACE ".+" "${root}/apps/common/\\0.cpp")
set(own digits.cpp pieces.cpp platform.cpp tools.cpp)
add_library(virga_web OBJECT ${own} ${common})
virga_target(virga_web)
set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(platform.cpp tools.cpp PROPERTIES
                            COMPILE_OPTIONS "-fexceptions;-fwasm-exceptions;-frtti")
target_include_directories(virga_web PRIVATE ${root}/src ${root}/apps)
target_link_libraries(virga_web PUBLIC virga_c virga_gl)

# The whole module, and one with only the exports of its first piece. tools/split.ts cuts the whole
# by the names in the other and optimises the pieces, so no function may be merged or inlined here.
# A link for size would also take a memcpy that copies byte by byte.
foreach(name whole first)
  add_executable(${name} $<TARGET_OBJECTS:virga_web>)
  target_link_libraries(${name} PRIVATE virga_c virga_gl)
  set(exports ${VIRGA_WEB_EXPORTS}/${name}.json)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs
                        LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/library.js;${exports}")
  target_link_options(${name} PRIVATE
    -O1 --profiling-funcs -Wl,--no-demangle -sASSERTIONS=0 -sMALLOC=emmalloc
    -msimd128 -mbulk-memory -fwasm-exceptions --no-entry
    "SHELL:--js-library ${CMAKE_CURRENT_SOURCE_DIR}/library.js"
    -sEXPORTED_FUNCTIONS=@${exports} -sEXPORTED_RUNTIME_METHODS=GL,nameOf,returnNames,wasmMemory
    -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT
    -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sTEXTDECODER=2
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sGLOBAL_BASE=1024
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_ENABLE_GET_PROC_ADDRESS=0)
endforeach()

file(STRINGS doors.cpp doors REGEX "^DOOR")
list(TRANSFORM doors REPLACE ".*(_Z[^,]+).*" "-Wl,--wrap=\\1")
target_link_options(first PRIVATE ${doors})
target_sources(first PRIVATE doors.cpp)
target_include_directories(first PRIVATE ${root}/src ${root}/apps)

add_custom_command(OUTPUT virga.wasm virga-liquid.wasm DEPENDS whole first ${root}/web/tools/split.ts
                   COMMAND node ${root}/web/tools/split.ts)
add_custom_target(pieces ALL DEPENDS virga.wasm virga-liquid.wasm)
