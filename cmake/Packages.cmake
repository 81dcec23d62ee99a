# What CPack needs for a tarball, and for a Debian package. tools/package.sh makes both.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The Virga authors <virga@example.org>" CACHE STRING
    "The maintainer that the Debian package names")
set(CPACK_PACKAGE_FILE_NAME virga-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DESCRIPTION
    "Particles, 2D liquid and clouds for games. This package has the C++ and C
libraries with their headers, the tools, and a gallery of effects.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(TARGET virga_edit)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-dejavu-core")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libbox2d-dev, libchipmunk-dev")

# Debian keeps the notices and the list of changes under names of its own.
file(READ LICENSE licence)
file(READ THIRD-PARTY.md notices)
file(WRITE ${generated}/copyright "${licence}\n${notices}")
file(ARCHIVE_CREATE OUTPUT ${generated}/changelog.gz PATHS ${PROJECT_SOURCE_DIR}/CHANGELOG.md
     FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
  install(FILES ${generated}/copyright ${generated}/changelog.gz DESTINATION ${doc_folder})
endif()

include(CPack)
