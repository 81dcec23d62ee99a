# One suite, in an executable for each engine: Box2D 2.4 and 3 cannot be linked together.
add_library(adapter_suite OBJECT floating_test.cpp following_test.cpp)
virga_test_target(adapter_suite)
target_link_libraries(adapter_suite PUBLIC virga::physics GTest::gmock_main)

foreach(engine box2d_v2 box2d_v3 chipmunk)
  if(TARGET virga::${engine})
    virga_test(${engine} ${engine}.cpp)
    target_link_libraries(${engine}_tests PRIVATE adapter_suite virga::${engine})
  endif()
endforeach()
