/* Revising a cell's neighbours: each keeps only the states that the cell allows on its side. Those
 * that change go on the trail, which ends at `tail`, and its new end is returned. There is no
 * branch, as which of them change cannot be predicted. */
#pragma once

#include "wfc/solver/kernel/domains.h"

/* What revising reads of the wave, copied so that stores cannot be taken to change it. */
struct wave_arrays {
    uint64_t *domains, *saved;
    uint32_t *cells;
    uint8_t *waiting;
    uint32_t outside;
};

/* Revises the sides from `first` on, one after another. */
KERNEL size_t revise_in_turn(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                             const uint64_t *supports, size_t tail, size_t words, size_t first,
                             size_t sides) {
#pragma GCC unroll 6
    for (size_t side = first; side < sides; side++) {
        uint32_t neighbour = cell + offsets[side];
        uint64_t *domain = arrays.domains + neighbour * words, lost = 0;
        for (size_t i = 0, word = side * words; i < words; i++, word++) {
            uint64_t before = domain[i], after = before & supports[word];
            arrays.saved[tail * words + i] = before;
            domain[i] = after;
            lost |= before ^ after;
        }
        arrays.cells[tail] = neighbour;
        tail += lost != 0;
    }
    return tail;
}

#if KERNEL_FAST
/* Offsets wrap round in 32 bits, and so may be read as signed. */
KERNEL void find_four(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                      uint64_t **at, size_t words) {
    uint64_t *here = arrays.domains + cell * words;
    __asm__("" : "+r"(here)); /* or the compiler adds the cell to each offset again */
    for (size_t side = 0; side < WFC_SIDES; side++)
        at[side] = here + (int32_t)offsets[side] * (ptrdiff_t)words;
}

/* Leaves four domains of one word only their supports, and returns what they were. */
KERNEL __m256i restrict_four(uint64_t *const *at, __m256i supports) {
    __m256i before = (__m256i)(quad){*at[0], *at[1], *at[2], *at[3]};
    __m256i after = before & supports;
    __m128i halves[] = {_mm256_castsi256_si128(after), _mm256_extracti128_si256(after, 1)};
    for (size_t i = 0; i < 2; i++) {
        _mm_storel_pi((__m64 *)at[2 * i], (__m128)halves[i]);
        _mm_storeh_pi((__m64 *)at[2 * i + 1], (__m128)halves[i]);
    }
    return before;
}

KERNEL __m128i four_neighbours(uint32_t cell, const uint32_t *offsets) {
    return _mm_add_epi32(_mm_loadu_si128((const __m128i *)offsets), _mm_set1_epi32((int)cell));
}
#endif

/* The processor holds a load back until it knows where every earlier store goes. So revise_four
 * writes all four entries at once, from where the trail ended before, which lets the next cell
 * start without waiting for this one. The four neighbours must be distinct. */
#if KERNEL_AVX512
KERNEL size_t revise_four(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                          const uint64_t *supports, size_t tail, size_t words) {
    uint64_t *at[WFC_SIDES], *saved = arrays.saved + tail * words;
    find_four(arrays, cell, offsets, at, words);
    __m128i neighbours = four_neighbours(cell, offsets), *cells = (__m128i *)(arrays.cells + tail);
    if (words == 1) {
        __m256i allowed = _mm256_loadu_si256((const __m256i *)supports);
        __m256i before = restrict_four(at, allowed);
        __mmask8 changed = _mm256_cmpneq_epi64_mask(before, before & allowed);
        _mm256_storeu_si256((__m256i *)saved, _mm256_maskz_compress_epi64(changed, before));
        _mm_storeu_si128(cells, _mm_maskz_compress_epi32(changed, neighbours));
        return tail + (size_t)__builtin_popcountll(changed);
    }
    __m512i before = _mm512_broadcast_i64x2(_mm_loadu_si128((__m128i *)at[0]));
    before = _mm512_inserti64x2(before, _mm_loadu_si128((__m128i *)at[1]), 1);
    before = _mm512_inserti64x2(before, _mm_loadu_si128((__m128i *)at[2]), 2);
    before = _mm512_inserti64x2(before, _mm_loadu_si128((__m128i *)at[3]), 3);
    __m512i after = before & _mm512_loadu_si512(supports), lost = before ^ after;
    _mm_storeu_si128((__m128i *)at[0], _mm512_castsi512_si128(after));
    _mm_storeu_si128((__m128i *)at[1], _mm512_extracti64x2_epi64(after, 1));
    _mm_storeu_si128((__m128i *)at[2], _mm512_extracti64x2_epi64(after, 2));
    _mm_storeu_si128((__m128i *)at[3], _mm512_extracti64x2_epi64(after, 3));
    lost |= _mm512_shuffle_epi32(lost, _MM_PERM_BADC);
    __mmask8 changed = _mm512_test_epi64_mask(lost, lost); /* two bits for each side */
    _mm512_storeu_si512(saved, _mm512_maskz_compress_epi64(changed, before));
    _mm_storeu_si128(cells, _mm_maskz_compress_epi16(changed, neighbours));
    return tail + (size_t)__builtin_popcountll(changed) / 2;
}
#elif KERNEL_FAST
/* By the set of sides that did not change: the others, each as the two halves of its word. */
#define CHANGED(a, b, c, d)                                                                        \
    {                                                                                              \
        2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1, a, \
            b, c, d                                                                                \
    }
