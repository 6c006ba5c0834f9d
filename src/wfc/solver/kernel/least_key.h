/* Updating and searching the trees of wave/ties.h. */
#pragma once

#include "wfc/solver/kernel/tie_nodes.h"

#include <string.h>

enum {
    FEW_CHILDREN = 5,     /* so few are only compared with those just before */
    NODES_PER_CHILD = 16, /* beyond this, the children are gone through and not the nodes */
};

/* Lists in `level->stale` the nodes above `children`. A node that is listed twice does no harm. */
KERNEL size_t list_parents(const struct ties_level *level, const uint32_t *children, size_t count,
                           unsigned shift) {
    uint8_t *is_stale = level->is_stale;
    uint32_t *stale = level->stale;
    size_t listed = 0;
    if (level->size <= 64) {
        uint64_t nodes = 0;
        for (size_t i = 0; i < count; i++)
            nodes |= UINT64_C(1) << (children[i] >> shift);
        for (; nodes; nodes &= nodes - 1)
            stale[listed++] = (uint32_t)bits_lowest(nodes, 0);
        return listed;
    }
    if (count <= FEW_CHILDREN) {
        uint32_t last = UINT32_MAX, before_last = UINT32_MAX;
        for (size_t i = 0; i < count; i++) {
            uint32_t node = children[i] >> shift;
            stale[listed] = node;
            listed += (node != last) & (node != before_last);
            before_last = last;
            last = node;
        }
        return listed;
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++)
        is_stale[children[i] >> shift] = 0xff;
    if (level->size > NODES_PER_CHILD * count) {
        for (size_t i = 0; i < count; i++) {
            uint32_t node = children[i] >> shift;
            stale[listed] = node;
            listed += is_stale[node] & 1;
            is_stale[node] = 0;
        }
        return listed;
    }
    for (size_t first = 0; first < level->size; first += 64) {
        for (uint64_t flags = flags_of(is_stale + first); flags; flags &= flags - 1)
            stale[listed++] = (uint32_t)bits_lowest(flags, first / 64);
        memset(is_stale + first, 0, 64);
    }
    return listed;
}

/* Stores what a stale node now has. If that is news, the node stays listed, after the `kept` that
 * are so far. Returns how many are then. */
KERNEL size_t renew_node(struct ties_level level, size_t node, uint32_t key, uint32_t count,
                         size_t kept) {
    bool changed = (level.least[node] != key) | (level.count[node] != count);
    level.least[node] = key;
    level.count[node] = count;
    level.stale[kept] = (uint32_t)node;
    return kept + changed;
}

KERNEL void ties_update(struct ties *ties, const uint32_t *cells, size_t count) {
    const struct ties_level leaves = ties->levels[0];
    const uint32_t *keys = ties->keys;
    uint64_t *masks = ties->masks;
    count = list_parents(&leaves, cells, count, TIES_LEAF_BITS);
    for (size_t i = 0; i < count; i++) {
        size_t leaf = leaves.stale[i];
        struct tied tied = least_in_leaf(keys + leaf * TIES_LEAF);
        leaves.least[leaf] = tied.key;
        leaves.count[leaf] = (uint32_t)__builtin_popcountll(tied.cells);
        masks[leaf] = tied.cells;
    }
    for (size_t depth = 1; depth <= ties->top; depth++) {
        const struct ties_level below = ties->levels[depth - 1], level = ties->levels[depth];
        size_t stale = list_parents(&level, below.stale, count, TIES_FAN_BITS);
        count = 0;
        for (size_t i = 0; i < stale; i++) {
            size_t node = level.stale[i];
            struct tied tied =
                least_in_node(below.least + node * TIES_FAN, below.count + node * TIES_FAN);
            count = renew_node(level, node, tied.key, (uint32_t)tied.cells, count);
        }
    }
}

/* The search for one map's next cell. Maps take each of its steps in turn, so that the processor
 * always has other work while one waits. */
struct ties_search {
    _Alignas(64) uint32_t node;
    uint32_t rank, key;
    uint32_t unused[TIES_FAN - 4]; /* so that the totals after the first fill a line of the cache */
    uint32_t totals[1 + TIES_FAN]; /* from 0 */
};

/* Starts at the top of an updated tree, and returns how many cells tie: 0 if all are decided. */
KERNEL uint32_t ties_begin(const struct ties *ties, uint32_t first_cell,
                           struct ties_search *search) {
    const struct ties_level *top = &ties->levels[ties->top];
    size_t first = first_cell >> ties_shift(ties->top);
    search->key = least_of_map(top->least + first, ties->other_maps);
    add_up_ties(top->least + first, top->count + first, search->key, search->totals + 1);
    search->totals[0] = 0;
    search->node = (uint32_t)first;
    return search->key == TIES_DECIDED ? 0 : search->totals[ties->own_nodes];
}

/* Moves to the child that holds the cell of `search->rank`. */
KERNEL size_t ties_step(struct ties_search *search) {
    size_t child = first_above(search->totals + 1, search->rank);
    search->rank -= search->totals[child];
    return search->node + child;
}

/* Goes down to level `depth` from the one above it. */
KERNEL void ties_descend(const struct ties *ties, size_t depth, struct ties_search *search) {
    size_t first = ties_step(search) * TIES_FAN;
    search->node = (uint32_t)first;
    add_up_ties(ties->levels[depth].least + first, ties->levels[depth].count + first, search->key,
                search->totals + 1);
}

/* The cell that a search among the leaves arrives at. */
KERNEL uint32_t ties_arrive(const struct ties *ties, struct ties_search *search) {
    size_t leaf = ties_step(search);
    return (uint32_t)(leaf * TIES_LEAF + nth_bit(ties->masks[leaf], search->rank));
}
