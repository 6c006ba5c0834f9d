/* An observation: drawing a cell, and then its state. */
#pragma once

#include "wfc/solver/kernel/domains.h"
#include "wfc/solver/kernel/least_key.h"
#include "wfc/solver/wave/odds.h"
#include "wfc/solver/wave/preferences.h"

#if KERNEL_FAST
#include "wfc/solver/kernel/shortlist.h"
#endif

KERNEL size_t totals_below(const struct odds *odds, int16_t bound) {
#if KERNEL_FAST
    __m256i totals = _mm256_loadu_si256((const __m256i *)odds->totals);
    int below = _mm256_movemask_epi8(_mm256_cmpgt_epi16(_mm256_set1_epi16(bound), totals));
    return (size_t)__builtin_popcount((unsigned)below) / 2;
#else
    uint16_t count = 0;
    for (size_t i = 0; i < ODDS_ITEMS; i++)
        count = (uint16_t)(count + (odds->totals[i] < bound));
    return count;
#endif
}

KERNEL const struct odds *odds_of(struct wave *wave, uint32_t cell, size_t words, bool plain) {
    const uint64_t *domain = wave->domains + cell * words;
    uint64_t zone = plain ? 0 : wave_zone(wave, cell), rows = 0;
    for (size_t i = 0;
         !plain && wave->affinity.row_of_state && i < (size_t)wave->problem->neighbourhood; i++) {
        size_t row = wave_affinity_row(wave, cell, i, words);
        rows = rows << 8 * (row != 0) | row;
    }
    struct odds *odds =
        &wave->odds[hash_of(zone + rows * HASH_FACTOR, domain, words) >> (64 - ODDS_SLOT_BITS)];
    if (__builtin_expect((!plain && (odds->zone != zone || odds->rows != rows)) ||
                             !bits_equal(odds->domain, domain, words),
                         0)) {
        odds_fill(wave, cell, odds);
        memcpy(odds->domain, domain, words * sizeof *domain);
        odds->zone = zone;
        odds->rows = rows;
    }
    return odds;
}

/* A total is within half a unit of the truth, so a draw that is clear of it by one is settled. */
KERNEL uint32_t draw_state(struct wave *wave, uint32_t cell, uint64_t word, size_t words,
                           enum wave_shape shape, bool plain) {
    if (!plain && wave->problem->choice != WFC_WEIGHTED)
        return (uint32_t)preferences_draw_state(wave, cell, word);
    if (shape <= WAVE_TWO_WORDS) {
        int16_t drawn = (int16_t)(word >> (64 - ODDS_BITS));
        const struct odds *odds = odds_of(wave, cell, words, plain);
        size_t item = totals_below(odds, drawn);
        if (__builtin_expect(odds->totals[item] > drawn + 1 && item + 1 < ODDS_ITEMS, 1))
            return odds->states[item];
    }
    return (uint32_t)draw_state_exactly(wave, cell, word);
}

/* Whether a map in which so many cells tie stops running, which is then its status. */
KERNEL bool stops(struct wave_map *map, uint32_t tied) {
    if (__builtin_expect(tied > 0 && map->observations != map->pause_at, 1))
        return false;
    map->status = tied == 0 ? MAP_FINISHED : MAP_PAUSED;
    return true;
}

/* Draws which of its tied cells a map takes, and the word that will decide the state. */
KERNEL uint32_t draw_rank(struct wave_map *map, uint32_t tied, uint64_t *for_state) {
    const uint64_t *drawn = rng_buffer_pair(&map->rng);
    *for_state = drawn[1];
    return (uint32_t)rng_scale(drawn[0], tied);
}

/* Draws the next cell of each map, and a word for its state. False, with nothing drawn, if one
 * stops running instead. */
KERNEL bool draw_from_trees(struct wave *wave, struct wave_map *const *maps, size_t count,
                            uint64_t *for_states) {
    const struct ties *ties = &wave->ties;
    struct ties_search searches[WFC_MAX_BATCH];
    bool stopped = false;
    for (size_t i = 0; i < count; i++) {
        searches[i].rank = ties_begin(ties, maps[i]->first, &searches[i]);
        stopped |= stops(maps[i], searches[i].rank);
    }
    if (stopped)
        return false;
    uint32_t mask = wave->problem->heuristic == WFC_SCANLINE ? 0 : UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        searches[i].rank = draw_rank(maps[i], searches[i].rank, &for_states[i]) & mask;
    for (size_t depth = ties->top; depth-- > 0;)
        for (size_t i = 0; i < count; i++)
            ties_descend(ties, depth, &searches[i]);
    for (size_t i = 0; i < count; i++)
        maps[i]->choice.cell = ties_arrive(ties, &searches[i]);
    return true;
}

#if KERNEL_FAST
/* The same. A map whose shortlist cannot tell goes to its tree, and from then on lists whatever
 * falls below the least key that it finds there. */
