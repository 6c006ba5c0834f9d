/* The files built into the program: configs/, experiments/ and the pages' styles and scripts. */
#pragma once

#include <stddef.h>

struct shipped_file {
    const char *path;  /* from the top of the source tree: "configs/tilesets/ores.yaml" */
    const char *bytes; /* followed by a NUL that `size` leaves out */
    size_t size;
};

/* Sorted by path, and ended by an entry whose path is NULL. */
extern const struct shipped_file shipped_files[];

/* NULL if no such file ships. */
const struct shipped_file *shipped_find(const char *path);
