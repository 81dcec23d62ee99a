# Every fenced block of the manual. `./dev web lint` checks the types of those in JavaScript.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(check ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py)

set(includes "")
foreach(library virga c import box2d_v2 sdl sfml ogre)
  list(APPEND includes "$<TARGET_PROPERTY:virga::${library},INTERFACE_INCLUDE_DIRECTORIES>")
endforeach()
set(languages cpp c toml lua html)
if(VIRGA_INSTALL)
  list(APPEND languages cmake sh)
  add_dependencies(virga_tests virga_installed)
endif()
foreach(language IN LISTS languages)
  add_test(NAME manual/${language} COMMAND ${check} ${language} --build ${PROJECT_BINARY_DIR}
                                           --compiler ${CMAKE_CXX_COMPILER} "--includes=${includes}")
endforeach()
add_test(NAME manual/EveryBlockHasACheck COMMAND ${check} coverage)

# A sanitizer's run time cannot be loaded late into LÖVE.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set_tests_properties(manual/lua PROPERTIES DISABLED ON)
endif()
