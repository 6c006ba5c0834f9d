#include "wfc/wave.h"

#include "base/cpu.h"
#include "base/mem.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_BYTES = 2 << 20,
    CACHE_MOST_BITS = 14,
    ZONE_BYTES = 8 << 20,
    OUTSIDE = 1 << 30, /* a step that leaves any grid */
};

static enum kernel_shape shape_of(const struct wfc_model *model) {
    if (model->words <= 2)
        return model->words == 1 ? KERNEL_ONE_WORD : KERNEL_TWO_WORDS;
    return model->overlap.size ? KERNEL_COUNTING : KERNEL_WIDE;
}

static const struct kernel *kernel_for(const struct wfc_model *model) {
#if CPU_HAS_FAST_PATH
    if (cpu_fast_path())
        return &wfc_fast_kernels[shape_of(model)];
#endif
    return &wfc_portable_kernels[shape_of(model)];
}

size_t wave_cell_size(const struct wfc_model *model) {
    size_t size = model->words * sizeof(uint64_t) + 2 * sizeof(uint32_t) + 2;
    if (shape_of(model) == KERNEL_COUNTING)
        size += model->overlap.face_count * sizeof(uint16_t) + sizeof(struct wfc_mass);
    return size;
}

static void lay_out_grid(struct wave *wave) {
    const struct wfc_problem *problem = wave->problem;
    int width = (int)problem->width, height = (int)problem->height;
    for (int x = 0; x < width; x++) {
        wave->rim[x] |= 1 << WFC_NORTH;
        wave->rim[(height - 1) * width + x] |= 1 << WFC_SOUTH;
    }
    for (int y = 0; y < height; y++) {
        wave->rim[y * width] |= 1 << WFC_WEST;
        wave->rim[y * width + width - 1] |= 1 << WFC_EAST;
    }
    for (int rim = 0; rim < 16; rim++) {
        for (int i = 0; i < 8; i++) {
            int dx = wfc_step_x[i], dy = wfc_step_y[i];
            bool wraps_x = dx != 0 && rim >> (dx > 0 ? WFC_EAST : WFC_WEST) & 1;
            bool wraps_y = dy != 0 && rim >> (dy > 0 ? WFC_SOUTH : WFC_NORTH) & 1;
            int step = dx * (wraps_x ? 1 - width : 1) + dy * (wraps_y ? 1 - height : 1) * width;
            bool leaves = (wraps_x || wraps_y) && !problem->periodic;
            wave->steps[rim][i] = (uint32_t)(leaves ? OUTSIDE : step);
        }
    }
}

void wave_fill_zone(struct wave *wave, uint32_t cell) {
    struct zones *zones = &wave->zones;
    const struct wfc_problem *problem = wave->problem;
    uint32_t zone = zones->of_cell ? zones->of_cell[cell] : 0, slot = zone & zones->slot_mask;
    wfc_local_weights(problem, cell % problem->width, cell / problem->width, zones->weights);
    wfc_quantise(problem->model, zones->weights, zones->masses + slot * wave->state_count);
    zones->held[slot] = zone + 1;
}

/* A cell joins the zone of the cell to its west or north if their weights are equal. That finds
 * the rows, the columns or the flat parts of a mask. Returns the number of zones. */
static uint32_t find_zones(struct wave *wave) {
    const struct wfc_problem *problem = wave->problem;
    uint32_t *of_cell = wave->zones.of_cell, width = problem->width, count = 0;
    bool masked = wfc_has_profile(problem, WFC_BY_MASK);
    bool by_x = wfc_has_profile(problem, WFC_BY_X), by_y = wfc_has_profile(problem, WFC_BY_Y);
    for (uint32_t y = 0, cell = 0; y < problem->height; y++) {
        for (uint32_t x = 0; x < width; x++, cell++) {
            if (x > 0 && !by_x && (!masked || wfc_same_masks(problem, x, y, x - 1, y)))
                of_cell[cell] = of_cell[cell - 1];
            else if (y > 0 && !by_y && (!masked || wfc_same_masks(problem, x, y, x, y - 1)))
                of_cell[cell] = of_cell[cell - width];
            else
                of_cell[cell] = count++;
        }
    }
    return count;
}

