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

enum {
    SHORTLIST_CELLS = 8,
    SHORTLIST_DEFERRED = 256,

    /* In what a shortlist saves on one draw: what it costs to go to the tree after all, and what
     * each map may lose that way while it has decided little. */
    SHORTLIST_MISS = 20,
    SHORTLIST_CREDIT = 1024,
};

/* Holds every cell of one map whose key is below `bound`, unless it is full. While there are any,
 * the next cell is among them, and the map's tree can wait. kernel/shortlist.h keeps it. */
struct shortlist {
    /* Ascending, and filled up with the wave's `cell_count`. Until the list is pruned, cells may
     * repeat or have other keys. */
    _Alignas(64) uint32_t cells[SHORTLIST_CELLS];
    uint32_t bound;

    size_t deferred_count;
    uint32_t deferred[SHORTLIST_DEFERRED]; /* the changed cells that the tree does not know of */
};

struct ties {
    uint32_t *keys;                            /* by cell */
    uint64_t *masks;                           /* by leaf: which of its cells have its least key */
    struct ties_level levels[TIES_MAX_LEVELS]; /* from the leaves up */
    size_t top; /* the last level, which has at most TIES_FAN nodes to a map */

    /* All ones where TIES_FAN nodes from a map's first at the top would reach the next map. */
    uint32_t other_maps[TIES_FAN];
    size_t own_nodes; /* how many come before those */

    struct shortlist *shortlists; /* by map; NULL where the trees are always up to date */
    int64_t credit;               /* they are given up when it runs out */
};

/* How far to shift a cell's number to get that of its node in a level. */
static inline unsigned ties_shift(size_t level) {
    return TIES_LEAF_BITS + TIES_FAN_BITS * (unsigned)level;
}
