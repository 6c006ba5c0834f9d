#include "wfc/solver.h"

#include "base/mem.h"
#include "base/stop.h"
#include "wfc/wave.h"

#include <stdlib.h>
#include <string.h>

enum {
    START_BATCH = 512,     /* cells put on the trail at a time while propagating the start */
    POLL_STATES = 1 << 18, /* observations x states between looks at the request to stop */
};

/* A part of the wave, and its copy from when the start had been propagated. */
struct saved {
    void *live, *copy;
    size_t size;
};

struct wfc_solver {
    struct wave wave;
    struct saved start[4];
    size_t start_count;
    uint32_t doomed;
    uint16_t *map;

    uint64_t *round; /* the domains that one round of find_emptied starts from */
    size_t round_capacity;
};

static void fill_domains(struct wave *wave) {
    const struct wfc_problem *problem = wave->problem;
    const uint32_t *zone = wave->zones.of_cell;
    size_t size = wave->words * sizeof *wave->domains;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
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
    for (size_t i = 0; i < problem->limit_count; i++) {
        const struct wfc_limit *limit = &problem->limits[i];
        for (size_t y = limit->y; y < limit->y + limit->height; y++)
            for (size_t x = limit->x; x < limit->x + limit->width; x++)
                bits_intersect(wave_domain(wave, y * problem->width + x), limit->states,
                               wave->words);
    }
}

static void revise_neighbours(struct wave *wave, uint32_t cell, const uint64_t *domain) {
    const uint64_t *supports = wave->kernel->facts(wave, cell, domain)->sets + wave->words;
    for (size_t side = 0; side < WFC_SIDES; side++, supports += wave->words) {
        uint32_t neighbour = wave_neighbour(wave, cell, side);
        uint64_t lost = 0;
        for (size_t i = 0; i < wave->words; i++)
            lost |= wave_domain(wave, neighbour)[i] & ~supports[i];
        if (lost)
            bits_intersect(wave_change(wave, neighbour), supports, wave->words);
    }
}

/* Propagates the waiting changes, which are known to fail, in rounds that revise all cells at
 * once. Which cell empties first then does not depend on the order of propagation. */
static uint32_t find_emptied(struct wfc_solver *solver) {
    struct wave *wave = &solver->wave;
    struct trail *trail = &wave->trail;
    size_t size = wave->words * sizeof *solver->round;
    uint32_t emptied = WFC_NO_CELL;
    while (trail->head < trail->tail) {
        size_t first = trail->head, count = trail->tail - first;
        solver->round = mem_reserve(solver->round, &solver->round_capacity, count, size);
        for (size_t i = 0; i < count; i++) {
            uint32_t cell = trail->cells[first + i];
            memcpy(solver->round + i * wave->words, wave_domain(wave, cell), size);
            wave->waiting[cell] = 0;
            if (cell < emptied && bits_empty(wave_domain(wave, cell), wave->words))
                emptied = cell;
        }
        if (emptied != WFC_NO_CELL)
            break;
        trail->head = trail->tail;
        for (size_t i = 0; i < count; i++)
            revise_neighbours(wave, trail->cells[first + i], solver->round + i * wave->words);
    }
    return emptied;
}

static bool settle_start(struct wave *wave) {
    bool holds = true;
    wave->trail.forgets = true;
    for (uint32_t first = 0; holds && first < wave->cell_count; first += START_BATCH) {
        for (uint32_t cell = first; cell < first + START_BATCH && cell < wave->cell_count; cell++)
            wave_change(wave, cell);
        holds = wave->kernel->settle(wave);
        wave->trail.head = wave->trail.tail = 0;
    }
    wave->trail.forgets = false;
    return holds;
}