KERNEL_TARGET __attribute__((noinline)) static bool
draw_from_shortlists(struct wave *wave, struct wave_map *const *maps, size_t count,
                     uint64_t *for_states) {
    struct ties *ties = &wave->ties;
    struct ties_search searches[WFC_MAX_BATCH];
    uint32_t places[WFC_MAX_BATCH];
    bool stopped = false;
    for (size_t i = 0; i < count; i++) {
        struct shortlist *list = wave_shortlist(wave, maps[i]);
        places[i] = shortlist_ties(wave, list);
        searches[i].rank = (uint32_t)__builtin_popcount(places[i]);
        if (places[i] == 0) {
            catch_up(ties, list);
            searches[i].rank = ties_begin(ties, maps[i]->first, &searches[i]);
            wave_clear_shortlist(wave, maps[i], searches[i].key);
            ties->credit -= SHORTLIST_MISS;
        }
        stopped |= stops(maps[i], searches[i].rank);
    }
    for (size_t i = 0; !stopped && i < count; i++) {
        uint32_t rank = draw_rank(maps[i], searches[i].rank, &for_states[i]);
        if (places[i] != 0) {
            maps[i]->choice.cell = wave_shortlist(wave, maps[i])->cells[nth_bit(places[i], rank)];
            continue;
        }
        searches[i].rank = rank;
        for (size_t depth = ties->top; depth-- > 0;)
            ties_descend(ties, depth, &searches[i]);
        maps[i]->choice.cell = ties_arrive(ties, &searches[i]);
    }
    ties->credit += (int64_t)count;
    if (ties->credit < 0)
        give_up_shortlists(wave);
    return !stopped;
}
#endif

KERNEL bool draw_cells(struct wave *wave, struct wave_map *const *maps, size_t count,
                       uint64_t *for_states) {
#if KERNEL_FAST
    if (wave->ties.shortlists)
        return draw_from_shortlists(wave, maps, count, for_states);
#endif
    return draw_from_trees(wave, maps, count, for_states);
}

/* Observations tend to follow one another along the edge of what is decided. The rows that the next
 * will reach are far away in a large grid's memory, so this asks for them early. */
KERNEL void prefetch_rows_ahead(const struct wave *wave, uint32_t cell, size_t words) {
    uint32_t width = wave->problem->width;
    if (cell < 3 * width + 2 || cell + 3 * width + 2 >= wave->cell_count)
        return;
    const uint32_t steps[] = {width, -width};
    for (size_t i = 0; i < 2; i++) {
        uint32_t near = cell + 2 * steps[i], far = near + steps[i];
        __builtin_prefetch(wave->domains + (far - 2) * words);
        __builtin_prefetch(wave->domains + (far + 2) * words);
        __builtin_prefetch(wave->rim + (near & wave->position_mask));
        __builtin_prefetch(wave->ties.keys + near);
    }
    if (wave->ties.shortlists)
        return;
    /* A cell from the tree may lie anywhere, and whole leaves will be read round it. */
    for (uint32_t row = cell - 2 * width; row <= cell + 2 * width; row += width)
        __builtin_prefetch(wave->domains + row * words);
    for (size_t i = 0; i < 2; i++)
        for (uint32_t key = 0; key < TIES_LEAF; key += 16)
            __builtin_prefetch(wave->ties.keys + ((cell + 2 * steps[i]) & -(uint32_t)TIES_LEAF) +
                               key);
}

/* Leaves each map's drawn cell one state. `plain` says that the odds depend on the domain alone. */
KERNEL void decide_cells(struct wave *wave, struct wave_map *const *maps, size_t count,
                         const uint64_t *for_states, size_t words, enum wave_shape shape,
                         bool plain) {
    struct trail *trail = &wave->trail;
    for (size_t i = 0; i < count; i++) {
        struct wave_map *map = maps[i];
        uint32_t cell = map->choice.cell,
                 state = draw_state(wave, cell, for_states[i], words, shape, plain);
        uint64_t *domain = wave->domains + cell * words;
        assert(bits_count(domain, words) > 1 && bits_has(domain, state));
        for (size_t j = 0; j < words; j++) {
            trail->domains[i * words + j] = domain[j];
            domain[j] = (uint64_t)(words == 1 || j == state / 64) << (state % 64);
        }
        trail->cells[i] = cell;
        map->choice.state = state;
        map->observations++;
    }
    trail->tail = count;
}

KERNEL bool observe(struct wave *wave, struct wave_map *const *maps, size_t count, size_t words,
                    enum wave_shape shape) {
    assert(wave->trail.tail == 0);
    uint64_t for_states[WFC_MAX_BATCH];
    if (!draw_cells(wave, maps, count, for_states))
        return false;
    for (size_t i = 0; wave->preferences.reopened && i < count; i++)
        if (maps[i]->reopened_count > 0)
            preferences_take_reopened(wave, maps[i]);
    for (size_t i = 0; wave->area > CACHED_CELLS && i < count; i++)
        prefetch_rows_ahead(wave, maps[i]->choice.cell, words);
    if (shape <= WAVE_TWO_WORDS && wave->problem->choice == WFC_WEIGHTED && !wave->zones.of_cell &&
        !wave->affinity.row_of_state)
        decide_cells(wave, maps, count, for_states, words, shape, true);
    else
        decide_cells(wave, maps, count, for_states, words, shape, false);
    return true;
}
