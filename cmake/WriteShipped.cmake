# Writes OUT, a C file that holds each file in LIST under its path relative to ROOT. The assembler
# reads the files itself, since a compiler takes long over megabytes written out as numbers.
function(quote variable text)
  string(REGEX REPLACE "([\"\\\\?])" "\\\\\\1" escaped "${text}")
  set(${variable} "\"${escaped}\"" PARENT_SCOPE)
endfunction()

file(STRINGS ${LIST} paths ENCODING UTF-8)
set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS paths)
  file(RELATIVE_PATH name ${ROOT} ${path})
  file(SIZE ${path} size)
  string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" for_assembler "${path}")
  quote(include ".incbin \"${for_assembler}\"")
  quote(name "${name}")
  string(APPEND arrays "EMBED(shipped_bytes_${index}, ${include});\n")
  string(APPEND entries "    {${name}, shipped_bytes_${index}, ${size}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUT} [[
#include "base/shipped.h"
#define EMBED(symbol, include) \
    __asm__(".pushsection .rodata\n.globl " #symbol "\n.hidden " #symbol "\n" #symbol ":\n" \
            include "\n.byte 0\n.popsection"); \
    extern const char symbol[] __attribute__((visibility("hidden")))
]] "${arrays}const struct shipped_file shipped_files[] = {\n${entries}    {0},\n};\n")
