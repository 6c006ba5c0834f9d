#include "base/names.h"

#include "base/hash.h"
#include "base/mem.h"

#include <stdlib.h>
#include <string.h>

/* The slot that holds `name`, or the empty one where it belongs. */
static size_t *slot_of(const struct names *names, const char *name) {
    size_t mask = names->slot_count - 1, at = hash64(name, strlen(name)) & mask;
    while (names->slots[at] && strcmp(names->items[names->slots[at] - 1], name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

size_t names_find(const struct names *names, const char *name) {
    return names->count ? *slot_of(names, name) - 1 : NAMES_ABSENT;
}

size_t names_add(struct names *names, const char *name) {
    if (2 * names->count >= names->slot_count) {
        free(names->slots);
        names->slot_count = names->slot_count ? 2 * names->slot_count : 16;
        names->slots = mem_alloc(names->slot_count, sizeof *names->slots);
        for (size_t i = 0; i < names->count; i++)
            *slot_of(names, names->items[i]) = i + 1;
    }
    size_t *slot = slot_of(names, name);
    if (!*slot) {
        names->items =
            mem_reserve(names->items, &names->capacity, names->count + 1, sizeof *names->items);
        names->items[names->count] = arena_strdup(&names->arena, name);
        *slot = ++names->count;
    }
    return *slot - 1;
}

void names_free(struct names *names) {
    free(names->items);
    free(names->slots);
    arena_free(&names->arena);
    *names = (struct names){0};
}
