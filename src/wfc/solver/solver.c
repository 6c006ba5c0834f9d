/* The algorithm. Every cell of the wave has a domain: the states that it may still take. An
 * observation decides one cell, and propagation takes from the others what no longer fits.
 *
 * wave/ holds the domains and can take changes back, and kernel/ has the loops over cells. Neither
 * decides anything. policies/ works out how far to go back after a contradiction, or what to
 * reopen. A wave holds a batch of maps, and one step serves all that are running. */
#include "wfc/solver/solver.h"

#include "base/mem.h"
#include "wfc/solver/kernel/kernel.h"
#include "wfc/solver/policies/conflict.h"
#include "wfc/solver/policies/repair.h"
#include "wfc/solver/wave/enforcer.h"
#include "wfc/solver/wave/preferences.h"
#include "wfc/solver/wave/start.h"

#include <stdlib.h>

enum { POLL_STATES = 1 << 18 }; /* observations x states between looks at the context */

struct wfc_solver {
    struct wave wave;
    struct wave_start start;

    /* Of the batch under way. */
    struct wfc_run *runs;
    const struct wfc_watcher *watcher;
};

static struct wfc_run *run_of(const struct wfc_solver *solver, const struct wave_map *map);
static bool has_budget(const struct wfc_solver *solver, const struct wave_map *map);
static bool can_go_on(struct wfc_solver *solver, struct wave_map *map, bool has_choice);
static void note_contradiction(struct wfc_solver *solver, struct wave_map *map);
static void resume(const struct wfc_solver *solver, struct wave_map *map);
static void end(struct wfc_solver *solver, struct wave_map *map, enum wfc_outcome outcome);

/* In each map, draws one of the undecided cells of least key, and one of its states.
 * False, with nothing drawn, if a map is finished or due to pause. */
static bool observe(struct wave *wave, struct wave_map *const *maps, size_t count) {
    return wave->kernel->observe(wave, maps, count);
}

/* Lets the constraints finish a step. Returns whether an observation still begins it. */
static bool enforce(struct wave *wave, bool observed) {
    size_t local_changes = wave->trail.tail;
    bool stands = enforcer_propagate(wave->enforcer, observed);
    if (wave->conflict && (stands != observed || wave->trail.tail != local_changes))
        conflict_note_constrained(wave);
    return stands;
}

/* Revises the neighbours of changed cells until nothing changes. False if a cell empties: that
 * map's step is then taken back. `observed` says that observations began the step. */
static inline bool propagate(struct wave *wave, bool observed) {
    wave->contradicted = false;
    wave->kernel->propagate(wave);
    if (wave->enforcer)
        observed = enforce(wave, observed);
    if (wave->problem->policy == WFC_BACKTRACK || wave->conflict)
        wave_keep_history(wave, observed);
    wave->trail.head = wave->trail.tail = 0;
    return !wave->contradicted;
}

/* Takes a map's last choice from its cell, as a step of its own. False if that contradicts. */
static bool ban(struct wfc_solver *solver, struct wave_map *map) {
    run_of(solver, map)->backtracks++;
    wave_ban(&solver->wave, map->choice);
    if (propagate(&solver->wave, false))
        return true;
    run_of(solver, map)->contradictions++;
    return false;
}

static void start_attempt(struct wfc_solver *solver, struct wave_map *map) {
    start_copy(&solver->start, &solver->wave, map);
    if (solver->wave.conflict)
        conflict_forget(&solver->wave, map);
    run_of(solver, map)->attempts++;
}

/* Bans the last choice. While that contradicts too, takes back the one before and bans that. */
static void backtrack(struct wfc_solver *solver, struct wave_map *map) {
    while (!ban(solver, map))
        if (!can_go_on(solver, map, wave_undo_observation(&solver->wave, map)))
            return;
}

/* The same, but passes over the choices that have no part in the contradiction. */
static void backjump(struct wfc_solver *solver, struct wave_map *map) {
    conflict_begin(&solver->wave, map);
    while (!ban(solver, map))
        if (!can_go_on(solver, map, conflict_jump_back(&solver->wave, map)))
            return;
    conflict_explain_ban(&solver->wave, map);
}

