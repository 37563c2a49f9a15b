# Builds the example, the tests and the benchmark. A game needs none of this: docs/jolt.md says how it takes the backend in.
cmake_minimum_required(VERSION 3.21)
project(surefoot_jolt LANGUAGES C CXX)

set(JOLT_SOURCE "" CACHE PATH "The folder that holds Jolt's Jolt/ and Build/. By default Cargo fetches it")
option(SUREFOOT_SANITIZE "Build with AddressSanitizer and LeakSanitizer, and with Jolt's asserts" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_subdirectory(../c surefoot)

if(NOT JOLT_SOURCE)
  execute_process(COMMAND "${SUREFOOT_CARGO}" metadata --quiet --locked --format-version 1
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/jolt-source" OUTPUT_VARIABLE metadata COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\"manifest_path\":\"([^\"]*oxijolt-sys[^\"]*)Cargo.toml" found "${metadata}")
  set(JOLT_SOURCE "${CMAKE_MATCH_1}vendor/JoltPhysics")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Distribution)
endif()
foreach(off INTERPROCEDURAL_OPTIMIZATION GENERATE_DEBUG_SYMBOLS ENABLE_ALL_WARNINGS ENABLE_OBJECT_STREAM ENABLE_INSTALL
    JPH_USE_DX12 JPH_USE_VK JPH_USE_MTL JPH_USE_CPU_COMPUTE)
  option(${off} "" OFF)
endforeach()
if(SUREFOOT_SANITIZE)
  set(USE_ASSERTS ON CACHE BOOL "")
  add_compile_options(-fsanitize=address)
  add_link_options(-fsanitize=address)
endif()
add_subdirectory("${JOLT_SOURCE}/Build" jolt)
# As one unit it builds fastest, and is inlined as it would be at link time.
set_target_properties(Jolt PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 DISABLE_PRECOMPILE_HEADERS ON)

# Jolt sets its flags for its own folder alone.
add_library(host STATIC tests/scenery.cpp)
target_link_libraries(host PRIVATE surefoot::jolt PUBLIC surefoot::static Jolt)
target_include_directories(host PUBLIC include)
target_include_directories(host SYSTEM PUBLIC "${JOLT_SOURCE}")
target_compile_options(host PUBLIC $<$<CONFIG:Distribution>:-O3 -DNDEBUG> -fno-rtti -fno-exceptions -Wall -Wextra -Werror)

# The manual's `Player`, for tests/manual.cpp.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../docs/jolt.md)
file(READ ../docs/jolt.md page)
string(REGEX MATCH "```cpp\n(.*\n};\n)```" found "${page}")
file(CONFIGURE OUTPUT pages/player.hpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
target_include_directories(host SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/pages")

enable_testing()
foreach(source examples/walk.cpp tests/conformance.cpp tests/habits.cpp tests/manual.cpp tests/shapes.cpp tests/replay.cpp bench/crowd.cpp)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE host)
endforeach()
foreach(name walk conformance habits manual shapes)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
