/* The entropies of eight cells at once, where all have the same weights. */
#pragma once

#include "wfc/solver/kernel/domains.h"

enum { KEYS_AT_ONCE = 128 };

struct domain_sums {
    _Alignas(64) uint64_t weights[KEYS_AT_ONCE];
    uint64_t surprises[KEYS_AT_ONCE], counts[KEYS_AT_ONCE];
};

#if KERNEL_AVX512
typedef uint64_t eight __attribute__((vector_size(64)));

KERNEL __m512i look_up_nibbles(const uint64_t *table, __m512i nibbles) {
    return _mm512_permutex2var_epi64(_mm512_load_si512(table), nibbles,
                                     _mm512_load_si512(table + 8));
}

/* Fills eight of the sums from `first` on. Lanes beyond `count` repeat the first cell. */
KERNEL void add_up_eight(const struct wave *wave, const uint32_t *cells, size_t count, size_t first,
                         struct domain_sums *sums, size_t words) {
    const uint64_t *of[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        of[i] = wave->domains + cells[first + i < count ? first + i : 0] * words;
    __m512i weights = {0}, surprises = {0}, counts = {0};
    const struct nibble_masses *nibble = wave->nibbles, *end = nibble + (wave->state_count + 3) / 4;
    for (size_t i = 0; nibble < end; i++) {
        __m512i bits = (__m512i)(eight){of[0][i], of[1][i], of[2][i], of[3][i],
                                        of[4][i], of[5][i], of[6][i], of[7][i]};
        counts += _mm512_popcnt_epi64(bits);
        for (const struct nibble_masses *stop = end - nibble > 16 ? nibble + 16 : end;
             nibble < stop; nibble++, bits = _mm512_srli_epi64(bits, 4)) {
            weights += look_up_nibbles(nibble->weights, bits);
            surprises += look_up_nibbles(nibble->surprises, bits);
        }
    }
    _mm512_store_si512(sums->weights + first, weights);
    _mm512_store_si512(sums->surprises + first, surprises);
    _mm512_store_si512(sums->counts + first, counts);
}
#else
/* The same for cells that keep their masses. */
KERNEL void add_up_eight(const struct wave *wave, const uint32_t *cells, size_t count, size_t first,
                         struct domain_sums *restrict sums, size_t words) {
#pragma GCC unroll 1
    for (size_t i = first; i < first + 8; i++) {
        uint32_t cell = cells[i < count ? i : 0];
        sums->weights[i] = wave->masses[cell].weight;
        sums->surprises[i] = wave->masses[cell].surprise;
        sums->counts[i] = bits_count(wave->domains + cell * words, words);
    }
}
#endif

KERNEL void work_out_keys(struct wave *wave, const uint32_t *cells, size_t count, size_t words) {
    assert(count <= KEYS_AT_ONCE && wave->problem->heuristic == WFC_ENTROPY &&
           !wave->zones.of_cell);
    struct domain_sums sums;
    size_t lanes = 0;
    for (; lanes < count; lanes += 8)
        add_up_eight(wave, cells, count, lanes, &sums, words);
    uint32_t found[KEYS_AT_ONCE];
#pragma omp simd simdlen(8)
    for (size_t i = 0; i < lanes; i++) {
        uint32_t key = wfc_entropy_by_series(sums.weights[i], sums.surprises[i]);
        found[i] = key | -(uint32_t)((uint32_t)sums.counts[i] <= 1);
    }
    uint32_t *keys = wave->ties.keys;
    for (size_t i = 0; i < count; i++)
        keys[cells[i]] = __builtin_expect(found[i] != WFC_TOO_CLOSE, 1)
                             ? found[i]
                             : wfc_entropy((struct wfc_mass){sums.weights[i], sums.surprises[i]});
}
