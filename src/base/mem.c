#include "base/mem.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Two lines, since processors fetch them in pairs. */
enum { ALIGNMENT = 128 };

#define HUGE_PAGE ((size_t)2 << 20)

__attribute__((weak)) _Noreturn void mem_exhausted(void) {
    abort();
}

static size_t product(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        mem_exhausted();
    return bytes ? bytes : 1;
}

static void *checked(void *memory) {
    if (!memory)
        mem_exhausted();
    return memory;
}

void *mem_alloc(size_t count, size_t size) {
    return checked(calloc(1, product(count, size)));
}

void *mem_alloc_aligned(size_t count, size_t size) {
    size_t bytes = (product(count, size) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return memset(checked(aligned_alloc(ALIGNMENT, bytes)), 0, bytes);
}

void *mem_reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = grown > needed ? grown : needed;
    return checked(realloc(items, product(*capacity, size)));
}

void mem_prefer_huge_pages(void *memory, size_t size) {
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)memory + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

void *mem_alloc_huge(size_t count, size_t size) {
    size_t bytes = product(count, size), whole = (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *memory = checked(aligned_alloc(HUGE_PAGE, whole));
    if (bytes >= HUGE_PAGE / 2)
        mem_prefer_huge_pages(memory, whole);
    return memset(memory, 0, bytes);
}

char *mem_strdup(const char *string) {
    return checked(strdup(string));
}
