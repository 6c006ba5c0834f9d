/* What follows from a domain: its key, and what it allows beside it. */
#pragma once

#include "wfc/solver/wave/wave.h"

#include <string.h>

/* Four words at any word's alignment. */
typedef uint64_t quad __attribute__((vector_size(32), aligned(8), may_alias));

/* A mass as one vector. */
typedef uint64_t pair __attribute__((vector_size(16), aligned(8), may_alias));

/* What is constant in an instance of the kernel. Only a wide one has to read its `words`. */
struct instance {
    enum wave_shape shape;
    enum wave_method method;
    size_t words, sides;
};

KERNEL bool any_in(quad set) {
#if KERNEL_FAST
    return !_mm256_testz_si256((__m256i)set, (__m256i)set);
#else
    return set[0] | set[1] | set[2] | set[3];
#endif
}

#define HASH_FACTOR UINT64_C(0x9e3779b97f4a7c15)

/* The top bits are the good ones. */
KERNEL uint64_t hash_of(uint64_t seed, const uint64_t *domain, size_t words) {
    uint64_t hash = seed;
    for (size_t i = 0; i < words; i++)
        hash = ((hash >> 32 | hash << 32) ^ domain[i]) * HASH_FACTOR;
    return hash;
}

enum { ABOVE_ANY_ENTROPY = 1 << 24 };

/* Under scanline every cell ties, and the first is taken. The preferences add a curve's places. */
KERNEL uint32_t key_of(const struct wave *wave, size_t count, struct wfc_mass mass) {
    enum wfc_heuristic heuristic = wave->problem->heuristic;
    uint32_t key = heuristic == WFC_ENTROPY        ? wfc_quick_entropy(mass)
                   : heuristic == WFC_MRV          ? (uint32_t)count
                   : heuristic == WFC_ANTI_ENTROPY ? ABOVE_ANY_ENTROPY - wfc_entropy(mass)
                                                   : 0;
    return key | -(uint32_t)(count <= 1);
}

/* How many bytes a domain of this width is known to have. */
KERNEL size_t least_bytes(size_t words) {
    return words / 2 * 8 + 1;
}

/* The states that a domain allows on each side. */
KERNEL void supports_by_bytes(struct byte_tables tables, const uint64_t *domain, quad *supports,
                              size_t words, size_t sides) {
    const quad *sets = (const quad *)tables.supports;
    size_t quads = support_quads(words, sides);
    for (size_t j = 0; j < quads; j++)
        supports[j] = (quad){0};
#pragma GCC unroll 16
    for (size_t i = 0; i < 8 * words; i++) {
        if (i >= least_bytes(words) && i >= tables.count)
            break;
        for (size_t j = 0; j < quads; j++)
            supports[j] |= (sets + 256 * quads * i)[((const uint8_t *)domain)[i] * quads + j];
    }
}

/* The same for four sides of a narrow domain. */
KERNEL void supports_at_once(struct byte_tables tables, const uint64_t *domain, quad *supports,
                             size_t words) {
#if KERNEL_AVX512
    if (words == 2) {
        const __m512i *sets = (const __m512i *)tables.supports;
        __m512i all = {0};
#pragma GCC unroll 16
        for (size_t i = 0; i < 8 * words; i++) {
            if (i >= least_bytes(words) && i >= tables.count)
                break;
            all |= (sets + 256 * i)[((const uint8_t *)domain)[i]];
        }
        _mm512_storeu_si512(supports, all);
        return;
    }
#endif
    supports_by_bytes(tables, domain, supports, words, WFC_SIDES);
}

/* Where all cells have the same weights. */
KERNEL struct wfc_mass mass_by_bytes(struct byte_tables tables, const uint64_t *domain,
                                     size_t words) {
    const pair *masses = (const pair *)tables.masses;
    pair mass = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < 8 * words; i++) {
        if (i >= least_bytes(words) && i >= tables.count)
            break;
        mass += (masses + 256 * i)[((const uint8_t *)domain)[i]];
    }
    return (struct wfc_mass){mass[0], mass[1]};
}

KERNEL uint32_t key_by_bytes(struct wave *wave, uint32_t cell, const uint64_t *domain,
                             size_t words) {
    return key_of(wave, bits_count(domain, words),
                  wave->zones.of_cell ? wfc_mass_of(wave_masses(wave, cell), domain, words)
                                      : mass_by_bytes(wave->tables, domain, words));
}

/* Fills `supports` with the states that a domain allows on each side, and returns its mass. */
KERNEL struct wfc_mass scan_states(struct wave *wave, uint32_t cell, const uint64_t *domain,
                                   uint64_t *restrict supports, size_t words, size_t sides) {
    const struct wfc_mass *masses = wave_masses(wave, cell);
    const quad *allowed = (const quad *)wave->problem->model->allowed;
    struct wfc_mass sum = {0};
    size_t quads = support_quads(words, sides);
    assert(4 * quads == words * sides);
    memset(supports, 0, quads * sizeof(quad));
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = domain[i]; left; left &= left - 1) {
            size_t state = bits_lowest(left, i);
            for (size_t j = 0; j < quads; j++)
                ((quad *)supports)[j] |= allowed[state * quads + j];
            sum.weight += masses[state].weight;
            sum.surprise += masses[state].surprise;
        }
    }
    return sum;
}

/* Where the cache has a domain, if it does. */
KERNEL struct domain_info *slot_of(struct domain_cache cache, uint32_t zone, const uint64_t *domain,
                                   size_t words, size_t sides) {
    return (struct domain_info *)(cache.entries + (hash_of(zone, domain, words) >> cache.shift) *
                                                      domain_info_words(words, sides));
}

KERNEL void prefetch_slot(const struct wave *wave, uint32_t cell, struct instance is) {
    const uint64_t *slot = (const uint64_t *)slot_of(
        wave->cache, wave_zone(wave, cell), wave->domains + cell * is.words, is.words, is.sides);
    for (size_t i = 0; i < domain_info_words(is.words, is.sides); i += 8)
        __builtin_prefetch(slot + i);
}

/* The domain is not empty. The result is valid until the next call. Under WAVE_BY_BYTES it has
 * only the key. */
KERNEL struct domain_info *look_up_domain(struct wave *wave, uint32_t cell, struct instance is) {
    size_t words = is.words, sides = cached_sides(is.method, is.sides);
    const uint64_t *domain = wave->domains + cell * words;
    uint32_t zone = wave_zone(wave, cell);
    struct domain_info *info = slot_of(wave->cache, zone, domain, words, sides);
    if (info->zone == zone && bits_equal(info->sets, domain, words))
        return info;
    uint64_t *supports = domain_info_supports(info, words, sides);
    if (is.method == WAVE_BY_BYTES) {
        info->key = key_by_bytes(wave, cell, domain, words);
    } else if (is.shape == WAVE_WIDE) {
        info->key = key_of(wave, bits_count(domain, words),
                           scan_states(wave, cell, domain, supports, words, sides));
    } else {
        quad found[TABLED_WORDS * WFC_MAX_SIDES / 4];
        supports_by_bytes(wave->tables, domain, found, words, sides);
        for (size_t i = 0; i < words * sides / 4; i++)
            ((quad *)supports)[i] = found[i];
        for (size_t i = words * sides / 4 * 4; i < words * sides; i++)
            supports[i] = found[i / 4][i % 4];
        info->key = key_by_bytes(wave, cell, domain, words);
    }
    memcpy(info->sets, domain, words * sizeof *domain);
    info->zone = zone;
    wave->cache.misses++;
    return info;
}
