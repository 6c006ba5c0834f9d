/* What a cell of a sample allows beside it, from the few patterns that it has just lost. A
 * neighbour loses those that needed a face which none of the cell's patterns has any more. */
#pragma once

#include "wfc/solver/kernel/domains.h"

enum {
    LOSS_QUADS = LOSS_WORDS / 4,
    LOSS_COST = 2, /* a lost pattern takes as long as so many that are left */
};

/* Whether a pattern of the domain has the face that these have. */
KERNEL bool has_any(const quad *domain, const quad *alike) {
    quad both = {0};
    for (size_t i = 0; i < LOSS_QUADS; i++)
        both |= domain[i] & alike[i];
    return any_in(both);
}

KERNEL uint64_t words_in_use(const uint64_t *set) {
    uint64_t used = 0;
#if KERNEL_FAST
    for (size_t i = 0; i < LOSS_WORDS; i += 4)
        used |= (uint64_t)_mm256_movemask_pd((__m256d)(*(const quad *)(set + i) != 0)) << i;
#else
    for (size_t i = 0; i < LOSS_WORDS; i++)
        used |= (uint64_t)(set[i] != 0) << i;
#endif
    return used;
}

/* Fills `sets`, by side, with what fits any of `patterns`, and returns their mass. If they are
 * `lost`, a face that the cell still has is left out. */
KERNEL pair find_fitting(struct wave *wave, uint32_t cell, const uint64_t *patterns, bool lost,
                         quad *restrict sets) {
    const uint64_t *fits = wave->problem->model->overlap.fits;
    const quad *domain = (const quad *)(wave->domains + (size_t)cell * LOSS_WORDS);
    const pair *masses = (const pair *)wave_masses(wave, cell);
    const struct pattern_faces *faces = wave->pattern_faces;
    pair sum = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < (size_t)WFC_SIDES * LOSS_QUADS; i++)
        sets[i] = (quad){0};
    for (uint64_t used = words_in_use(patterns); used; used &= used - 1) {
        size_t word = bits_lowest(used, 0);
        for (uint64_t left = patterns[word]; left; left &= left - 1) {
            size_t pattern = bits_lowest(left, word);
#pragma GCC unroll 4
            for (size_t side = 0; side < WFC_SIDES; side++) {
                bool stays =
                    lost && has_any(domain, (const quad *)(fits + faces[pattern].alike[side]));
                const quad *fitting =
                    (const quad *)(fits + faces[pattern].fitting[side] * (size_t)!stays);
                for (size_t i = 0; i < LOSS_QUADS; i++)
                    sets[side * LOSS_QUADS + i] |= fitting[i];
            }
            sum += masses[pattern];
        }
    }
    return sum;
}

/* For a cell whose mass is that of `before`, and whose neighbours have been revised for that. Fills
 * `supports` with sets that hold all that they may keep, and renews the mass. */
KERNEL void follow_losses(struct wave *wave, uint32_t cell, const uint64_t *before,
                          quad *restrict supports) {
    const uint64_t *domain = wave->domains + (size_t)cell * LOSS_WORDS;
    pair *mass = (pair *)&wave->masses[cell];
    size_t count = bits_count(domain, LOSS_WORDS);
    if (count <= LOSS_COST * (bits_count(before, LOSS_WORDS) - count)) {
        *mass = find_fitting(wave, cell, domain, false, supports);
        return;
    }
    uint64_t lost[LOSS_WORDS];
    for (size_t i = 0; i < LOSS_WORDS; i += 4)
        *(quad *)(lost + i) = *(const quad *)(before + i) ^ *(const quad *)(domain + i);
    *mass -= find_fitting(wave, cell, lost, true, supports);
#pragma GCC unroll 8
    for (size_t i = 0; i < (size_t)WFC_SIDES * LOSS_QUADS; i++)
        supports[i] = ~supports[i];
}
