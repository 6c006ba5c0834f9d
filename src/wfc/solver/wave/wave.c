#include "wfc/solver/wave/wave.h"

#include "base/avx512.h"
#include "base/mem.h"
#include "wfc/model/curves.h"
#include "wfc/solver/constraint.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_BYTES = 8 << 20,
    CACHE_FIRST_BITS = 10,
    CACHE_MOST_BITS = 16,
    HUGE_CELLS = 512 * 512,
    ZONE_BYTES = 8 << 20,
    BATCH_BYTES = 160 << 20, /* what all maps together may take */
    KEPT_HISTORY = 1 << 20,  /* entries; a longer one is freed before the map is measured */
};

enum wave_shape wave_shape_of(const struct wfc_model *model) {
    return model->words <= LOSS_WORDS ? (enum wave_shape)bits_lowest(model->words, 0) : WAVE_WIDE;
}

static size_t bytes_per_cell(const struct wfc_model *model) {
    size_t size = model->words * sizeof(uint64_t) + 2 * sizeof(uint32_t) + 2;
    if (model->words >= LOSS_WORDS && model->overlap.face_count > 0)
        size += sizeof(struct wfc_mass);
    if (model->words > LOSS_WORDS)
        size += model->overlap.face_count * sizeof(uint16_t);
    return size;
}

size_t wfc_best_batch(const struct wfc_problem *problem) {
    if (problem->constraint_count > 0)
        return 1;
    if (problem->model->words > NARROW_WORDS)
        return 1;
    size_t maps = BATCH_BYTES / (wfc_cell_count(problem) * bytes_per_cell(problem->model));
    size_t most = wfc_cell_count(problem) > CACHED_CELLS ? WFC_MAX_BATCH / 2 : WFC_MAX_BATCH;
    /* More of these would only fill the caches: a step of a sample changes so many cells. */
    if (problem->model->overlap.size || wfc_cell_count(problem) > HUGE_CELLS)
        most = 2;
    return maps < 1 ? 1 : maps < most ? maps : most;
}

static size_t preferences_bytes_per_cell(const struct wfc_problem *problem) {
    return wfc_follows_curve(problem) * sizeof(uint32_t) +
           (problem->policy == WFC_REPAIR) * (2 * sizeof(uint32_t) + 1) +
           (problem->choice == WFC_RAREST) * sizeof(uint16_t);
}

double wfc_solver_size(const struct wfc_problem *problem) {
    size_t size = 2 * bytes_per_cell(problem->model);
    size += preferences_bytes_per_cell(problem);
    for (size_t i = 0; i < problem->constraint_count; i++)
        size +=
            problem->constraints[i].ops->bytes_per_cell * (wfc_is_square(problem->model) ? 1 : 2);
    return (double)wfc_cell_count(problem) * (double)size;
}

void *wave_own(struct wave *wave, void *memory) {
    assert(wave->owned_count < COUNT_OF(wave->owned));
    return wave->owned[wave->owned_count++] = memory;
}

static void *array(struct wave *wave, size_t count, size_t size) {
    return wave_own(wave, mem_alloc(count, size));
}

static void *aligned_array(struct wave *wave, size_t count, size_t size) {
    return wave_own(wave, mem_alloc_aligned(count, size));
}

void wave_fill_zone(struct wave *wave, uint32_t position) {
    struct zones *zones = &wave->zones;
    const struct wfc_problem *problem = wave->problem;
    uint32_t zone = wave_zone(wave, position), slot = zone & zones->slot_mask;
    wfc_cell_weights(problem, position, zones->weights);
    wfc_quantise(problem->model, zones->weights, zones->masses + slot * wave->state_count);
    zones->held[slot] = zone + 1;
}

/* A cell joins the zone of the cell before it along an axis if their weights are equal. That finds
 * the rows, the columns or the flat parts of a mask. A weightless pin has a zone to itself.
 * Returns the number of zones. */
