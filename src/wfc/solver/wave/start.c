#include "wfc/solver/wave/start.h"

#include "base/mem.h"
#include "wfc/solver/wave/enforcer.h"
#include "wfc/solver/wave/preferences.h"

#include <string.h>

enum {
    START_BATCH = 512, /* cells put on the trail at a time */
    REPEATED_ITEMS = 128,
};

static void restrict_box(struct wave *wave, const struct wfc_restriction *box) {
    const struct wfc_problem *problem = wave->problem;
    for (size_t z = box->z; z == box->z || z < box->z + box->depth; z++)
        for (size_t y = box->y; y < box->y + box->height; y++)
            for (size_t x = box->x; x < box->x + box->width; x++)
                bits_intersect(wave_domain(wave, (z * problem->height + y) * problem->width + x),
                               box->states, wave->words);
}

static void fill_domains(struct wave *wave) {
    const struct wfc_problem *problem = wave->problem;
    const uint32_t *zone = wave->zones.of_cell;
    size_t size = wave->words * sizeof *wave->domains;
    for (uint32_t cell = 0; cell < wave->area; cell++) {
        uint64_t *domain = wave_domain(wave, cell);
        if (cell > 0 && (!zone || zone[cell] == zone[cell - 1])) {
            memcpy(domain, domain - wave->words, size);
            continue;
        }
        const struct wfc_mass *masses = wave_masses(wave, cell);
        memset(domain, 0, size);
        for (size_t state = 0; state < wave->state_count; state++)
            if (masses[state].weight > 0)
                bits_add(domain, state);
    }
    for (size_t i = 0; i < problem->restriction_count; i++)
        restrict_box(wave, &problem->restrictions[i]);
}

static bool propagate_start(struct wave *wave) {
    wave->trail.forgets = true;
    for (uint32_t first = 0; !wave->contradicted && first < wave->area; first += START_BATCH) {
        for (uint32_t cell = first; cell < first + START_BATCH && cell < wave->area; cell++)
            wave_change(wave, cell);
        wave->kernel->propagate_start(wave);
        wave->trail.head = wave->trail.tail = 0;
    }
    wave->trail.forgets = false;
    return !wave->contradicted;
}

static void work_out_keys(struct wave *wave) {
    const struct face_counters *counters = &wave->counters;
    size_t faces = wave->problem->model->overlap.face_count;
    for (uint32_t cell = 0; cell < wave->area; cell++) {
        if (cell == 0 || wave_zone(wave, cell) != wave_zone(wave, cell - 1) ||
            !bits_equal(wave_domain(wave, cell), wave_domain(wave, cell - 1), wave->words)) {
            wave->kernel->update_keys(wave, &cell, 1);
            continue;
        }
        wave->ties.keys[cell] = wave->ties.keys[cell - 1];
        if (wave->masses)
            wave->masses[cell] = wave->masses[cell - 1];
        if (counters->faces) {
            uint16_t *counts = counters->faces + cell * faces;
            memcpy(counts, counts - faces, faces * sizeof *counts);
        }
    }
    for (uint32_t cell = 0; wave->preferences.follow_changes && cell < wave->area; cell++)
        preferences_update(wave, &cell, 1);
    for (uint32_t cell = 0; cell < wave->area; cell += TIES_LEAF)
        wave->kernel->update_ties(wave, &cell, 1);
}

/* The array has an item of `item_size` for every 2^shift cells. */
static void save(struct wave_start *start, struct wave *wave, void *live, size_t item_size,
                 unsigned shift) {
    size_t size = (((wave->area - 1) >> shift) + 1) * item_size;
    size_t copy_size = size;
    if (size > REPEATED_ITEMS * item_size &&
        memcmp(live, (char *)live + item_size, size - item_size) == 0)
        copy_size = REPEATED_ITEMS * item_size;
    assert(start->count < COUNT_OF(start->arrays));
    start->arrays[start->count++] = (struct saved_array){
        .live = live,
        .copy = memcpy(wave_own(wave, mem_alloc(copy_size, 1)), live, copy_size),
        .size = size,
        .stride = item_size << (wave->map_shift - shift),
        .copy_size = copy_size};
}

static void save_start(struct wave_start *start, struct wave *wave) {
    const struct ties *ties = &wave->ties;
    save(start, wave, wave->domains, wave->words * sizeof *wave->domains, 0);
    if (wave->masses)
        save(start, wave, wave->masses, sizeof *wave->masses, 0);
    if (wave->counters.faces)
        save(start, wave, wave->counters.faces,
             wave->problem->model->overlap.face_count * sizeof *wave->counters.faces, 0);
    const struct preferences *preferences = &wave->preferences;
    if (preferences->repaired)
        save(start, wave, preferences->repaired, sizeof *preferences->repaired, 0);
    if (preferences->uses) {
        save(start, wave, preferences->uses, wave->state_count * sizeof(uint32_t), wave->map_shift);
        save(start, wave, preferences->counted, sizeof *preferences->counted, 0);
    }
    save(start, wave, ties->keys, sizeof *ties->keys, 0);
    save(start, wave, ties->masks, sizeof *ties->masks, ties_shift(0));
    for (size_t i = 0; i <= ties->top; i++) {
        save(start, wave, ties->levels[i].least, sizeof(uint32_t), ties_shift(i));
        save(start, wave, ties->levels[i].count, sizeof(uint32_t), ties_shift(i));
    }
}

/* Returns the cell at which the constraints fail, the first if they name none, or WFC_NO_CELL. */
static uint32_t enforce_at_start(struct wave *wave) {
    enforcer_propagate(wave->enforcer, false);
    wave->trail.head = wave->trail.tail = 0;
    uint32_t cell = enforcer_last_failure(wave->enforcer).cell;
    return !wave->contradicted ? WFC_NO_CELL : cell == WFC_NO_CELL ? 0 : cell;
}

void start_init(struct wave_start *start, struct wave *wave) {
    *start = (struct wave_start){.emptied = WFC_NO_CELL};
    fill_domains(wave);
    if (propagate_start(wave)) {
        work_out_keys(wave);
        if (wave->enforcer)
            start->emptied = enforce_at_start(wave);
        save_start(start, wave);
        return;
    }
    fill_domains(wave);
    for (uint32_t cell = 0; cell < wave->area; cell++)
        wave_change(wave, cell);
    start->emptied = wave_find_emptied(wave);
    fill_domains(wave);
}

void start_copy_domain(const struct wave_start *start, const struct wave *wave, uint32_t cell) {
    const struct saved_array *domains = &start->arrays[0];
    size_t position = domains->copy_size < domains->size ? 0 : cell & wave->position_mask;
    const uint64_t *domain = (const uint64_t *)(const void *)domains->copy + position * wave->words;
    for (size_t i = 0; i < wave->words; i++)
        wave_domain(wave, cell)[i] = domain[i];
}

void start_copy(const struct wave_start *start, const struct wave *wave, struct wave_map *map) {
    size_t index = map->first >> wave->map_shift;
    map->history.tail = map->reopened_count = 0;
    if (wave->ties.shortlists)
        wave_clear_shortlist(wave, map, 0);
    if (wave->enforcer)
        enforcer_forget(wave->enforcer);
    for (const struct saved_array *s = start->arrays; s < start->arrays + start->count; s++)
        for (size_t done = 0; done < s->size; done += s->copy_size)
            memcpy(s->live + index * s->stride + done, s->copy,
                   s->size - done < s->copy_size ? s->size - done : s->copy_size);
}
