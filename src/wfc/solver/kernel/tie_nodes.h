/* What the trees of wave/ties.h ask of one leaf or node, for each kind of processor. */
#pragma once

#include "wfc/model/bits.h"
#include "wfc/solver/wave/ties.h"

/* A key, and the cells that have it: a mask in a leaf, and a count above. */
struct tied {
    uint32_t key;
    uint64_t cells;
};

#if KERNEL_FAST
/* A bit for each of 64 bytes, which are 0 or 0xff. */
KERNEL uint64_t flags_of(const uint8_t *bytes) {
    const __m256i *v = (const __m256i *)bytes;
    return (uint32_t)_mm256_movemask_epi8(v[0]) | (uint64_t)_mm256_movemask_epi8(v[1]) << 32;
}

KERNEL size_t nth_bit(uint64_t mask, uint32_t n) {
    return _tzcnt_u64(_pdep_u64(UINT64_C(1) << n, mask));
}

/* The least, in every place. */
KERNEL __m256i spread_least_of_eight(__m256i keys) {
    keys = _mm256_min_epu32(keys, _mm256_permute2x128_si256(keys, keys, 1));
    keys = _mm256_min_epu32(keys, _mm256_shuffle_epi32(keys, 0x4e));
    return _mm256_min_epu32(keys, _mm256_shuffle_epi32(keys, 0xb1));
}
#else
KERNEL uint64_t flags_of(const uint8_t *bytes) {
    return bits_of_bytes(bytes);
}

KERNEL size_t nth_bit(uint64_t mask, uint32_t n) {
    for (; n > 0; n--)
        mask &= mask - 1;
    return (size_t)__builtin_ctzll(mask);
}
#endif

#if KERNEL_AVX512
/* The least of sixteen, in every place. */
KERNEL __m512i spread_least(__m512i keys) {
    keys = _mm512_min_epu32(keys, _mm512_shuffle_i32x4(keys, keys, 0x4e));
    keys = _mm512_min_epu32(keys, _mm512_shuffle_i32x4(keys, keys, 0xb1));
    keys = _mm512_min_epu32(keys, _mm512_shuffle_epi32(keys, _MM_PERM_BADC));
    return _mm512_min_epu32(keys, _mm512_shuffle_epi32(keys, _MM_PERM_CDAB));
}

KERNEL uint32_t first_of(__m512i values) {
    return (uint32_t)_mm_cvtsi128_si32(_mm512_castsi512_si128(values));
}

KERNEL __mmask32 mask_of_32(const __m512i *keys, __m512i key) {
    return _mm512_kunpackw(_mm512_cmpeq_epi32_mask(keys[1], key),
                           _mm512_cmpeq_epi32_mask(keys[0], key));
}

KERNEL struct tied least_in_leaf(const uint32_t *keys) {
    const __m512i *v = (const __m512i *)keys;
    __m512i least =
        spread_least(_mm512_min_epu32(_mm512_min_epu32(v[0], v[1]), _mm512_min_epu32(v[2], v[3])));
    return (struct tied){first_of(least),
                         _mm512_kunpackd(mask_of_32(v + 2, least), mask_of_32(v, least))};
}

KERNEL struct tied least_in_node(const uint32_t *least, const uint32_t *count) {
    __m512i keys = _mm512_loadu_si512(least), key = spread_least(keys);
    return (struct tied){first_of(key),
                         (uint32_t)_mm512_mask_reduce_add_epi32(_mm512_cmpeq_epi32_mask(keys, key),
                                                                _mm512_loadu_si512(count))};
}

/* The least key among a node's children, without those that have all ones in `other_maps`. */
KERNEL uint32_t least_of_map(const uint32_t *least, const uint32_t *other_maps) {
    return first_of(spread_least(_mm512_loadu_si512(least) | _mm512_loadu_si512(other_maps)));
}

/* Fills `totals` with running totals, over a node's children, of the cells that have `key`. */
KERNEL void add_up_ties(const uint32_t *least, const uint32_t *count, uint32_t key,
                        uint32_t *totals) {
    __mmask16 tied =
        _mm512_cmpeq_epi32_mask(_mm512_set1_epi32((int)key), _mm512_loadu_si512(least));
    __m512i sums = _mm512_maskz_loadu_epi32(tied, count), zero = {0};
    sums = _mm512_add_epi32(sums, _mm512_alignr_epi32(sums, zero, 15));
    sums = _mm512_add_epi32(sums, _mm512_alignr_epi32(sums, zero, 14));
    sums = _mm512_add_epi32(sums, _mm512_alignr_epi32(sums, zero, 12));
    _mm512_storeu_si512(totals, _mm512_add_epi32(sums, _mm512_alignr_epi32(sums, zero, 8)));
}

KERNEL size_t first_above(const uint32_t *totals, uint32_t rank) {
    return (size_t)__builtin_popcountll(
        _mm512_cmple_epu32_mask(_mm512_loadu_si512(totals), _mm512_set1_epi32((int)rank)));
}
#elif KERNEL_FAST
KERNEL __m256i load8(const uint32_t *values, size_t vector) {
    return _mm256_loadu_si256((const __m256i *)values + vector);
}