static uint32_t find_zones(struct wave *wave) {
    const struct wfc_problem *problem = wave->problem;
    uint32_t *of_cell = wave->zones.of_cell, width = problem->width, height = problem->height,
             count = 0;
    bool masked = wfc_has_profile(problem, WFC_BY_MASK), by[WFC_AXES];
    for (size_t axis = 0; axis < WFC_AXES; axis++)
        by[axis] = wfc_profiles_vary(problem, axis, false);
    for (uint32_t row = 0, cell = 0; cell < wave->area; row++) {
        for (uint32_t x = 0, y = row % height, z = row / height; x < width; x++, cell++) {
            struct wfc_xyz at = {x, y, z};
            if (x > 0 && !by[0] &&
                (!masked || wfc_same_masks(problem, at, (struct wfc_xyz){x - 1, y, z})))
                of_cell[cell] = of_cell[cell - 1];
            else if (y > 0 && !by[1] &&
                     (!masked || wfc_same_masks(problem, at, (struct wfc_xyz){x, y - 1, z})))
                of_cell[cell] = of_cell[cell - width];
            else if (z > 0 && !by[2] &&
                     (!masked || wfc_same_masks(problem, at, (struct wfc_xyz){x, y, z - 1})))
                of_cell[cell] = of_cell[cell - width * height];
            else
                of_cell[cell] = count++;
        }
    }
    for (size_t i = 0; i < problem->restriction_count; i++)
        if (problem->restrictions[i].weightless)
            of_cell[wfc_restriction_cell(problem, &problem->restrictions[i])] = count++;
    return count;
}

bool wave_weights_vary(const struct wfc_problem *problem) {
    for (size_t i = 0; i < problem->restriction_count; i++)
        if (problem->restrictions[i].weightless)
            return true;
    return problem->profile_count > 0;
}

static void init_zones(struct wave *wave) {
    struct zones *zones = &wave->zones;
    size_t slots = 1, slot_size = wave->state_count * sizeof *zones->masses;
    if (wave_weights_vary(wave->problem)) {
        zones->of_cell = array(wave, wave->area, sizeof *zones->of_cell);
        for (size_t count = find_zones(wave); slots < count && 2 * slots * slot_size <= ZONE_BYTES;)
            slots *= 2;
    }
    zones->slot_mask = (uint32_t)slots - 1;
    zones->held = array(wave, slots, sizeof *zones->held);
    zones->masses = array(wave, slots, slot_size);
    zones->weights = array(wave, wave->problem->model->tile_count, sizeof *zones->weights);
    wave_fill_zone(wave, 0);
}

/* Fills `factors`, by state, with what a neighbouring tile does to the weights. */
static void factors_beside(const struct wfc_problem *problem, size_t neighbour, double *factors) {
    const struct wfc_model *model = problem->model;
    for (size_t state = 0; state < model->state_count; state++)
        factors[state] = 1;
    for (size_t i = 0; i < problem->affinity_count; i++) {
        const struct wfc_affinity *affinity = &problem->affinities[i];
        if (!wfc_group_has(affinity->neighbours, neighbour))
            continue;
        for (size_t j = 0; j < affinity->tiles->count; j++) {
            const struct wfc_tile *tile = &model->tiles[affinity->tiles->tiles[j]];
            for (size_t k = tile->first_state; k < tile->first_state + tile->state_count; k++)
                factors[k] = wfc_scaled(factors[k], affinity->factor);
        }
    }
}

