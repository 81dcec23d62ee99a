# A game's build. It takes Virga from the git repository at VIRGA_URL, or else finds it installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(VIRGA_URL)
  include(FetchContent)
  FetchContent_Declare(virga GIT_REPOSITORY ${VIRGA_URL} GIT_TAG ${VIRGA_COMMIT})
  FetchContent_MakeAvailable(virga)
else()
  find_package(virga 0.1 REQUIRED ${PARTS})
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE virga::virga)
add_executable(pool pool.cpp)
target_link_libraries(pool PRIVATE virga::liquid)

# Each part's header must compile, and all of its library link, with what its target brings.
foreach(part IN LISTS PARTS)
  file(CONFIGURE OUTPUT ${part}.cpp CONTENT "#include <virga/${part}.hpp>\nint main() {}\n")
  add_executable(${part} ${PROJECT_BINARY_DIR}/${part}.cpp)
  target_link_libraries(${part} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,virga::${part}>)
  target_link_options(${part} PRIVATE -Wl,--no-as-needed,--export-dynamic)
endforeach()
