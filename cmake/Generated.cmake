# Sources written at build time: the shipped files, and what identifies this build.
set(generated ${PROJECT_BINARY_DIR}/generated)
set(generated_sources ${generated}/shipped_files.c ${generated}/build_info.c)

file(GLOB_RECURSE shipped CONFIGURE_DEPENDS configs/* experiments/* src/*.css src/*.js src/*.html)
string(REPLACE ";" "\n" shipped_lines "${shipped}")
file(CONFIGURE OUTPUT ${generated}/shipped.txt CONTENT "${shipped_lines}\n")
add_custom_command(OUTPUT ${generated}/shipped_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=${generated}/shipped.txt
    -DOUT=${generated}/shipped_files.c -P ${PROJECT_SOURCE_DIR}/cmake/WriteShipped.cmake
  DEPENDS ${shipped} ${generated}/shipped.txt cmake/WriteShipped.cmake
  VERBATIM)

string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
get_directory_property(options COMPILE_OPTIONS)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${options})
add_custom_target(build_info
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" "-DFLAGS=${flags}"
    -DOUT=${generated}/build_info.c -P ${PROJECT_SOURCE_DIR}/cmake/WriteBuildInfo.cmake
  BYPRODUCTS ${generated}/build_info.c
  VERBATIM)