static void init_affinity(struct wave *wave) {
    const struct wfc_model *model = wave->problem->model;
    struct affinity_table *affinity = &wave->affinity;
    size_t states = wave->state_count, row_size = states * sizeof(double), capacity = 0, count = 1;
    affinity->row_of_state = array(wave, 64 * wave->words, sizeof *affinity->row_of_state);
    affinity->factors = mem_reserve(NULL, &capacity, 1, row_size);
    factors_beside(wave->problem, model->tile_count, affinity->factors);
    for (size_t tile = 0; tile < model->tile_count; tile++) {
        affinity->factors = mem_reserve(affinity->factors, &capacity, count + 1, row_size);
        double *factors = affinity->factors + count * states;
        factors_beside(wave->problem, tile, factors);
        size_t row = 0;
        while (memcmp(affinity->factors + row * states, factors, row_size) != 0)
            row++;
        if (row == count)
            count++;
        for (size_t i = 0; i < model->tiles[tile].state_count; i++)
            affinity->row_of_state[model->tiles[tile].first_state + i] = (uint16_t)row;
    }
    wave_own(wave, affinity->factors);
}

static size_t cache_bytes(const struct wave *wave, unsigned bits) {
    size_t sides = cached_sides(wave->kernel->method, wave->sides);
    return domain_info_words(wave->words, sides) * sizeof(uint64_t) << bits;
}

static void clear_cache(struct wave *wave, unsigned bits) {
    memset(wave->cache.entries, 0, cache_bytes(wave, bits));
    wave->cache.shift = 64 - bits;
    wave->cache.misses = 0;
}

static void init_cache(struct wave *wave) {
    unsigned bits = CACHE_MOST_BITS;
    while (cache_bytes(wave, bits) > CACHE_BYTES)
        bits--;
    wave->cache.entries = wave_own(wave, aligned_alloc(128, cache_bytes(wave, bits)));
    if (!wave->cache.entries)
        mem_exhausted();
    wave->cache.least_shift = 64 - bits;
    clear_cache(wave, bits < CACHE_FIRST_BITS ? bits : CACHE_FIRST_BITS);
}

void wave_grow_cache(struct wave *wave) {
    const struct domain_cache *cache = &wave->cache;
    unsigned shift = cache->shift;
    while (shift > cache->least_shift && cache->misses >> (64 - shift) > 0)
        shift--;
    if (shift != cache->shift)
        clear_cache(wave, 64 - shift);
}

/* Each value of a byte is a smaller one with one more state. */
static void init_byte_tables(struct wave *wave) {
    struct byte_tables *tables = &wave->tables;
    size_t words = 4 * support_quads(wave->words, wave->sides);
    tables->count = (wave->state_count + 7) / 8;
    tables->supports = aligned_array(wave, tables->count * 256 * words, sizeof *tables->supports);
    tables->masses = aligned_array(wave, tables->count * 256, sizeof *tables->masses);
    for (size_t state = 0; state < wave->state_count; state++) {
        const uint64_t *allowed = wfc_allowed(wave->problem->model, state, WFC_NORTH);
        struct wfc_mass mass = wave->zones.masses[state];
        size_t first = state / 8 * 256, bit = (size_t)1 << state % 8;
        for (size_t from = first, to = first + bit; from < first + bit; from++, to++) {
            for (size_t i = 0; i < wave->sides * wave->words; i++)
                tables->supports[to * words + i] = tables->supports[from * words + i] | allowed[i];
            tables->masses[to] = (struct wfc_mass){tables->masses[from].weight + mass.weight,
                                                   tables->masses[from].surprise + mass.surprise};
        }
    }
}

static void init_nibbles(struct wave *wave) {
    wave->nibbles = aligned_array(wave, (wave->state_count + 3) / 4, sizeof *wave->nibbles);
    for (size_t state = 0; state < wave->state_count; state++) {
        struct nibble_masses *nibble = &wave->nibbles[state / 4];
        for (size_t bit = (size_t)1 << state % 4, set = bit; set < 16; set = (set + 1) | bit) {
            nibble->weights[set] += wave->zones.masses[state].weight;
            nibble->surprises[set] += wave->zones.masses[state].surprise;
        }
    }
}