/* Reopens a region. If the constraints fail even then, so does the next step, and a larger repair
 * follows. */
static void repair(struct wfc_solver *solver, struct wave_map *map) {
    run_of(solver, map)->backtracks++;
    repair_reopen(&solver->wave, &solver->start, map);
    propagate(&solver->wave, false);
}

/* Decides what follows for a map that has stopped running. */
static void follow_up(struct wfc_solver *solver, struct wave_map *map) {
    enum wfc_policy policy = solver->wave.problem->policy;
    bool contradicted = map->status == MAP_CONTRADICTION;
    if (contradicted)
        note_contradiction(solver, map);
    if (map->status == MAP_FINISHED)
        end(solver, map, WFC_FINISHED);
    else if (contradicted && policy == WFC_FAIL)
        end(solver, map, WFC_CONTRADICTION);
    else if (!has_budget(solver, map))
        end(solver, map, WFC_OVER_BUDGET);
    else if (contradicted && policy == WFC_RESTART)
        start_attempt(solver, map);
    else if (contradicted && policy == WFC_BACKTRACK)
        backtrack(solver, map);
    else if (contradicted && policy == WFC_BACKJUMP)
        backjump(solver, map);
    else if (contradicted && policy == WFC_REPAIR)
        repair(solver, map);
    if (map->status != MAP_ENDED)
        resume(solver, map);
}

/* Runs until every map has ended. False if the work is cancelled first. */
static bool collapse(struct wfc_solver *solver) {
    struct wave *wave = &solver->wave;
    struct wave_map *maps[WFC_MAX_BATCH];
    for (size_t count; (count = wave_list_running(wave, maps)) > 0;) {
        if (context_cancelled(wave->problem->context))
            return false;
        wave_grow_cache(wave);
        while (observe(wave, maps, count) && propagate(wave, true))
            continue;
        for (size_t i = 0; i < count; i++)
            if (maps[i]->status != MAP_RUNNING)
                follow_up(solver, maps[i]);
    }
    return true;
}

/* The rest keeps the accounts of a run, and is the interface. */

static struct wfc_run *run_of(const struct wfc_solver *solver, const struct wave_map *map) {
    return &solver->runs[map - solver->wave.maps];
}

/* The number of observations at which the budget is spent. */
static uint64_t most_observations(const struct wfc_solver *solver, const struct wave_map *map) {
    return solver->wave.problem->budget - run_of(solver, map)->backtracks;
}

static bool has_budget(const struct wfc_solver *solver, const struct wave_map *map) {
    assert(map->observations <= most_observations(solver, map));
    return map->observations < most_observations(solver, map);
}

/* Ends a map that has no choice left to ban, or no budget to ban it with. */
static bool can_go_on(struct wfc_solver *solver, struct wave_map *map, bool has_choice) {
    if (!has_choice || !has_budget(solver, map))
        end(solver, map, has_choice ? WFC_OVER_BUDGET : WFC_CONTRADICTION);
    return map->status != MAP_ENDED;
}

static void show(const struct wfc_solver *solver, uint32_t emptied) {
    if (solver->watcher)
        solver->watcher->see(solver->watcher->context, solver, emptied);
}

/* Finding the cell that emptied means making the choice again, so it is done only if needed. */
static void note_contradiction(struct wfc_solver *solver, struct wave_map *map) {
    struct wfc_run *run = run_of(solver, map);
    if (run->contradictions++ > 0 && !solver->watcher)
        return;
    uint32_t emptied = wave_emptied_by_choice(&solver->wave, map);
    if (run->contradictions == 1) {
        run->decided = wave_count_decided(&solver->wave, map);
        run->emptied = emptied;
    }
    show(solver, emptied);
}

