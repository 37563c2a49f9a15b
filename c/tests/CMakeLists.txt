# The tests of the C library, as a project that finds it in an installed prefix.
cmake_minimum_required(VERSION 3.21)
project(surefoot_tests LANGUAGES C)
find_package(surefoot 0.1 REQUIRED)

set(CMAKE_C_STANDARD 11)
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror -fsanitize=address)
add_compile_definitions(SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
add_link_options(-fsanitize=address)

enable_testing()
foreach(source casts.c layout.c misuse.c netcode.c playing.c threads.c ../examples/walk.c)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE surefoot::shared m)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
set_tests_properties(walk PROPERTIES PASS_REGULAR_EXPRESSION "Landed at x = 8.5, y = 0.3")