/* The patterns that have a face are those that fit the one facing it. */
static void init_pattern_faces(struct wave *wave) {
    const struct wfc_overlap *overlap = &wave->problem->model->overlap;
    struct pattern_faces *faces = aligned_array(wave, wave->state_count, sizeof *faces);
    for (size_t state = 0; state < wave->state_count; state++) {
        for (enum wfc_side side = 0; side < WFC_SIDES; side++) {
            size_t face = overlap->faces[state][side];
            faces[state].fitting[side] = (uint16_t)((1 + face) * LOSS_WORDS);
            faces[state].alike[side] = (uint16_t)((1 + facing(overlap, face, side)) * LOSS_WORDS);
        }
    }
    wave->pattern_faces = faces;
}

static void init_counters(struct wave *wave) {
    size_t faces = wave->problem->model->overlap.face_count;
    wave->counters = (struct face_counters){
        .faces = array(wave, wave->cell_count * faces, sizeof *wave->counters.faces),
        .lost_states = array(wave, wave->state_count + LOSSES_AT_ONCE, sizeof(uint16_t)),
        .lost_fits = array(wave, wave->state_count, sizeof *wave->counters.lost_fits),
    };
}

static uint32_t *decided_keys(struct wave *wave, size_t count) {
    size_t size = (count + TIES_LEAF - 1) / TIES_LEAF * TIES_LEAF * sizeof(uint32_t);
    uint32_t *keys = aligned_alloc(TIES_LEAF * sizeof(uint32_t), size);
    if (!keys)
        mem_exhausted();
    mem_prefer_huge_pages(keys, size);
    return wave_own(wave, memset(keys, 0xff, size));
}

/* Makes trees in which every cell is decided. */
static void init_ties(struct wave *wave) {
    struct ties *ties = &wave->ties;
    size_t cells = wave->cell_count;
    ties->keys = decided_keys(wave, cells + TIES_LEAF);
    ties->masks = aligned_array(wave, cells / TIES_LEAF + 1, sizeof *ties->masks);
    while (ties_shift(ties->top + 1) < wave->map_shift)
        ties->top++;
    assert(ties->top < TIES_MAX_LEVELS);
    for (size_t i = 0; i <= ties->top; i++) {
        size_t nodes = (cells >> ties_shift(i)) + TIES_FAN + 1;
        ties->levels[i].least = decided_keys(wave, nodes);
        ties->levels[i].count = aligned_array(wave, nodes, sizeof(uint32_t));
        ties->levels[i].size = ((cells - 1) >> ties_shift(i)) + 1;
        ties->levels[i].is_stale = aligned_array(wave, nodes + 64, 1);
        ties->levels[i].stale = aligned_array(wave, nodes, sizeof(uint32_t));
    }
    ties->own_nodes = (size_t)1 << (wave->map_shift - ties_shift(ties->top));
    for (size_t i = ties->own_nodes; i < TIES_FAN; i++)
        ties->other_maps[i] = UINT32_MAX;
}

void wave_add_shortlists(struct wave *wave) {
    enum wfc_heuristic heuristic = wave->problem->heuristic;
    if (!wave->kernel->keeps_shortlists || (heuristic != WFC_ENTROPY && heuristic != WFC_MRV))
        return;
    wave->ties.shortlists = aligned_array(wave, wave->map_count, sizeof(struct shortlist));
    wave->ties.credit = (int64_t)wave->map_count * SHORTLIST_CREDIT;
}

