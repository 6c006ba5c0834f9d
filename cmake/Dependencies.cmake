# Every outside library, gathered in the target boardlab_dependencies.
find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(HDF5 REQUIRED COMPONENTS C HL)
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET
  cairo expat glib-2.0 gmp gsl icu-i18n icu-uc jansson libisal libpng libxxhash libzstd yaml-0.1 zlib)
find_package(GIF REQUIRED)
find_path(RANDOM123_INCLUDE Random123/philox.h REQUIRED)

add_library(boardlab_dependencies INTERFACE)
target_include_directories(boardlab_dependencies SYSTEM INTERFACE
  ${HDF5_INCLUDE_DIRS} ${RANDOM123_INCLUDE})
target_link_libraries(boardlab_dependencies INTERFACE
  OpenMP::OpenMP_C ${HDF5_HL_LIBRARIES} ${HDF5_LIBRARIES} PkgConfig::LIBS GIF::GIF m rt)

find_package(Threads REQUIRED)
target_link_libraries(boardlab_dependencies INTERFACE Threads::Threads)

option(BOARDLAB_MPI "Run over several machines with MPI, if it is installed" ON)
if(BOARDLAB_MPI)
  find_package(MPI QUIET COMPONENTS C)
  if(MPI_C_FOUND)
    target_compile_definitions(boardlab_dependencies INTERFACE BOARDLAB_MPI)
    target_link_libraries(boardlab_dependencies INTERFACE MPI::MPI_C)
  endif()
endif()

option(BOARDLAB_PLAY "Serve `boardlab play` with libmicrohttpd, if it is installed" ON)
if(BOARDLAB_PLAY)
  pkg_check_modules(MICROHTTPD QUIET IMPORTED_TARGET libmicrohttpd>=0.9.74)
  if(MICROHTTPD_FOUND)
    target_compile_definitions(boardlab_dependencies INTERFACE BOARDLAB_PLAY)
    target_link_libraries(boardlab_dependencies INTERFACE PkgConfig::MICROHTTPD)
  endif()
endif()