KERNEL uint32_t mask_of_32(const __m256i *keys, __m256i key) {
    __m256i bytes = _mm256_packs_epi16(
        _mm256_packs_epi32(_mm256_cmpeq_epi32(keys[0], key), _mm256_cmpeq_epi32(keys[1], key)),
        _mm256_packs_epi32(_mm256_cmpeq_epi32(keys[2], key), _mm256_cmpeq_epi32(keys[3], key)));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

KERNEL struct tied least_in_leaf(const uint32_t *keys) {
    __m256i v[TIES_LEAF / 8];
    for (size_t i = 0; i < TIES_LEAF / 8; i++)
        v[i] = load8(keys, i);
    __m256i least = spread_least_of_eight(_mm256_min_epu32(
        _mm256_min_epu32(_mm256_min_epu32(v[0], v[1]), _mm256_min_epu32(v[2], v[3])),
        _mm256_min_epu32(_mm256_min_epu32(v[4], v[5]), _mm256_min_epu32(v[6], v[7]))));
    return (struct tied){(uint32_t)_mm256_cvtsi256_si32(least),
                         mask_of_32(v, least) | (uint64_t)mask_of_32(v + 4, least) << 32};
}

KERNEL __m256i counts_with(const uint32_t *count, size_t vector, __m256i keys, __m256i key) {
    return _mm256_and_si256(load8(count, vector), _mm256_cmpeq_epi32(keys, key));
}

KERNEL struct tied least_in_node(const uint32_t *least, const uint32_t *count) {
    __m256i low = load8(least, 0), high = load8(least, 1);
    __m256i key = spread_least_of_eight(_mm256_min_epu32(low, high));
    __m256i both =
        _mm256_add_epi32(counts_with(count, 0, low, key), counts_with(count, 1, high, key));
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4e));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xb1));
    return (struct tied){(uint32_t)_mm256_cvtsi256_si32(key), (uint32_t)_mm_cvtsi128_si32(sum)};
}

KERNEL __m256i running_sums(__m256i counts) {
    counts = _mm256_add_epi32(counts, _mm256_slli_si256(counts, 4));
    counts = _mm256_add_epi32(counts, _mm256_slli_si256(counts, 8));
    __m256i halves = _mm256_shuffle_epi32(counts, 0xff);
    return _mm256_add_epi32(counts, _mm256_permute2x128_si256(halves, halves, 8));
}

KERNEL uint32_t least_of_map(const uint32_t *least, const uint32_t *other_maps) {
    return (uint32_t)_mm256_cvtsi256_si32(spread_least_of_eight(_mm256_min_epu32(
        load8(least, 0) | load8(other_maps, 0), load8(least, 1) | load8(other_maps, 1))));
}

KERNEL void add_up_ties(const uint32_t *least, const uint32_t *count, uint32_t key,
                        uint32_t *totals) {
    __m256i keys = _mm256_set1_epi32((int)key);
    __m256i low = running_sums(counts_with(count, 0, load8(least, 0), keys));
    __m256i high =
        _mm256_add_epi32(running_sums(counts_with(count, 1, load8(least, 1), keys)),
                         _mm256_shuffle_epi32(_mm256_permute2x128_si256(low, low, 0x11), 0xff));
    _mm256_storeu_si256((__m256i *)totals, low);
    _mm256_storeu_si256((__m256i *)totals + 1, high);
}

KERNEL size_t first_above(const uint32_t *totals, uint32_t rank) {
    __m256i bound = _mm256_set1_epi32((int)rank);
    __m256i above = _mm256_packs_epi32(_mm256_cmpgt_epi32(load8(totals, 0), bound),
                                       _mm256_cmpgt_epi32(load8(totals, 1), bound));
    return (size_t)__builtin_popcount(~(unsigned)_mm256_movemask_epi8(above)) / 2;
}

#else
KERNEL struct tied least_in_leaf(const uint32_t *keys) {
    struct tied tied = {TIES_DECIDED, 0};
    for (size_t i = 0; i < TIES_LEAF; i++)
        tied.key = keys[i] < tied.key ? keys[i] : tied.key;
    uint8_t equal[TIES_LEAF];
    for (size_t i = 0; i < TIES_LEAF; i++)
        equal[i] = keys[i] == tied.key;
    tied.cells = flags_of(equal);
    return tied;
}

KERNEL uint32_t least_of_map(const uint32_t *least, const uint32_t *other_maps) {
    uint32_t key = TIES_DECIDED;
    for (size_t i = 0; i < TIES_FAN; i++)
        key = (least[i] | other_maps[i]) < key ? least[i] | other_maps[i] : key;
    return key;
}

KERNEL void add_up_ties(const uint32_t *least, const uint32_t *count, uint32_t key,
                        uint32_t *totals) {
    for (uint32_t i = 0, total = 0; i < TIES_FAN; i++)
        totals[i] = total += count[i] & -(uint32_t)(least[i] == key);
}

KERNEL struct tied least_in_node(const uint32_t *least, const uint32_t *count) {
    uint32_t totals[TIES_FAN], key = least_of_map(least, (const uint32_t[TIES_FAN]){0});
    add_up_ties(least, count, key, totals);
    return (struct tied){key, totals[TIES_FAN - 1]};
}

KERNEL size_t first_above(const uint32_t *totals, uint32_t rank) {
    size_t first = 0;
    for (size_t half = TIES_FAN / 2; half > 0; half /= 2)
        first += totals[first + half - 1] <= rank ? half : 0;
    return first;
}

#endif
