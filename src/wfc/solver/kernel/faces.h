/* What a sample's domain allows beside it, by the shuffles of wave/face_tables.h. Needs AVX-512. */
#pragma once

#include "wfc/solver/wave/wave.h"

KERNEL __m512i pick_bits(const struct bit_picks *picks, __m512i set) {
    return _mm512_permutexvar_epi8(_mm512_load_si512(picks->bytes), set) &
           _mm512_load_si512(picks->bits);
}

KERNEL void supports_by_faces(const struct wave *wave, const uint64_t *domain,
                              uint64_t *restrict supports, size_t words) {
    const struct face_tables *tables = &wave->faces;
    const struct bit_picks *picks = tables->to_faces;
    __m512i patterns = _mm512_maskz_loadu_epi64((__mmask8)((1U << words) - 1), domain), faces[2];
    for (size_t axis = 0; axis < 2; axis++) {
        faces[axis] = _mm512_setzero_si512();
        for (size_t group = 0; group < tables->group_count; group++) {
            __m512i found = _mm512_setzero_si512();
            for (const struct bit_picks *end = picks + tables->depths[axis][group]; picks < end;)
                found |= pick_bits(picks++, patterns);
            faces[axis] = _mm512_mask_set1_epi64(faces[axis], (__mmask8)(1U << group),
                                                 (int64_t)_mm512_test_epi8_mask(found, found));
        }
    }
    picks = tables->to_patterns;
    for (size_t i = 0, used = (wave->state_count + 63) / 64; i < used; i++) {
#pragma GCC unroll 4
        for (size_t side = 0; side < WFC_SIDES; side++) {
            const struct bit_picks *pick = &picks[side * words + i];
            supports[side * words + i] = _mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(_mm512_load_si512(pick->bytes), faces[side % 2]),
                _mm512_load_si512(pick->bits));
        }
    }
}
