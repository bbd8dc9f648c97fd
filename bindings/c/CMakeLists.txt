# Has Cargo build the libraries, and installs them with the header and the files that find them.
cmake_minimum_required(VERSION 3.16)

file(STRINGS include/curtsig.h version REGEX "#define CURTSIG_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(curtsig VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(CARGO cargo)
if(NOT CARGO)
  message(FATAL_ERROR "curtsig needs Rust 1.95 or later, but cargo was not found")
endif()
set(CURTSIG_TARGET_DIR "${PROJECT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")

# The versioned name is the one that build.rs records. The system's libraries are those of Rust's std.
if(APPLE)
  set(shared_name libcurtsig.dylib)
  set(versioned_name libcurtsig.0.dylib)
  set(system_libraries "")
elseif(UNIX)
  set(shared_name libcurtsig.so)
  set(versioned_name libcurtsig.so.0)
  set(system_libraries "-lpthread -ldl -lm")
else()
  message(FATAL_ERROR "On this system, run cargo build --release in ${PROJECT_SOURCE_DIR}")
endif()

add_custom_target(curtsig_cargo ALL
  COMMAND "${CARGO}" build --release --locked --target-dir "${CURTSIG_TARGET_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

# Both kinds of file find the rest from their own place, so an installation can be moved.
set(libdir "${CMAKE_INSTALL_LIBDIR}")
file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/curtsig.pc.in curtsig.pc @ONLY)
configure_file(cmake/curtsig-config.cmake.in curtsig-config.cmake @ONLY)
write_basic_package_version_file(curtsig-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(CREATE_LINK ${versioned_name} "${PROJECT_BINARY_DIR}/${shared_name}" SYMBOLIC)

install(FILES include/curtsig.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${CURTSIG_TARGET_DIR}/release/libcurtsig.a" DESTINATION "${libdir}")
install(PROGRAMS "${CURTSIG_TARGET_DIR}/release/${shared_name}"
  DESTINATION "${libdir}" RENAME ${versioned_name})
install(FILES "${PROJECT_BINARY_DIR}/${shared_name}" DESTINATION "${libdir}")
install(FILES "${PROJECT_BINARY_DIR}/curtsig.pc" DESTINATION "${libdir}/pkgconfig")
install(FILES
  "${PROJECT_BINARY_DIR}/curtsig-config.cmake" "${PROJECT_BINARY_DIR}/curtsig-config-version.cmake"
  DESTINATION "${libdir}/cmake/curtsig")
