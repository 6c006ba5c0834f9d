/* Checked allocation. Sizes that come from input are held to stated limits before they get here,
 * so running out of memory is the system failing: mem_exhausted ends the process, and the journal
 * keeps what was finished. Nothing here returns NULL. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. Release with free(). */
void *mem_alloc(size_t count, size_t size) __attribute__((returns_nonnull));

/* Zeroed, and alone on its cache lines: for what one thread writes often, and for vector loads. */
void *mem_alloc_aligned(size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns `items` with room for at least `needed` of them, growing geometrically. New room is
 * not zeroed. */
void *mem_reserve(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Zeroed, and on huge pages if it fills half of one. For a table that is read all over, where most
 * reads would otherwise miss the TLB too. */
void *mem_alloc_huge(size_t count, size_t size) __attribute__((returns_nonnull));

/* Advice for a large array that is read all over and has not been touched yet. */
void mem_prefer_huge_pages(void *memory, size_t size);

char *mem_strdup(const char *string) __attribute__((returns_nonnull));

/* Called when memory runs out. It aborts, unless the program defines a function of this name. */
_Noreturn void mem_exhausted(void);
