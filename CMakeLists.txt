cmake_minimum_required(VERSION 3.20)
project(boardlab VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "seeded batch experiments on Wave Function Collapse maps and game engines")

option(BOARDLAB_STRICT "Treat warnings in src/ as errors" OFF)
option(BOARDLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BOARDLAB_FUZZ "Build the libFuzzer targets, with clang and the sanitizers" OFF)
option(BOARDLAB_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds round differently, and a seed must give the same result on every CPU.
add_compile_options(-ffp-contract=off)
# gcc 12.2 vectorises an unrolled count such as `n += a[i] < x` with the wrong sign, on x86-64 as on
# arm64. test_compiler.c has the case.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options(-fno-tree-slp-vectorize)
endif()
add_compile_definitions(_GNU_SOURCE)
if(BOARDLAB_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -DBOARDLAB_FUZZ)
endif()
if(BOARDLAB_SANITIZE OR BOARDLAB_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Generated.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/src/cli/main.c)
# For CI: the less used draughts kernels then compile sooner, and run slower. It is not an
# option, so that the next configuring undoes it.
if(DEFINED ENV{BOARDLAB_QUICK_KERNELS})
  file(GLOB kernels src/games/rules/draughts/kernel/builds/*.c)
  list(FILTER kernels EXCLUDE REGEX "/(international|english|diagonal_10|fast_64)\\.c$")
  set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS BOARDLAB_QUICK_COMPILE)
endif()
# Vectors would gather a network's entries one by one, which takes longer than adding them.
set_source_files_properties(src/games/learned/network.c PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
add_library(boardlab_core STATIC ${sources} ${generated_sources})
target_include_directories(boardlab_core PUBLIC src include)
# The same objects go into the program and the libraries.
set_target_properties(boardlab_core PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_link_libraries(boardlab_core PUBLIC boardlab_dependencies)
add_dependencies(boardlab_core build_info)

add_executable(boardlab src/cli/main.c)
target_link_libraries(boardlab PRIVATE boardlab_core)

foreach(target boardlab_core boardlab)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wformat=2
    -Wstrict-prototypes -Wmissing-prototypes -Wno-psabi -Wno-missing-field-initializers
    $<$<BOOL:${BOARDLAB_STRICT}>:-Werror>)
endforeach()

include(cmake/Library.cmake)
include(cmake/Install.cmake)

if(BOARDLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