/* Lets a map run until it is next due to be shown or cancelled, or its budget is spent. */
static void resume(const struct wfc_solver *solver, struct wave_map *map) {
    if (map->observations == map->pause_at)
        show(solver, WFC_NO_CELL);
    uint64_t interval =
        solver->watcher ? solver->watcher->interval : POLL_STATES / solver->wave.state_count;
    uint64_t due = (map->observations / interval + 1) * interval;
    map->pause_at = due < most_observations(solver, map) ? due : most_observations(solver, map);
    map->status = MAP_RUNNING;
}

static void end(struct wfc_solver *solver, struct wave_map *map, enum wfc_outcome outcome) {
    run_of(solver, map)->outcome = outcome;
    run_of(solver, map)->observations = map->observations;
    if (outcome == WFC_FINISHED)
        wave_read_states(&solver->wave, map);
    wave_end_map(map);
}

static bool solve(struct wfc_solver *solver, const struct rng *rngs, size_t count,
                  const struct wfc_watcher *watcher, struct wfc_run *runs) {
    assert(count <= solver->wave.map_count && (!watcher || watcher->interval > 0));
    solver->runs = runs;
    solver->watcher = watcher;
    for (size_t i = 0; i < solver->wave.map_count; i++)
        solver->wave.maps[i].status = MAP_ENDED;
    for (size_t i = 0; i < count; i++) {
        struct wave_map *map = &solver->wave.maps[i];
        runs[i] = (struct wfc_run){.emptied = solver->start.emptied};
        rng_buffer_start(&map->rng, rngs[i]);
        map->observations = map->pause_at = 0;
        start_attempt(solver, map);
        if (solver->start.emptied == WFC_NO_CELL) {
            resume(solver, map);
        } else {
            runs[i].contradictions = 1;
            show(solver, solver->start.emptied);
            end(solver, map, WFC_CONTRADICTION);
        }
    }
    return collapse(solver);
}

bool wfc_solve(struct wfc_solver *solver, struct rng rng, const struct wfc_watcher *watcher,
               struct wfc_run *run) {
    return solve(solver, &rng, 1, watcher, run);
}

bool wfc_solve_batch(struct wfc_solver *solver, const struct rng *rngs, size_t count,
                     struct wfc_run *runs) {
    return solve(solver, rngs, count, NULL, runs);
}

struct wfc_solver *wfc_solver_for_batch(const struct wfc_problem *problem, size_t most_maps) {
    struct wfc_solver *solver = mem_alloc_aligned(1, sizeof *solver);
    wave_init(&solver->wave, problem, kernel_for(problem), most_maps);
    preferences_init(&solver->wave);
    solver->wave.enforcer = enforcer_new(&solver->wave);
    solver->wave.conflict = conflict_new(&solver->wave);
    start_init(&solver->start, &solver->wave);
    wave_add_shortlists(&solver->wave);
    return solver;
}

struct wfc_solver *wfc_solver_new(const struct wfc_problem *problem) {
    return wfc_solver_for_batch(problem, 1);
}

void wfc_solver_free(struct wfc_solver *solver) {
    if (!solver)
        return;
    enforcer_free(solver->wave.enforcer);
    conflict_free(solver->wave.conflict);
    wave_free(&solver->wave);
    free(solver);
}

uint32_t wfc_solver_start_emptied(const struct wfc_solver *solver) {
    return solver->start.emptied;
}

const uint16_t *wfc_solver_batch_map(const struct wfc_solver *solver, size_t index) {
    return solver->wave.maps[index].states;
}

const uint16_t *wfc_solver_map(const struct wfc_solver *solver) {
    return wfc_solver_batch_map(solver, 0);
}

bool wfc_solver_accepts(struct wfc_solver *solver, const uint16_t *map) {
    struct wave *wave = &solver->wave;
    memset(wave->domains, 0, wave->area * wave->words * sizeof *wave->domains);
    for (uint32_t cell = 0; cell < wave->area; cell++)
        bits_add(wave_domain(wave, cell), map[cell]);
    wave->contradicted = false;
    enforcer_forget(wave->enforcer);
    enforcer_propagate(wave->enforcer, false);
    return !wave->contradicted;
}

const uint64_t *wfc_solver_domain(const struct wfc_solver *solver, size_t cell) {
    return wave_domain(&solver->wave, cell);
}
