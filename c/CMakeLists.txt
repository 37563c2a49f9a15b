# Builds the C library with Cargo, and gives the targets that cmake/surefoot-targets.cmake lists.
cmake_minimum_required(VERSION 3.21)
project(surefoot VERSION 0.1.0 LANGUAGES C)

set(SUREFOOT_CARGO_PROFILE library CACHE STRING "The Cargo profile that builds Surefoot")
set(SUREFOOT_CARGO_DIRECTORY "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(SUREFOOT_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT SUREFOOT_CARGO)
  message(FATAL_ERROR "Surefoot is built with Rust, which is missing: install it from https://rustup.rs")
endif()

string(REGEX REPLACE "^dev$" debug folder "${SUREFOOT_CARGO_PROFILE}")
set(SUREFOOT_LIBRARY_DIRECTORY "${SUREFOOT_CARGO_DIRECTORY}/${folder}")
set(SUREFOOT_RUNTIME_DIRECTORY "${SUREFOOT_LIBRARY_DIRECTORY}")
set(SUREFOOT_INCLUDE_DIRECTORY "${PROJECT_SOURCE_DIR}/include")
cmake_path(SET SUREFOOT_JOLT_DIRECTORY NORMALIZE "${PROJECT_SOURCE_DIR}/../backend-jolt")
include(cmake/surefoot-targets.cmake)

if(APPLE)
  set(naming "-Clink-arg=-Wl,-install_name,@rpath/libsurefoot_c.dylib")
elseif(UNIX)
  set(naming "-Clink-arg=-Wl,-soname,libsurefoot_c.so")
endif()
add_custom_target(surefoot_cargo ALL
  COMMAND "${SUREFOOT_CARGO}" rustc --locked --package surefoot-c --lib --crate-type staticlib,cdylib
          --profile "${SUREFOOT_CARGO_PROFILE}" --target-dir "${SUREFOOT_CARGO_DIRECTORY}" -- ${naming}
  BYPRODUCTS ${SUREFOOT_STATIC_FILE} ${SUREFOOT_SHARED_FILE} ${SUREFOOT_IMPORT_FILE}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_dependencies(surefoot::static surefoot_cargo)
add_dependencies(surefoot::shared surefoot_cargo)

if(PROJECT_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  list(TRANSFORM SUREFOOT_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE flags)
  list(JOIN flags " " flags)
  configure_file(cmake/surefoot.pc.in surefoot.pc @ONLY)
  write_basic_package_version_file(surefoot-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES ${SUREFOOT_STATIC_FILE} ${SUREFOOT_IMPORT_FILE} DESTINATION lib)
  install(PROGRAMS ${SUREFOOT_SHARED_FILE} DESTINATION $<IF:$<BOOL:${WIN32}>,bin,lib>)
  install(DIRECTORY include/ DESTINATION include)
  install(DIRECTORY "${SUREFOOT_JOLT_DIRECTORY}/include" "${SUREFOOT_JOLT_DIRECTORY}/src" DESTINATION share/surefoot/jolt)
  install(FILES ../LICENSE-MIT ../LICENSE-APACHE DESTINATION share/surefoot)
  install(FILES "${PROJECT_BINARY_DIR}/surefoot.pc" DESTINATION lib/pkgconfig)
  install(FILES cmake/surefoot-config.cmake cmake/surefoot-targets.cmake "${PROJECT_BINARY_DIR}/surefoot-config-version.cmake"
    DESTINATION lib/cmake/surefoot)
endif()
