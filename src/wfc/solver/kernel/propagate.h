/* Propagation to arc consistency. */
#pragma once

#include "wfc/solver/kernel/counts.h"
#include "wfc/solver/kernel/eight_keys.h"
#include "wfc/solver/kernel/losses.h"
#include "wfc/solver/kernel/revise.h"

#if KERNEL_AVX512
#include "wfc/solver/kernel/faces.h"
#endif

/* Goes through the trail until it ends or is full, or comes to a domain that is empty, or a narrow
 * one that the cache lacks. The loop then needs no call, and keeps what it uses in registers. */
KERNEL void revise_waiting(struct wave *wave, struct instance is, bool zoned) {
    struct trail *trail = &wave->trail;
    const struct wave_arrays arrays = {wave->domains, trail->domains, trail->cells, wave->waiting,
                                       wave->cell_count};
    const struct byte_tables tables = wave->tables;
    const struct domain_cache cache = wave->cache;
    const uint8_t *rim = wave->rim;
    uint32_t position_mask = wave->position_mask, *keys = wave->ties.keys;
    size_t head = trail->head, tail = trail->tail, words = is.words, sides = is.sides;
    for (size_t full = trail->capacity - WFC_MAX_DIRECTIONS; head < tail && tail < full; head++) {
        uint32_t cell = arrays.cells[head];
        const uint64_t *domain = arrays.domains + cell * words, *supports = wave->supports;
        if (bits_empty(domain, words))
            break;
        quad found[LOSS_WORDS];
        if (is.method == WAVE_BY_CACHE && is.shape > WAVE_TWO_WORDS) {
            prefetch_slot(wave, arrays.cells[head + 2 < tail ? head + 2 : head], is);
            struct domain_info *info = look_up_domain(wave, cell, is);
            keys[cell] = info->key;
            supports = domain_info_supports(info, words, sides);
        } else if (is.method == WAVE_BY_CACHE) {
            uint32_t zone = zoned ? wave_zone(wave, cell) : 0;
            struct domain_info *info = slot_of(cache, zone, domain, words, sides);
            if ((zoned && info->zone != zone) || !bits_equal(info->sets, domain, words))
                break;
            keys[cell] = info->key;
            supports = domain_info_supports(info, words, sides);
        } else if (is.method == WAVE_BY_COUNTS) {
            keys[cell] = count_down(wave, cell, arrays.saved + head * words, wave->supports, words);
        } else if (is.method == WAVE_BY_LOSSES) {
            follow_losses(wave, cell, arrays.saved + head * words, found);
            supports = (const uint64_t *)found;
        } else if (is.method == WAVE_BY_BYTES) {
            supports_at_once(tables, domain, found, words);
            supports = (const uint64_t *)found;
        } else {
#if KERNEL_AVX512
            supports_by_faces(wave, domain, wave->supports, words);
#endif
        }
        const uint32_t *offsets = wave->offsets[rim[cell & position_mask]];
        tail = is.shape <= WAVE_TWO_WORDS
                   ? revise_narrow(arrays, cell, offsets, supports, tail, words, sides)
                   : revise_wide(arrays, cell, offsets, (const quad *)supports, tail, words, sides);
    }
    trail->head = head, trail->tail = tail;
}

KERNEL void revise_all(struct wave *wave, struct instance is) {
    struct trail *trail = &wave->trail;
    for (;;) {
        if (is.shape <= WAVE_TWO_WORDS && is.sides == WFC_SIDES && !wave->zones.of_cell)
            revise_waiting(wave, is, false);
        else
            revise_waiting(wave, is, true);
        if (trail->head == trail->tail)
            return;
        uint32_t cell = trail->cells[trail->head];
        if (bits_empty(wave->domains + cell * is.words, is.words)) {
            wave->emptied = cell;
            wave_undo_step(wave, &wave->maps[cell >> wave->map_shift]);
        } else if (trail->tail >= trail->capacity - WFC_MAX_DIRECTIONS) {
            trail_grow(trail, is.words);
        } else if (is.method == WAVE_BY_CACHE && is.shape <= WAVE_TWO_WORDS) {
            look_up_domain(wave, cell, is);
        }
    }
}

/* Which domains the cache lacks cannot be predicted, so they are set aside without a branch. */
KERNEL void look_up_keys(struct wave *wave, const uint32_t *cells, size_t count,
                         struct instance is) {
    const struct domain_cache cache = wave->cache;
    const uint64_t *domains = wave->domains;
    uint32_t missed[KEYS_AT_ONCE], *keys = wave->ties.keys;
    size_t misses = 0, sides = cached_sides(is.method, is.sides);
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = missed[misses] = cells[i], zone = wave_zone(wave, cell);
        const uint64_t *domain = domains + cell * is.words;
        const struct domain_info *info = slot_of(cache, zone, domain, is.words, sides);
        keys[cell] = info->key;
        misses += (info->zone != zone) | !bits_equal(info->sets, domain, is.words);
    }
    for (size_t i = 0; i < misses; i++)
        keys[missed[i]] = look_up_domain(wave, missed[i], is)->key;
}

/* Takes the masses that cells keep as they stand. */
KERNEL void find_keys(struct wave *wave, const uint32_t *cells, size_t count, struct instance is) {
    bool by_eights =
        (is.method == WAVE_BY_LOSSES || (KERNEL_AVX512 && is.method >= WAVE_BY_BYTES)) &&
        wave->problem->heuristic == WFC_ENTROPY && !wave->zones.of_cell;
    for (size_t some; count > 0; cells += some, count -= some) {
        some = count < KEYS_AT_ONCE ? count : KEYS_AT_ONCE;
        if (by_eights)
            work_out_keys(wave, cells, some, is.words);
        else if (!keeps_masses(is.method))
            look_up_keys(wave, cells, some, is);
        else
            for (const uint32_t *cell = cells; cell < cells + some; cell++)
                wave->ties.keys[*cell] = key_of(
                    wave, bits_count(wave_domain(wave, *cell), is.words), wave->masses[*cell]);
    }
}

/* Works out anew what cells keep beside their domains. */
KERNEL void weigh_cells(struct wave *wave, const uint32_t *cells, size_t count) {
    for (const uint32_t *cell = cells; wave->masses && cell < cells + count; cell++) {
        wave->masses[*cell] =
            wfc_mass_of(wave_masses(wave, *cell), wave_domain(wave, *cell), wave->words);
        if (wave->counters.faces)
            recount(wave, *cell, wave->words);
    }
}