static const _Alignas(64) int32_t changed_sides[16][16] = {
    CHANGED(0, 1, 2, 3), CHANGED(1, 2, 3, 0), CHANGED(0, 2, 3, 0), CHANGED(2, 3, 0, 0),
    CHANGED(0, 1, 3, 0), CHANGED(1, 3, 0, 0), CHANGED(0, 3, 0, 0), CHANGED(3, 0, 0, 0),
    CHANGED(0, 1, 2, 0), CHANGED(1, 2, 0, 0), CHANGED(0, 2, 0, 0), CHANGED(2, 0, 0, 0),
    CHANGED(0, 1, 0, 0), CHANGED(1, 0, 0, 0), CHANGED(0, 0, 0, 0), CHANGED(0, 0, 0, 0),
};

/* Two domains of two words each to their low and high words by side, and back. */
KERNEL __m256i swap_middle(__m256i words) {
    return _mm256_permute4x64_epi64(words, 0xd8);
}

KERNEL size_t revise_four(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                          const uint64_t *supports, size_t tail, size_t words) {
    uint64_t *at[WFC_SIDES];
    find_four(arrays, cell, offsets, at, words);
    const quad *allowed = (const quad *)supports;
    __m256i low, high = {0}, lost;
    if (words == 1) {
        __m256i kept = (__m256i)allowed[0];
        low = restrict_four(at, kept);
        lost = _mm256_andnot_si256(kept, low);
    } else {
        __m256i before[2], gone[2];
        for (size_t i = 0; i < 2; i++)
            before[i] = _mm256_loadu2_m128i((__m128i *)at[2 * i + 1], (__m128i *)at[2 * i]);
        for (size_t i = 0; i < 2; i++) {
            _mm256_storeu2_m128i((__m128i *)at[2 * i + 1], (__m128i *)at[2 * i],
                                 _mm256_and_si256(before[i], (__m256i)allowed[i]));
            gone[i] = _mm256_andnot_si256((__m256i)allowed[i], before[i]);
        }
        low = swap_middle(_mm256_unpacklo_epi64(before[0], before[1]));
        high = swap_middle(_mm256_unpackhi_epi64(before[0], before[1]));
        lost = swap_middle(_mm256_or_si256(_mm256_unpacklo_epi64(gone[0], gone[1]),
                                           _mm256_unpackhi_epi64(gone[0], gone[1])));
    }
    unsigned same = (unsigned)_mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(lost, (__m256i){0}));
    const __m256i *order = (const __m256i *)changed_sides[same];
    __m256i *saved = (__m256i *)(arrays.saved + tail * words);
    low = _mm256_permutevar8x32_epi32(low, order[0]);
    if (words == 1) {
        _mm256_storeu_si256(saved, low);
    } else {
        low = swap_middle(low);
        high = swap_middle(_mm256_permutevar8x32_epi32(high, order[0]));
        _mm256_storeu_si256(saved, _mm256_unpacklo_epi64(low, high));
        _mm256_storeu_si256(saved + 1, _mm256_unpackhi_epi64(low, high));
    }
    __m128i neighbours = four_neighbours(cell, offsets);
    _mm_storeu_ps((float *)(arrays.cells + tail),
                  _mm_permutevar_ps((__m128)neighbours, *(const __m128i *)(order + 1)));
    return tail + WFC_SIDES - (size_t)__builtin_popcount(same);
}
#endif

#if KERNEL_FAST
KERNEL size_t revise_narrow(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                            const uint64_t *supports, size_t tail, size_t words, size_t sides) {
    tail = revise_four(arrays, cell, offsets, supports, tail, words);
    return revise_in_turn(arrays, cell, offsets, supports, tail, words, WFC_SIDES, sides);
}
#else
KERNEL size_t revise_narrow(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                            const uint64_t *supports, size_t tail, size_t words, size_t sides) {
    return revise_in_turn(arrays, cell, offsets, supports, tail, words, 0, sides);
}
#endif

/* `words` is a multiple of 4. A neighbour that is waiting already keeps its one entry. The entries'
 * places are all found first, as each would otherwise hold back the next side's loads. */
KERNEL size_t revise_wide(struct wave_arrays arrays, uint32_t cell, const uint32_t *offsets,
                          const quad *supports, size_t tail, size_t words, size_t sides) {
    size_t quads = words / 4, neighbours[WFC_MAX_SIDES], entries[WFC_MAX_SIDES];
    arrays.waiting[cell] = 0;
#pragma GCC unroll 6
    for (size_t side = 0; side < sides; side++) {
        size_t neighbour = neighbours[side] =
            cell + offsets[side] < arrays.outside ? cell + offsets[side] : arrays.outside;
        const quad *domain = (const quad *)(arrays.domains + neighbour * words);
        quad lost = {0};
        for (size_t i = 0; i < quads; i++)
            lost |= domain[i] & ~supports[side * quads + i];
        size_t waited = arrays.waiting[neighbour], waits = waited | any_in(lost);
        arrays.waiting[neighbour] = (uint8_t)waits;
        entries[side] = tail;
        tail += waits - waited;
    }
#pragma GCC unroll 6
    for (size_t side = 0; side < sides; side++) {
        quad *domain = (quad *)(arrays.domains + neighbours[side] * words);
        for (size_t i = 0; i < quads; i++) {
            quad before = domain[i];
            domain[i] = before & supports[side * quads + i];
            ((quad *)(arrays.saved + entries[side] * words))[i] = before;
        }
        arrays.cells[entries[side]] = (uint32_t)neighbours[side];
    }
    return tail;
}
