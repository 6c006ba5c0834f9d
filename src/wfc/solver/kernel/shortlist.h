/* The shortlists of wave/ties.h. Under `entropy` and `mrv`, a few cells at the edge of what is
 * decided tend to have lower keys than all others. A list of them then spares a map most of the
 * work on its tree. Needs AVX2. */
#pragma once

#include "wfc/solver/kernel/least_key.h"
#include "wfc/solver/wave/wave.h"

KERNEL_TARGET __attribute__((noinline)) static void catch_up(struct ties *ties,
                                                             struct shortlist *list) {
    ties_update(ties, list->deferred, list->deferred_count);
    list->deferred_count = 0;
}

KERNEL void give_up_shortlists(struct wave *wave) {
    for (size_t i = 0; i < wave->map_count; i++)
        catch_up(&wave->ties, &wave->ties.shortlists[i]);
    wave->ties.shortlists = NULL;
}

/* Moves each of eight values one place up, and 0 into the first. */
KERNEL __m256i shift_up(__m256i values) {
    return _mm256_alignr_epi8(values, _mm256_permute2x128_si256(values, values, 8), 12);
}

/* Takes note of new keys, in place of ties_update. */
KERNEL void shortlists_update(struct wave *wave, const uint32_t *cells, size_t count) {
    struct shortlist *lists = wave->ties.shortlists;
    const uint32_t *keys = wave->ties.keys;
    unsigned shift = wave->map_shift;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cells[i];
        struct shortlist *list = &lists[cell >> shift];
        __m256i *listed = (__m256i *)list->cells;
        __m256i added = _mm256_set1_epi32((int)(cell | ((keys[cell] < list->bound) - 1U)));
        *listed = _mm256_max_epu32(shift_up(*listed), _mm256_min_epu32(*listed, added));
        list->deferred[list->deferred_count++] = cell;
        if (__builtin_expect(list->deferred_count == SHORTLIST_DEFERRED, 0))
            catch_up(&wave->ties, list);
    }
}

/* A bit for each of eight values, which are 0 or all ones. */
KERNEL uint32_t bits_of_lanes(__m256i lanes) {
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
}

/* The values that have a bit in `kept`, followed by copies of the last. */
KERNEL __m256i keep_lanes(__m256i values, uint32_t kept) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t from_end = _pext_u64(UINT64_C(0x0001020304050607), _pdep_u64(kept, ones) * 0xff);
    return _mm256_permutevar8x32_epi32(
        values, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)(from_end ^ 7 * ones))));
}

/* Prunes a list, and returns a bit for each place whose cell has the map's least key. That is 0 if
 * only the tree can tell. */
KERNEL uint32_t shortlist_ties(const struct wave *wave, struct shortlist *list) {
    if (__builtin_expect(list->cells[SHORTLIST_CELLS - 1] != wave->cell_count, 0))
        return 0;
    __m256i *listed = (__m256i *)list->cells;
    __m256i keys = _mm256_i32gather_epi32((const int *)wave->ties.keys, *listed, sizeof(uint32_t));
    __m256i high =
        _mm256_cmpeq_epi32(keys, _mm256_max_epu32(keys, _mm256_set1_epi32((int)list->bound)));
    uint32_t repeats = bits_of_lanes(_mm256_cmpeq_epi32(*listed, shift_up(*listed))) & ~1U;
    uint32_t kept = 0xff ^ (bits_of_lanes(high) | repeats);
    *listed = keep_lanes(*listed, kept);
    return _pext_u32(bits_of_lanes(_mm256_cmpeq_epi32(keys, spread_least_of_eight(keys))), kept);
}
