/* The cells of least key, kept so that the k-th of them in reading order is found without a scan.
 * It is a tree with 32 children to a node, each node holding the least key below it and how many
 * cells have that key. kernel_ties.h updates and searches it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TIES_FAN = 32, TIES_MAX_LEVELS = 4 };

/* The key of a decided cell, and of padding. */
#define TIES_DECIDED UINT32_MAX

struct ties_level {
    uint32_t *least, *count; /* by node, padded to a multiple of TIES_FAN */
    uint32_t *is_stale;      /* by node */
    uint32_t *stale;         /* the nodes below which a key has changed */
    size_t stale_count;
};

struct ties {
    uint32_t *keys;  /* by cell */
    uint32_t *masks; /* by node of level 0: which of its cells have its least key */
    struct ties_level levels[TIES_MAX_LEVELS];
    size_t top; /* the last level, which has at most TIES_FAN nodes */

    /* All of the above but the stale lists lie in the first `state_size` bytes of `memory`, so
     * that a copy of those saves a tree with no stale nodes. */
    uint32_t *memory;
    size_t state_size;
};

/* Makes a tree in which every cell is decided. */
void ties_init(struct ties *ties, size_t cells);
void ties_free(struct ties *ties);

/* Branch-free, as whether a node is stale already cannot be predicted. */
static inline void ties_mark(struct ties_level *level, uint32_t node) {
    level->stale[level->stale_count] = node;
    level->stale_count += level->is_stale[node] ^ 1;
    level->is_stale[node] = 1;
}

static inline void ties_set(struct ties *ties, uint32_t cell, uint32_t key) {
    ties->keys[cell] = key;
    ties_mark(&ties->levels[0], cell / TIES_FAN);
}
