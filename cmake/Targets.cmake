# Gives one of Virga's own targets the language level, warnings and floating-point rules.
function(virga_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise)
  else()
    # A fused multiply-add would make results depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
                           -Wall -Wextra -Wpedantic -Wshadow)
    # When GCC 12 pairs up doubles that are rounded to floats and back, it leaves the rounding out.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    # GCC notes each pair that versions before 10.1 would have passed differently.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19 AND NOT MSVC)
    virga_hide_kernel_variables(${target})
  endif()
  if(MINGW)
    # GCC puts AVX vectors on a stack that it cannot align for them on Windows (its bug 54412).
    target_compile_options(${target} PRIVATE
                           $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${VIRGA_WERROR})
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL EXECUTABLE)
    virga_library(${target})
  endif()
  if(VIRGA_UNITY)
    virga_unite(${target})
  endif()
endfunction()

# With -g, Clang 14 to 16 crash on the variables of optimised SIMD code; 19 does not. So Highway's
# kernels get line numbers at most.
function(virga_hide_kernel_variables target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    file(STRINGS ${source} is_kernel REGEX "^#define HWY_TARGET_INCLUDE" LIMIT_COUNT 1)
    if(is_kernel)
      set_source_files_properties(${source} PROPERTIES COMPILE_FLAGS
                                  $<IF:$<CONFIG:Debug,RelWithDebInfo>,-gline-tables-only,-g0>)
    endif()
  endforeach()
endfunction()

# A static library may end up in a plug-in, so static and shared ones are compiled alike. Each
# function has a section of its own, which a game's linker drops if the game does not need it.
function(virga_library target)
  if(NOT WIN32 AND NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                               VISIBILITY_INLINES_HIDDEN ON)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections
                                             -fno-semantic-interposition)
  endif()
  set_target_properties(${target} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
endfunction()

# In a release build, compiles the target's sources that match the patterns with -O<level>, for code
# that -O3 makes larger and no faster. The rest of their units goes with them.
function(virga_optimise target level)
  if(MSVC)
    return()
  endif()
  set(options -O${level})
  if(level STREQUAL s AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Left to itself, GCC would call even a string's size(), and copy with x86's slow `rep movsb`.
    list(APPEND options --param=max-inline-insns-size=2)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      list(APPEND options -mstringop-strategy=libcall)
    endif()
  endif()
  list(TRANSFORM options REPLACE ".+" "$<$<CONFIG:Release>:\\0>")
  file(GLOB sources ${ARGN})
  foreach(source IN LISTS sources)
    get_source_file_property(group ${source} UNITY_GROUP)
    if(group)
      set(source ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    endif()
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${options}")
  endforeach()
endfunction()

# Reading the standard headers once for a folder, and not for each source, halves a build. A source
# that defines a macro, as Highway's kernels and single-header libraries need, stays apart.
function(virga_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    file(STRINGS ${source} macros REGEX "^#define " LIMIT_COUNT 1)
    if(NOT macros)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Makes each file's text, less its comments, a string literal that the target gets with
# `#include "<name>.text"`.
function(virga_embed target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    # Users start their own materials from the look of lit liquid.
    if(NOT name STREQUAL lit.glsl)
      string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    endif()
    file(CONFIGURE OUTPUT ${folder}/${name}.text CONTENT "R\"text(@text@)text\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