static void init_zones(struct wave *wave) {
    struct zones *zones = &wave->zones;
    size_t slots = 1, slot_size = wave->state_count * sizeof *zones->masses;
    if (wave->problem->profile_count > 0) {
        zones->of_cell = mem_alloc(wave->cell_count, sizeof *zones->of_cell);
        for (size_t count = find_zones(wave); slots < count && 2 * slots * slot_size <= ZONE_BYTES;)
            slots *= 2;
    }
    zones->slot_mask = (uint32_t)slots - 1;
    zones->held = mem_alloc(slots, sizeof *zones->held);
    zones->masses = mem_alloc(slots, slot_size);
    zones->weights = mem_alloc(wave->problem->model->tile_count, sizeof *zones->weights);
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

static void init_kinship(struct wave *wave) {
    const struct wfc_model *model = wave->problem->model;
    struct kinship *kinship = &wave->kinship;
    size_t states = wave->state_count, row_size = states * sizeof(double), capacity = 0, count = 1;
    kinship->of_state = mem_alloc(states, sizeof *kinship->of_state);
    kinship->weights = mem_alloc(states, sizeof *kinship->weights);
    kinship->factors = mem_reserve(NULL, &capacity, 1, row_size);
    factors_beside(wave->problem, model->tile_count, kinship->factors);
    for (size_t tile = 0; tile < model->tile_count; tile++) {
        kinship->factors = mem_reserve(kinship->factors, &capacity, count + 1, row_size);
        double *row = kinship->factors + count * states;
        factors_beside(wave->problem, tile, row);
        size_t kin = 0;
        while (kin < count && memcmp(kinship->factors + kin * states, row, row_size) != 0)
            kin++;
        count += kin == count;
        for (size_t i = 0; i < model->tiles[tile].state_count; i++)
            kinship->of_state[model->tiles[tile].first_state + i] = (uint16_t)kin;
    }
}

static void init_cache(struct wave *wave) {
    size_t entry_size = facts_words(wave->words) * sizeof *wave->cache;
    unsigned bits = CACHE_MOST_BITS;
    while (entry_size << bits > CACHE_BYTES)
        bits--;
    wave->cache = mem_alloc_aligned((size_t)1 << bits, entry_size);
    wave->cache_shift = 64 - bits;
}

void wave_init(struct wave *wave, const struct wfc_problem *problem) {
    const struct wfc_model *model = problem->model;
    size_t cells = wfc_cell_count(problem);
    *wave = (struct wave){
        .problem = problem,
        .kernel = kernel_for(model),
        .words = model->words,
        .state_count = model->state_count,
        .cell_count = (uint32_t)cells,
        .position_mask = problem->heuristic == WFC_SCANLINE ? UINT32_MAX : 0,
        .domains = mem_alloc_aligned((cells + 1) * model->words, sizeof *wave->domains),
        .waiting = mem_alloc_aligned(cells + 1, sizeof *wave->waiting),
        .rim = mem_alloc(cells, sizeof *wave->rim),
        .choices =
            mem_alloc_aligned(problem->policy == WFC_BACKTRACK ? cells : 1, sizeof *wave->choices),
    };
    lay_out_grid(wave);
    ties_init(&wave->ties, cells);
    wave_grow_trail(wave);
    init_zones(wave);
    init_cache(wave);
    if (problem->affinity_count > 0)
        init_kinship(wave);
    if (shape_of(model) == KERNEL_COUNTING) {
        wave->face_counts = mem_alloc(cells * model->overlap.face_count, sizeof *wave->face_counts);
        wave->cell_masses = mem_alloc(cells, sizeof *wave->cell_masses);
        wave->lost_faces = mem_alloc(model->overlap.face_count + WFC_SIDES, sizeof(uint16_t));
        wave->supports = mem_alloc_aligned(WFC_SIDES * model->words, sizeof *wave->supports);
    }
}

void wave_free(struct wave *wave) {
    void *owned[] = {
        wave->domains,         wave->waiting,         wave->rim,           wave->trail.cells,
        wave->trail.domains,   wave->choices,         wave->cache,         wave->zones.of_cell,
        wave->zones.held,      wave->zones.masses,    wave->zones.weights, wave->kinship.of_state,
        wave->kinship.factors, wave->kinship.weights, wave->face_counts,   wave->cell_masses,
        wave->lost_faces,      wave->supports,
    };
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    ties_free(&wave->ties);
    *wave = (struct wave){0};
}

void wave_grow_trail(struct wave *wave) {
    struct trail *trail = &wave->trail;
    size_t domain_size = wave->words * sizeof *trail->domains;
    if (trail->forgets && trail->head > trail->capacity / 2) {
        trail->tail -= trail->head;
        memmove(trail->cells, trail->cells + trail->head, trail->tail * sizeof *trail->cells);
        memmove(trail->domains, trail->domains + trail->head * wave->words,
                trail->tail * domain_size);
        trail->head = 0;
        return;
    }
    size_t needed = trail->capacity ? 2 * trail->capacity : 1024, capacity = trail->capacity;
    trail->cells = mem_reserve(trail->cells, &capacity, needed, sizeof *trail->cells);
    trail->domains = mem_reserve(trail->domains, &trail->capacity, needed, domain_size);
    trail->capacity = needed;
}

uint64_t *wave_change(struct wave *wave, uint32_t cell) {
    struct trail *trail = &wave->trail;
    if (!wave->waiting[cell]) {
        if (trail->tail == trail->capacity)
            wave_grow_trail(wave);
        memcpy(trail->domains + trail->tail * wave->words, wave_domain(wave, cell),
               wave->words * sizeof *trail->domains);
        trail->cells[trail->tail++] = cell;
        wave->waiting[cell] = 1;
    }
    return wave_domain(wave, cell);
}

void wave_undo(struct wave *wave, size_t mark) {
    struct trail *trail = &wave->trail;
    for (size_t i = trail->tail; i-- > mark;) {
        memcpy(wave_domain(wave, trail->cells[i]), trail->domains + i * wave->words,
               wave->words * sizeof *trail->domains);
        wave->waiting[trail->cells[i]] = 1;
    }
    for (size_t i = mark; i < trail->tail; i++) {
        if (wave->waiting[trail->cells[i]])
            wave->kernel->describe(wave, trail->cells[i]);
        wave->waiting[trail->cells[i]] = 0;
    }
    trail->head = trail->tail = mark;
}
