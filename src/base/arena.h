/* Memory that is released all at once. A zeroed arena is empty. Not for use by two threads. */
#pragma once

#include "base/error.h"

#include <stddef.h>

struct arena {
    struct arena_chunk *chunks;
};

/* Zeroed, aligned for any standard type, never NULL. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of `size` bytes, followed by a NUL. */
void *arena_copy(struct arena *arena, const void *bytes, size_t size)
    __attribute__((returns_nonnull));

char *arena_strdup(struct arena *arena, const char *string) __attribute__((returns_nonnull));
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2)
    __attribute__((returns_nonnull));

/* Leaves the arena empty and usable. */
void arena_free(struct arena *arena);
