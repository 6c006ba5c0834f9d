/* Counting a cell's states by face, for samples of more than 512 patterns. */
#pragma once

#include "wfc/solver/kernel/domains.h"

/* Up to this many states, going through a domain is cheaper than keeping its counts. */
enum { FEW_STATES = 24 };

KERNEL void recount(struct wave *wave, uint32_t cell, size_t words) {
    const struct wfc_overlap *overlap = &wave->problem->model->overlap;
    const uint64_t *domain = wave->domains + cell * words;
    uint16_t *counts = wave->counters.faces + cell * overlap->face_count;
    memset(counts, 0, overlap->face_count * sizeof *counts);
    for (size_t i = 0; i < words; i++)
        for (uint64_t left = domain[i]; left; left &= left - 1)
            for (size_t side = 0; side < WFC_SIDES; side++)
                counts[overlap->faces[bits_lowest(left, i)][side]]++;
}

/* Lists the members of `before` that `after` lacks. A word seldom loses more than a few, so those
 * are written without asking whether they exist. */
KERNEL size_t list_losses(const uint64_t *before, const uint64_t *after, uint16_t *lost,
                          size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t left = before[i] ^ after[i];
        uint16_t *next = lost + count;
        count += (size_t)__builtin_popcountll(left);
        do {
#pragma GCC unroll 4
            for (size_t j = 0; j < LOSSES_AT_ONCE; j++, left &= left - 1)
                *next++ = (uint16_t)bits_lowest(left | UINT64_C(1) << 63, i);
        } while (left);
    }
    return count;
}

/* Takes the states that a cell has lost since `before` out of its counts, fills `supports` with
 * all but the neighbours that needed a face now gone, and returns the cell's mass. */
KERNEL struct wfc_mass count_losses(struct wave *wave, uint32_t cell, const uint64_t *before,
                                    uint64_t *restrict supports, size_t words) {
    const struct wfc_overlap overlap = wave->problem->model->overlap;
    const struct face_counters counters = wave->counters;
    const pair *masses = (const pair *)wave_masses(wave, cell);
    uint16_t *counts = counters.faces + cell * overlap.face_count;
    size_t count = list_losses(before, wave->domains + cell * words, counters.lost_states, words);
    pair sum = *(const pair *)&wave->masses[cell];
    for (size_t i = 0; i < count; i++) {
        size_t state = counters.lost_states[i];
#pragma GCC unroll 4
        for (size_t side = 0; side < WFC_SIDES; side++) {
            size_t face = overlap.faces[state][side], stays = --counts[face] != 0;
            counters.lost_fits[i][side] = (uint32_t)((face + 1) * words & (stays - 1));
        }
        sum -= masses[state];
    }
    for (size_t j = 0; j < words; j += 4) {
        quad gone[WFC_SIDES] = {{0}};
        for (size_t i = 0; i < count; i++)
#pragma GCC unroll 4
            for (size_t side = 0; side < WFC_SIDES; side++)
                gone[side] |= *(const quad *)(overlap.fits + j + counters.lost_fits[i][side]);
        for (size_t side = 0; side < WFC_SIDES; side++)
            *(quad *)(supports + side * words + j) = ~gone[side];
    }
    return wave->masses[cell] = (struct wfc_mass){sum[0], sum[1]};
}

/* Fills `supports` for a cell whose counts are those of `before`, and returns its key. */
KERNEL uint32_t count_down(struct wave *wave, uint32_t cell, const uint64_t *before,
                           uint64_t *restrict supports, size_t words) {
    const uint64_t *domain = wave->domains + cell * words;
    size_t count = bits_count(domain, words);
    return key_of(wave, count,
                  count <= FEW_STATES ? scan_states(wave, cell, domain, supports, words, WFC_SIDES)
                                      : count_losses(wave, cell, before, supports, words));
}
