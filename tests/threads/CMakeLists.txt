# What uses threads, in one program for ThreadSanitizer: see `./dev tsan`. The other folders' tests
# run with the rest anyway, and these own ones tell nothing without it.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
  return()
endif()
virga_test(threads races_test.cpp ../base/base_test.cpp ../liquid/determinism_test.cpp
           ../particles/incidents_test.cpp ../world/determinism_test.cpp)
target_include_directories(threads_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ..)
target_compile_definitions(threads_tests PRIVATE VIRGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(threads_tests PRIVATE virga_bake hwy::hwy GTest::gmock_main)
