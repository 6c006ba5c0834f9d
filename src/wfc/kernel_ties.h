/* Updating and searching the tree of ties.h. Part of kernel.h, which says how it is compiled. */
#pragma once

#include "base/rng.h"
#include "wfc/ties.h"

#if KERNEL_FAST
#include <immintrin.h>

KERNEL __m256i load8(const uint32_t *values, size_t vector) {
    return _mm256_load_si256((const __m256i *)values + vector);
}

KERNEL uint32_t least_of(const uint32_t *keys) {
    __m256i least = _mm256_min_epu32(_mm256_min_epu32(load8(keys, 0), load8(keys, 1)),
                                     _mm256_min_epu32(load8(keys, 2), load8(keys, 3)));
    least = _mm256_min_epu32(least, _mm256_permute2x128_si256(least, least, 1));
    least = _mm256_min_epu32(least, _mm256_shuffle_epi32(least, 0x4e));
    least = _mm256_min_epu32(least, _mm256_shuffle_epi32(least, 0xb1));
    return (uint32_t)_mm256_cvtsi256_si32(least);
}

KERNEL uint32_t mask_of(const uint32_t *keys, uint32_t key) {
    __m256i wanted = _mm256_set1_epi32((int)key);
    uint32_t mask = 0;
    for (size_t i = 0; i < TIES_FAN / 8; i++) {
        __m256 equal = _mm256_castsi256_ps(_mm256_cmpeq_epi32(load8(keys, i), wanted));
        mask |= (uint32_t)_mm256_movemask_ps(equal) << (8 * i);
    }
    return mask;
}

KERNEL uint32_t nth_bit(uint32_t mask, uint32_t n) {
    return _tzcnt_u32(_pdep_u32(1U << n, mask));
}
#else
KERNEL uint32_t least_of(const uint32_t *keys) {
    uint32_t least = TIES_DECIDED;
    for (size_t i = 0; i < TIES_FAN; i++)
        least = keys[i] < least ? keys[i] : least;
    return least;
}

KERNEL uint32_t mask_of(const uint32_t *keys, uint32_t key) {
    uint32_t mask = 0;
    for (size_t i = 0; i < TIES_FAN; i++)
        mask |= (uint32_t)(keys[i] == key) << i;
    return mask;
}

KERNEL uint32_t nth_bit(uint32_t mask, uint32_t n) {
    for (; n > 0; n--)
        mask &= mask - 1;
    return (uint32_t)__builtin_ctz(mask);
}
#endif

/* The number of cells with key `least` below the 32 nodes from `first`. */
KERNEL uint32_t count_below(const struct ties_level *level, size_t first, uint32_t least) {
    uint32_t total = 0;
    for (size_t i = first; i < first + TIES_FAN; i++)
        total += level->count[i] & -(uint32_t)(level->least[i] == least);
    return total;
}

KERNEL void ties_refresh(struct ties *ties) {
    for (size_t depth = 0; depth <= ties->top; depth++) {
        struct ties_level *level = &ties->levels[depth];
        for (size_t i = 0; i < level->stale_count; i++) {
            uint32_t node = level->stale[i];
            size_t first = (size_t)node * TIES_FAN;
            level->is_stale[node] = 0;
            if (depth == 0) {
                uint32_t least = least_of(ties->keys + first);
                uint32_t mask = mask_of(ties->keys + first, least);
                level->least[node] = least;
                level->count[node] = (uint32_t)__builtin_popcount(mask);
                ties->masks[node] = mask;
            } else {
                level->least[node] = least_of(level[-1].least + first);
                level->count[node] = count_below(level - 1, first, level->least[node]);
            }
            if (depth < ties->top)
                ties_mark(level + 1, node / TIES_FAN);
        }
        level->stale_count = 0;
    }
}

/* The least key of a refreshed tree. */
KERNEL uint32_t ties_least(const struct ties *ties) {
    return least_of(ties->levels[ties->top].least);
}

/* One of the cells with key `least`, uniformly. */
KERNEL uint32_t ties_draw(const struct ties *ties, uint32_t least, struct rng *rng) {
    uint32_t rank = (uint32_t)rng_below(rng, count_below(&ties->levels[ties->top], 0, least));
    uint32_t node = 0;
    for (size_t depth = ties->top + 1; depth-- > 0;) {
        const struct ties_level *level = &ties->levels[depth];
        uint32_t first = node * TIES_FAN;
        for (uint32_t tied = mask_of(level->least + first, least);; tied &= tied - 1) {
            node = first + (uint32_t)__builtin_ctz(tied);
            if (rank < level->count[node])
                break;
            rank -= level->count[node];
        }
    }
    return node * TIES_FAN + nth_bit(ties->masks[node], rank);
}