static void count_start(struct wave *wave) {
    size_t faces = wave->problem->model->overlap.face_count;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (cell > 0 && !wave->zones.of_cell &&
            bits_equal(wave_domain(wave, cell), wave_domain(wave, cell - 1), wave->words)) {
            uint16_t *counts = wave->face_counts + cell * faces;
            memcpy(counts, counts - faces, faces * sizeof *counts);
            wave->cell_masses[cell] = wave->cell_masses[cell - 1];
        } else {
            wave->kernel->describe(wave, cell);
        }
    }
}

static void save(struct wfc_solver *solver, void *live, size_t size) {
    solver->start[solver->start_count++] =
        (struct saved){live, memcpy(mem_alloc(size, 1), live, size), size};
}

struct wfc_solver *wfc_solver_new(const struct wfc_problem *problem) {
    struct wfc_solver *solver = mem_alloc_aligned(1, sizeof *solver);
    struct wave *wave = &solver->wave;
    wave_init(wave, problem);
    size_t cells = wave->cell_count;
    solver->map = mem_alloc(cells, sizeof *solver->map);
    solver->doomed = WFC_NO_CELL;

    fill_domains(wave);
    if (!settle_start(wave)) {
        fill_domains(wave);
        memset(wave->waiting, 0, cells);
        for (uint32_t cell = 0; cell < cells; cell++)
            wave_change(wave, cell);
        solver->doomed = find_emptied(solver);
        fill_domains(wave);
        return solver;
    }
    if (wave->face_counts) {
        count_start(wave);
        save(solver, wave->face_counts,
             cells * problem->model->overlap.face_count * sizeof *wave->face_counts);
        save(solver, wave->cell_masses, cells * sizeof *wave->cell_masses);
    }
    wave->kernel->refresh(wave);
    save(solver, wave->domains, cells * wave->words * sizeof *wave->domains);
    save(solver, wave->ties.memory, wave->ties.state_size);
    return solver;
}

void wfc_solver_free(struct wfc_solver *solver) {
    if (!solver)
        return;
    for (size_t i = 0; i < solver->start_count; i++)
        free(solver->start[i].copy);
    wave_free(&solver->wave);
    free(solver->map);
    free(solver->round);
    free(solver);
}

double wfc_solver_size(const struct wfc_problem *problem) {
    return 2.0 * (double)wfc_cell_count(problem) * (double)wave_cell_size(problem->model);
}

uint32_t wfc_solver_doomed(const struct wfc_solver *solver) {
    return solver->doomed;
}

static void begin_attempt(struct wfc_solver *solver, struct wfc_run *run) {
    struct wave *wave = &solver->wave;
    for (size_t i = wave->trail.head; i < wave->trail.tail; i++)
        wave->waiting[wave->trail.cells[i]] = 0;
    wave->trail.head = wave->trail.tail = wave->choice_count = 0;
    wave->ties.levels[0].stale_count = 0;
    for (size_t i = 0; i < solver->start_count; i++)
        memcpy(solver->start[i].live, solver->start[i].copy, solver->start[i].size);
    run->attempts++;
}

static void show(const struct wfc_solver *solver, const struct wfc_watcher *watcher,
                 uint32_t emptied) {
    if (watcher)
        watcher->see(watcher->context, solver, emptied);
}

/* Notes the contradiction that the last observation led to. */
static void note_contradiction(struct wfc_solver *solver, const struct wfc_watcher *watcher,
                               struct wfc_run *run) {
    if (run->contradictions++ > 0 && !watcher)
        return;
    struct wave *wave = &solver->wave;
    struct choice choice = wave->choices[wave->choice_count - 1];
    wave_undo(wave, choice.mark);
    uint64_t *domain = wave_change(wave, choice.cell);
    memset(domain, 0, wave->words * sizeof *domain);
    bits_add(domain, choice.state);
    uint32_t emptied = find_emptied(solver);
    wave_undo(wave, choice.mark);
    if (run->contradictions == 1) {
        uint32_t decided = 0;
        for (size_t cell = 0; cell < wave->cell_count; cell++)
            decided += wave->ties.keys[cell] == TIES_DECIDED;
        run->decided = decided;
        run->emptied = emptied;
    }
    show(solver, watcher, emptied);
}