void wave_init(struct wave *wave, const struct wfc_problem *problem,
               const struct wave_kernel *kernel, size_t maps) {
    assert(maps >= 1 && maps <= WFC_MAX_BATCH && wfc_cell_count(problem) <= WFC_MAX_CELLS);
    const struct wfc_model *model = problem->model;
    size_t area = wfc_cell_count(problem);
    unsigned shift = TIES_LEAF_BITS;
    while ((size_t)1 << shift < area)
        shift++;
    size_t cells = ((maps - 1) << shift) + area;
    *wave = (struct wave){
        .problem = problem,
        .kernel = kernel,
        .words = model->words,
        .state_count = model->state_count,
        .sides = wfc_sides(model),
        .area = (uint32_t)area,
        .position_mask = (UINT32_C(1) << shift) - 1,
        .cell_count = (uint32_t)cells,
        .map_shift = shift,
        .map_count = maps,
    };
    /* Narrow kernels step outside unchecked. Those pages are seldom touched, so take no memory. */
    bool narrow = model->words <= NARROW_WORDS;
    wave->domains = narrow ? array(wave, 2 * cells * model->words, sizeof *wave->domains)
                           : aligned_array(wave, (cells + 1) * model->words, sizeof *wave->domains);
    wave->waiting = array(wave, cells + 1, sizeof *wave->waiting);
    wave->rim = array(wave, area, sizeof *wave->rim);
    wave->odds = narrow ? aligned_array(wave, 1 << ODDS_SLOT_BITS, sizeof *wave->odds) : NULL;
    wave->supports =
        aligned_array(wave, 4 * support_quads(wave->words, wave->sides), sizeof *wave->supports);
    wave->sums = aligned_array(wave, model->state_count, sizeof *wave->sums);
    bool avx512 = cpu_avx512_path();
    uint16_t *states = array(wave, maps * area, sizeof *states);
    for (size_t i = 0; i < maps; i++)
        wave->maps[i] = (struct wave_map){
            .rng.avx512 = avx512, .first = (uint32_t)(i << shift), .states = states + i * area};
    wfc_grid_offsets(wfc_grid_of(problem), wave->cell_count, wave->rim, wave->offsets);
    mem_prefer_huge_pages(wave->domains, cells * model->words * sizeof *wave->domains);
    init_ties(wave);
    trail_grow(&wave->trail, wave->words);
    init_zones(wave);
    if (problem->affinity_count > 0)
        init_affinity(wave);
    if (model->words <= TABLED_WORDS)
        init_byte_tables(wave);
    init_cache(wave);
    if (kernel->method >= WAVE_BY_BYTES)
        init_nibbles(wave);
    if (keeps_masses(kernel->method))
        wave->masses = aligned_array(wave, cells, sizeof *wave->masses);
    if (kernel->method == WAVE_BY_LOSSES)
        init_pattern_faces(wave);
    if (kernel->method == WAVE_BY_COUNTS)
        init_counters(wave);
    if (kernel->method == WAVE_BY_FACES)
        wave_own(wave, face_tables_init(&wave->faces, model));
}

void wave_free(struct wave *wave) {
    for (size_t i = 0; i < wave->owned_count; i++)
        free(wave->owned[i]);
    for (size_t i = 0; i < wave->map_count; i++)
        trail_free(&wave->maps[i].history);
    trail_free(&wave->trail);
    free(wave->round);
}

size_t wave_list_running(struct wave *wave, struct wave_map **maps) {
    size_t count = 0;
    for (size_t i = 0; i < wave->map_count; i++)
        if (wave->maps[i].status == MAP_RUNNING)
            maps[count++] = &wave->maps[i];
    return count;
}

uint32_t wave_count_decided(const struct wave *wave, const struct wave_map *map) {
    const uint32_t *keys = wave->ties.keys + map->first;
    uint32_t decided = 0;
    for (size_t position = 0; position < wave->area; position++)
        decided += keys[position] == TIES_DECIDED;
    return decided;
}

void wave_read_states(const struct wave *wave, struct wave_map *map) {
    assert(wave_count_decided(wave, map) == wave->area);
    const uint64_t *domains = wave_domain(wave, map->first);
    size_t area = wave->area, words = wave->words;
    for (size_t position = 0; words == 1 && position < area; position++)
        map->states[position] = (uint16_t)bits_lowest(domains[position], 0);
    for (size_t position = 0; words > 1 && position < area; position++)
        map->states[position] = (uint16_t)bits_only(domains + position * words, words);
}

void wave_end_map(struct wave_map *map) {
    map->status = MAP_ENDED;
    if (map->history.capacity > KEPT_HISTORY)
        trail_free(&map->history);
}
