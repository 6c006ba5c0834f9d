/* The cells of least key, kept so that the k-th of them in reading order is found without a scan.
 * It is a tree with 64 cells to a leaf and 16 children to a node, each holding the least key below
 * it and how many cells have that key. The maps' trees lie side by side in each array.
 * kernel/least_key.h updates and searches them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    TIES_LEAF_BITS = 6,
    TIES_FAN_BITS = 4,
    TIES_LEAF = 1 << TIES_LEAF_BITS,
    TIES_FAN = 1 << TIES_FAN_BITS,
    TIES_MAX_LEVELS = 5,
};

/* The key of a decided cell, and of padding. */
#define TIES_DECIDED UINT32_MAX

struct ties_level {
    uint32_t *least, *count; /* by node */
    size_t size;
    uint8_t *is_stale; /* by node: scratch, all 0 between updates */
    uint32_t *stale;   /* scratch: the nodes below which a key has changed */
};

struct ties {
    uint32_t *keys;                            /* by cell */
    uint64_t *masks;                           /* by leaf: which of its cells have its least key */
    struct ties_level levels[TIES_MAX_LEVELS]; /* from the leaves up */
    size_t top; /* the last level, which has at most TIES_FAN nodes to a map */

    /* All ones where TIES_FAN nodes from a map's first at the top would reach the next map. */
    uint32_t other_maps[TIES_FAN];
    size_t own_nodes; /* how many come before those */
};

/* How far to shift a cell's number to get that of its node in a level. */
static inline unsigned ties_shift(size_t level) {
    return TIES_LEAF_BITS + TIES_FAN_BITS * (unsigned)level;
}
