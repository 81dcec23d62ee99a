# Every build knows these sources, so that they are linted. Only `./dev fuzz` can link them.
add_executable(virga_fuzz EXCLUDE_FROM_ALL main.cpp targets.cpp)
virga_test_target(virga_fuzz)
target_include_directories(virga_fuzz PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(virga_fuzz PRIVATE virga::virga virga::import)
target_link_options(virga_fuzz PRIVATE -fsanitize=fuzzer)
