# Writes OUT, the definition of `build_info`, and leaves it untouched when nothing has changed.
execute_process(COMMAND git -C ${ROOT} describe --always --dirty --abbrev=12 --exclude=*
  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(commit STREQUAL "")
  set(commit unknown)
endif()

file(GLOB_RECURSE sources ${ROOT}/src/*.c ${ROOT}/src/*.h)
set(hashes "${COMPILER} ${FLAGS}")
foreach(source IN LISTS sources)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 id "${hashes}")
string(SUBSTRING ${id} 0 16 id)

string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" FLAGS "${FLAGS}")
file(CONFIGURE OUTPUT ${OUT} @ONLY CONTENT [[
#include "base/build_info.h"
const struct build_info build_info = {"@VERSION@", "@commit@", "@COMPILER@", "@FLAGS@", "@id@"};
]])
