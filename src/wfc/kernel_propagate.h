/* Propagation to arc consistency, by cache and by counting. Part of kernel.h, which says how it
 * is compiled. */
#pragma once

#include "wfc/wave.h"

#include <string.h>

/* Up to this many states, going through a domain is cheaper than keeping its counts. */
enum { FEW_STATES = 24 };

/* Four words at any word's alignment. */
typedef uint64_t quad __attribute__((vector_size(32), aligned(8), may_alias));

/* `words` is a multiple of 4. */
KERNEL void unite(uint64_t *set, const uint64_t *other, size_t words) {
    for (size_t i = 0; i < words; i += 4)
        *(quad *)(set + i) |= *(const quad *)(other + i);
}

KERNEL uint32_t key_of(const struct wave *wave, size_t count, struct wfc_mass mass) {
    if (count <= 1)
        return TIES_DECIDED;
    if (wave->problem->heuristic == WFC_ENTROPY)
        return wfc_entropy(mass);
    return wave->problem->heuristic == WFC_MRV ? (uint32_t)count : 0;
}

/* Fills `supports` with the states that a domain allows on each side, and returns its mass. */
KERNEL struct wfc_mass survey(struct wave *wave, uint32_t cell, const uint64_t *domain,
                              uint64_t *restrict supports, size_t words) {
    const struct wfc_mass *masses = wave_masses(wave, cell);
    const uint64_t *allowed = wave->problem->model->allowed;
    struct wfc_mass sum = {0};
    memset(supports, 0, WFC_SIDES * words * sizeof *supports);
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = domain[i]; left; left &= left - 1) {
            size_t state = bits_lowest(left, i);
            unite(supports, allowed + state * WFC_SIDES * words, WFC_SIDES * words);
            sum.weight += masses[state].weight;
            sum.surprise += masses[state].surprise;
        }
    }
    return sum;
}

/* The facts of a domain, which is not empty, at a cell. They last until the next call. */
KERNEL const struct facts *facts_of(struct wave *wave, uint32_t cell, const uint64_t *domain,
                                    size_t words) {
    uint32_t zone = wave->zones.of_cell ? wave->zones.of_cell[cell] : 0;
    uint64_t hash = (uint64_t)zone << 40;
    for (size_t i = 0; i < words; i++)
        hash = ((hash >> 32 | hash << 32) ^ domain[i]) * UINT64_C(0x9e3779b97f4a7c15);
    struct facts *facts =
        (struct facts *)(wave->cache + (hash >> wave->cache_shift) * facts_words(words));
    if (__builtin_expect(facts->zone != zone || !bits_equal(facts->sets, domain, words), 0)) {
        struct wfc_mass mass = survey(wave, cell, domain, facts->sets + words, words);
        memcpy(facts->sets, domain, words * sizeof *domain);
        facts->zone = zone;
        facts->weight = mass.weight;
        facts->key = key_of(wave, bits_count(domain, words), mass);
    }
    return facts;
}

/* Keeps each of a cell's neighbours to the set for its side, and puts those that change on the
 * trail, which ends at `tail`. Returns its new end. Narrow domains go through without a branch,
 * as which neighbours change cannot be predicted. */
KERNEL size_t narrow_neighbours(const struct wave *wave, uint32_t cell, const uint64_t *supports,
                                size_t tail, size_t words) {
    uint64_t *domains = wave->domains, *saved = wave->trail.domains;
    uint32_t *cells = wave->trail.cells, outside = wave->cell_count;
    uint8_t *waiting = wave->waiting;
    const uint32_t *steps = wave->steps[wave->rim[cell]];
#pragma GCC unroll 4
    for (size_t side = 0; side < WFC_SIDES; side++) {
        uint32_t neighbour = cell + steps[side] < outside ? cell + steps[side] : outside;
        uint64_t *domain = domains + neighbour * words, lost = 0;
        for (size_t i = 0; i < words; i++) {
            uint64_t before = domain[i], after = before & supports[side * words + i];
            saved[tail * words + i] = before;
            domain[i] = after;
            lost |= before ^ after;
        }
        uint8_t waited = waiting[neighbour], waits = waited | (lost != 0);
        cells[tail] = neighbour;
        tail += (size_t)(waits - waited);
        waiting[neighbour] = waits;
    }
    return tail;
}