static uint64_t steps_left(const struct wave *wave, const struct wfc_run *run) {
    return wave->problem->budget - run->observations - run->backtracks;
}

/* Takes back observations, banning what each chose, until propagation holds. False, with the
 * outcome set, if none is left to take back or the budget runs out. */
static bool backtrack(struct wave *wave, struct wfc_run *run) {
    while (wave->choice_count > 0) {
        if (steps_left(wave, run) == 0) {
            run->outcome = WFC_OVER_BUDGET;
            return false;
        }
        run->backtracks++;
        struct choice choice = wave->choices[--wave->choice_count];
        wave_undo(wave, choice.mark);
        bits_remove(wave_change(wave, choice.cell), choice.state);
        if (wave->kernel->propagate(wave))
            return true;
        run->contradictions++;
    }
    run->outcome = WFC_CONTRADICTION;
    return false;
}

/* Follows the policy after a contradiction. False, with the outcome set, if the trial ends. */
static bool recover(struct wfc_solver *solver, struct wfc_run *run) {
    enum wfc_policy policy = solver->wave.problem->policy;
    if (policy == WFC_BACKTRACK)
        return backtrack(&solver->wave, run);
    if (policy == WFC_FAIL || steps_left(&solver->wave, run) == 0) {
        run->outcome = policy == WFC_FAIL ? WFC_CONTRADICTION : WFC_OVER_BUDGET;
        return false;
    }
    begin_attempt(solver, run);
    return true;
}

static void read_map(struct wfc_solver *solver) {
    const struct wave *wave = &solver->wave;
    if (wave->words == 1) {
        for (size_t cell = 0; cell < wave->cell_count; cell++)
            solver->map[cell] = (uint16_t)bits_lowest(wave->domains[cell], 0);
        return;
    }
    for (size_t cell = 0; cell < wave->cell_count; cell++)
        solver->map[cell] = (uint16_t)bits_first(wave_domain(wave, cell), wave->words);
}

bool wfc_solve(struct wfc_solver *solver, struct rng rng, const struct wfc_watcher *watcher,
               struct wfc_run *run) {
    struct wave *wave = &solver->wave;
    *run = (struct wfc_run){.emptied = solver->doomed};
    if (solver->doomed != WFC_NO_CELL) {
        run->outcome = WFC_CONTRADICTION;
        run->attempts = run->contradictions = 1;
        show(solver, watcher, solver->doomed);
        return true;
    }
    begin_attempt(solver, run);
    show(solver, watcher, WFC_NO_CELL);
    uint64_t interval = watcher ? watcher->interval : POLL_STATES / wave->state_count;
    while (!stop_requested()) {
        uint64_t granted = interval - run->observations % interval;
        granted = granted < steps_left(wave, run) ? granted : steps_left(wave, run);
        uint64_t unused = granted;
        enum advance end = wave->kernel->advance(wave, &rng, &unused);
        run->observations += granted - unused;
        if (end == ADVANCE_FINISHED) {
            read_map(solver);
            run->outcome = WFC_FINISHED;
            return true;
        }
        if (end == ADVANCE_CONTRADICTION) {
            note_contradiction(solver, watcher, run);
            if (!recover(solver, run))
                return true;
        } else if (steps_left(wave, run) == 0) {
            run->outcome = WFC_OVER_BUDGET;
            return true;
        }
        if (unused == 0)
            show(solver, watcher, WFC_NO_CELL);
    }
    return false;
}

const uint16_t *wfc_solver_map(const struct wfc_solver *solver) {
    return solver->map;
}

const uint64_t *wfc_solver_domain(const struct wfc_solver *solver, size_t cell) {
    return wave_domain(&solver->wave, cell);
}
