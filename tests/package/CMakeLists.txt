# Installs this build, and uses it as a game would. The other ways to get Virga need builds of their
# own, and are tried by tools/package.sh.
if(VIRGA_INSTALL)
  add_test(NAME package/Installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh build
                                          ${PROJECT_BINARY_DIR})
  set_tests_properties(package/Installed PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  add_dependencies(virga_tests virga_installed)
endif()