KERNEL struct wfc_mass recount(struct wave *wave, uint32_t cell, size_t words) {
    const struct wfc_overlap *overlap = &wave->problem->model->overlap;
    const struct wfc_mass *masses = wave_masses(wave, cell);
    uint16_t *counts = wave->face_counts + cell * overlap->face_count;
    struct wfc_mass sum = {0};
    memset(counts, 0, overlap->face_count * sizeof *counts);
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = wave->domains[cell * words + i]; left; left &= left - 1) {
            size_t state = bits_lowest(left, i);
            for (size_t side = 0; side < WFC_SIDES; side++)
                counts[overlap->faces[state][side]]++;
            sum.weight += masses[state].weight;
            sum.surprise += masses[state].surprise;
        }
    }
    return sum;
}

/* Takes the states that a cell has lost since `before` out of its counts, fills `supports` with
 * all but the neighbours that needed a face now gone, and returns the cell's mass. */
KERNEL struct wfc_mass count_losses(struct wave *wave, uint32_t cell, const uint64_t *before,
                                    uint64_t *restrict supports, size_t words) {
    const struct wfc_overlap *overlap = &wave->problem->model->overlap;
    const struct wfc_mass *masses = wave_masses(wave, cell);
    uint16_t *counts = wave->face_counts + cell * overlap->face_count, *lost[WFC_SIDES];
    struct wfc_mass sum = wave->cell_masses[cell];
    for (size_t side = 0; side < WFC_SIDES; side++)
        lost[side] = wave->lost_faces + overlap->first_face[side] + side;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = before[i] ^ wave->domains[cell * words + i]; left; left &= left - 1) {
            size_t state = bits_lowest(left, i);
#pragma GCC unroll 4
            for (size_t side = 0; side < WFC_SIDES; side++) {
                uint16_t face = overlap->faces[state][side];
                *lost[side] = face;
                lost[side] += --counts[face] == 0;
            }
            sum.weight -= masses[state].weight;
            sum.surprise -= masses[state].surprise;
        }
    }
#pragma GCC unroll 4
    for (size_t side = 0; side < WFC_SIDES; side++) {
        const uint16_t *first = wave->lost_faces + overlap->first_face[side] + side;
        for (size_t i = 0; i < words; i += 4) {
            quad gone = {0};
            for (const uint16_t *face = first; face < lost[side]; face++)
                gone |= *(const quad *)(overlap->fits + *face * words + i);
            *(quad *)(supports + side * words + i) = ~gone;
        }
    }
    return sum;
}

KERNEL void describe(struct wave *wave, uint32_t cell, size_t words, bool counting) {
    const uint64_t *domain = wave->domains + cell * words;
    uint32_t key;
    if (counting) {
        wave->cell_masses[cell] = recount(wave, cell, words);
        key = key_of(wave, bits_count(domain, words), wave->cell_masses[cell]);
    } else {
        key = facts_of(wave, cell, domain, words)->key;
    }
    ties_set(&wave->ties, cell, key | (cell & wave->position_mask));
}

KERNEL bool propagate(struct wave *wave, size_t words, bool counting) {
    struct trail *trail = &wave->trail;
    size_t head = trail->head, tail = trail->tail;
    for (; head < tail; head++) {
        if (__builtin_expect(tail + WFC_SIDES >= trail->capacity, 0)) {
            trail->head = head, trail->tail = tail;
            wave_grow_trail(wave);
            head = trail->head, tail = trail->tail;
        }
        uint32_t cell = trail->cells[head], key;
        const uint64_t *domain = wave->domains + cell * words, *supports = wave->supports;
        if (bits_empty(domain, words))
            break;
        if (counting) {
            size_t count = bits_count(domain, words);
            const uint64_t *before = trail->domains + head * words;
            wave->cell_masses[cell] = count <= FEW_STATES
                                          ? survey(wave, cell, domain, wave->supports, words)
                                          : count_losses(wave, cell, before, wave->supports, words);
            key = key_of(wave, count, wave->cell_masses[cell]);
        } else {
            const struct facts *facts = facts_of(wave, cell, domain, words);
            key = facts->key;
            supports = facts->sets + words;
        }
        ties_set(&wave->ties, cell, key | (cell & wave->position_mask));
        wave->waiting[cell] = 0;
        tail = narrow_neighbours(wave, cell, supports, tail, words);
    }
    trail->head = head, trail->tail = tail;
    return head == tail;
}
