#include "wfc/solver.h"

#include "base/mem.h"
#include "base/stop.h"
#include "wfc/wave.h"

#include <stdlib.h>
#include <string.h>

enum {
    START_BATCH = 512,     /* cells put on the trail at a time while propagating the start */
    POLL_STATES = 1 << 18, /* observations x states between looks at the request to stop */
    REPEATED_ITEMS = 128,
    KEPT_HISTORY = 1 << 20, /* entries; a longer one is freed before the map is measured */
    LANE_BYTES = 160 << 20, /* what all lanes together may take */
};

/* An array of the wave, and a copy of its first lane from when the start had been propagated. */
struct saved {
    char *live, *copy;
    size_t size, stride;
    size_t copy_size; /* less than `size` if all items are equal, and the copy is then repeated */
};

struct wfc_solver {
    struct wave wave;
    struct saved start[5 + 2 * TIES_MAX_LEVELS];
    size_t start_count;
    uint32_t doomed;
    uint16_t *maps; /* by lane and place */

    uint64_t *round; /* the domains that one round of find_emptied starts from */
    size_t round_capacity;
};

/* One map in the making. */
struct attempt {
    struct wfc_solver *solver;
    struct lane *lane;
    struct wfc_run *run;
    const struct wfc_watcher *watcher;
    uint64_t interval, granted; /* of observations */
    bool ended;
};

static void fill_domains(struct wave *wave) {
    const struct wfc_problem *problem = wave->problem;
    const uint32_t *zone = wave->zones.of_cell;
    size_t size = wave->words * sizeof *wave->domains;
    for (uint32_t cell = 0; cell < wave->place_count; cell++) {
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
    wave->kernel->support(wave, cell, domain);
    const uint64_t *supports = wave->supports;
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
    wave->trail.forgets = true;
    for (uint32_t first = 0; !wave->abandoned && first < wave->place_count; first += START_BATCH) {
        for (uint32_t cell = first; cell < first + START_BATCH && cell < wave->place_count; cell++)
            wave_change(wave, cell);
        wave->kernel->settle(wave);
        wave->trail.head = wave->trail.tail = 0;
    }
    wave->trail.forgets = false;
    return !wave->abandoned;
}

static void describe_start(struct wave *wave) {
    const struct counters *counters = &wave->counters;
    size_t faces = wave->problem->model->overlap.face_count;
    for (uint32_t cell = 0; cell < wave->place_count; cell++) {
        if (cell == 0 || wave_zone(wave, cell) != wave_zone(wave, cell - 1) ||
            !bits_equal(wave_domain(wave, cell), wave_domain(wave, cell - 1), wave->words)) {
            wave->kernel->describe(wave, &cell, 1);
            continue;
        }
        wave->ties.keys[cell] = wave->ties.keys[cell - 1];
        if (counters->faces) {
            uint16_t *counts = counters->faces + cell * faces;
            memcpy(counts, counts - faces, faces * sizeof *counts);
            counters->masses[cell] = counters->masses[cell - 1];
        }
    }
    for (uint32_t cell = 0; cell < wave->place_count; cell += TIES_LEAF)
        wave->kernel->refresh(wave, &cell, 1);
}

/* The array has an item of `item_size` for every 2^shift cells. */
static void save(struct wfc_solver *solver, void *live, size_t item_size, unsigned shift) {
    const struct wave *wave = &solver->wave;
    size_t size = (((wave->place_count - 1) >> shift) + 1) * item_size;
    size_t copy_size = size;
    if (size > REPEATED_ITEMS * item_size &&
        memcmp(live, (char *)live + item_size, size - item_size) == 0)
        copy_size = REPEATED_ITEMS * item_size;
    solver->start[solver->start_count++] =
        (struct saved){.live = live,
                       .copy = memcpy(mem_alloc(copy_size, 1), live, copy_size),
                       .size = size,
                       .stride = item_size << (wave->lane_shift - shift),
                       .copy_size = copy_size};
}

static void save_start(struct wfc_solver *solver) {
    struct wave *wave = &solver->wave;
    const struct ties *ties = &wave->ties;
    describe_start(wave);
    if (wave->counters.faces) {
        save(solver, wave->counters.faces,
             wave->problem->model->overlap.face_count * sizeof *wave->counters.faces, 0);
        save(solver, wave->counters.masses, sizeof *wave->counters.masses, 0);
    }
    save(solver, wave->domains, wave->words * sizeof *wave->domains, 0);
    save(solver, ties->keys, sizeof *ties->keys, 0);
    save(solver, ties->masks, sizeof *ties->masks, ties_shift(0));
    for (size_t i = 0; i <= ties->top; i++) {
        save(solver, ties->levels[i].least, sizeof(uint32_t), ties_shift(i));
        save(solver, ties->levels[i].count, sizeof(uint32_t), ties_shift(i));
    }
}

struct wfc_solver *wfc_solver_with_lanes(const struct wfc_problem *problem, size_t lanes) {
    struct wfc_solver *solver = mem_alloc_aligned(1, sizeof *solver);
    struct wave *wave = &solver->wave;
    wave_init(wave, problem, lanes);
    solver->maps = mem_alloc(lanes * wave->place_count, sizeof *solver->maps);
    solver->doomed = WFC_NO_CELL;

    fill_domains(wave);
    if (settle_start(wave)) {
        save_start(solver);
        return solver;
    }
    fill_domains(wave);
    for (uint32_t cell = 0; cell < wave->place_count; cell++)
        wave_change(wave, cell);
    solver->doomed = find_emptied(solver);
    fill_domains(wave);
    return solver;
}

struct wfc_solver *wfc_solver_new(const struct wfc_problem *problem) {
    return wfc_solver_with_lanes(problem, 1);
}

void wfc_solver_free(struct wfc_solver *solver) {
    if (!solver)
        return;
    for (size_t i = 0; i < solver->start_count; i++)
        free(solver->start[i].copy);
    wave_free(&solver->wave);
    free(solver->maps);
    free(solver->round);
    free(solver);
}

size_t wfc_best_lanes(const struct wfc_problem *problem) {
    /* One observation of these changes so many cells that lanes would only crowd the caches. */
    if (problem->model->overlap.size || problem->model->words > NARROW_WORDS)
        return 1;
    size_t lanes = LANE_BYTES / (wfc_cell_count(problem) * wave_cell_size(problem->model));
    size_t most = wfc_cell_count(problem) > NEAR_CELLS ? WFC_MAX_LANES / 2 : WFC_MAX_LANES;
    return lanes < 1 ? 1 : lanes < most ? lanes : most;
}

double wfc_solver_size(const struct wfc_problem *problem) {
    return 2.0 * (double)wfc_cell_count(problem) * (double)wave_cell_size(problem->model);
}

uint32_t wfc_solver_doomed(const struct wfc_solver *solver) {
    return solver->doomed;
}

static void start_over(const struct attempt *attempt) {
    const struct wfc_solver *solver = attempt->solver;
    size_t lane = (size_t)(attempt->lane - solver->wave.lanes);
    for (const struct saved *s = solver->start; s < solver->start + solver->start_count; s++)
        for (size_t done = 0; done < s->size; done += s->copy_size)
            memcpy(s->live + lane * s->stride + done, s->copy,
                   s->size - done < s->copy_size ? s->size - done : s->copy_size);
    attempt->lane->history.tail = 0;
    attempt->run->attempts++;
}

static void show(const struct attempt *attempt, uint32_t emptied) {
    if (attempt->watcher)
        attempt->watcher->see(attempt->watcher->context, attempt->solver, emptied);
}

/* Notes the contradiction that the last observation led to, which has been taken back. */
static void note_contradiction(const struct attempt *attempt) {
    struct wfc_run *run = attempt->run;
    struct wave *wave = &attempt->solver->wave;
    struct lane *lane = attempt->lane;
    if (run->contradictions++ > 0 && !attempt->watcher)
        return;
    uint64_t *domain = wave_change(wave, lane->choice.cell);
    memset(domain, 0, wave->words * sizeof *domain);
    bits_add(domain, lane->choice.state);
    uint32_t emptied = find_emptied(attempt->solver) - lane->first;
    wave_abandon(wave, lane);
    if (run->contradictions == 1) {
        const uint32_t *keys = wave->ties.keys + lane->first;
        uint32_t decided = 0;
        for (size_t place = 0; place < wave->place_count; place++)
            decided += keys[place] == TIES_DECIDED;
        run->decided = decided;
        run->emptied = emptied;
    }
    show(attempt, emptied);
}

static uint64_t steps_left(const struct attempt *attempt) {
    const struct wfc_run *run = attempt->run;
    return attempt->solver->wave.problem->budget - run->observations - run->backtracks;
}

static void end(struct attempt *attempt, enum wfc_outcome outcome) {
    attempt->run->outcome = outcome;
    attempt->ended = true;
    if (attempt->lane->history.capacity > KEPT_HISTORY)
        trail_free(&attempt->lane->history);
}

/* Bans what the last observation chose, and takes back earlier ones until propagation holds. */
static void backtrack(struct attempt *attempt) {
    struct wave *wave = &attempt->solver->wave;
    struct lane *lane = attempt->lane;
    do {
        if (steps_left(attempt) == 0) {
            end(attempt, WFC_OVER_BUDGET);
            return;
        }
        attempt->run->backtracks++;
        bits_remove(wave_change(wave, lane->choice.cell), lane->choice.state);
        wave->abandoned = false;
        wave->kernel->propagate(wave);
        wave_remember(wave, false);
        attempt->run->contradictions += wave->abandoned;
    } while (wave->abandoned && wave_recall(wave, lane));
    if (wave->abandoned)
        end(attempt, WFC_CONTRADICTION);
}

/* Follows the policy after a contradiction. */
static void recover(struct attempt *attempt) {
    enum wfc_policy policy = attempt->solver->wave.problem->policy;
    if (policy == WFC_BACKTRACK)
        backtrack(attempt);
    else if (policy == WFC_FAIL)
        end(attempt, WFC_CONTRADICTION);
    else if (steps_left(attempt) == 0)
        end(attempt, WFC_OVER_BUDGET);
    else
        start_over(attempt);
}

static void set_running(struct attempt *attempt) {
    uint64_t granted = attempt->interval - attempt->run->observations % attempt->interval;
    attempt->granted = granted < steps_left(attempt) ? granted : steps_left(attempt);
    attempt->lane->granted = attempt->granted;
    attempt->lane->state = LANE_RUNNING;
}

static void read_map(const struct attempt *attempt) {
    const struct wave *wave = &attempt->solver->wave;
    const uint64_t *domains = wave_domain(wave, attempt->lane->first);
    size_t places = wave->place_count, words = wave->words;
    uint16_t *map = attempt->solver->maps + (size_t)(attempt->lane - wave->lanes) * places;
    for (size_t place = 0; words == 1 && place < places; place++)
        map[place] = (uint16_t)bits_lowest(domains[place], 0);
    for (size_t place = 0; words > 1 && place < places; place++)
        map[place] = (uint16_t)bits_only(domains + place * words, words);
}

/* Deals with a lane that has stopped running. */
static void attend(struct attempt *attempt) {
    const struct lane *lane = attempt->lane;
    attempt->run->observations += attempt->granted - lane->granted;
    if (lane->state == LANE_FINISHED) {
        read_map(attempt);
        end(attempt, WFC_FINISHED);
    } else if (lane->state == LANE_CONTRADICTION) {
        note_contradiction(attempt);
        recover(attempt);
    } else if (steps_left(attempt) == 0) {
        end(attempt, WFC_OVER_BUDGET);
    }
    if (attempt->ended)
        return;
    if (lane->granted == 0)
        show(attempt, WFC_NO_CELL);
    set_running(attempt);
}

static bool solve(struct wfc_solver *solver, const struct rng *rngs, size_t count,
                  const struct wfc_watcher *watcher, struct wfc_run *runs) {
    struct wave *wave = &solver->wave;
    struct attempt attempts[WFC_MAX_LANES];
    size_t running = 0;
    for (size_t i = 0; i < wave->lane_count; i++)
        wave->lanes[i].state = LANE_PAUSED;
    for (size_t i = 0; i < count; i++) {
        attempts[i] = (struct attempt){
            .solver = solver,
            .lane = &wave->lanes[i],
            .run = &runs[i],
            .watcher = watcher,
            .interval = watcher ? watcher->interval : POLL_STATES / wave->state_count,
        };
        runs[i] = (struct wfc_run){.emptied = solver->doomed};
        wave->lanes[i].rng = rngs[i];
        start_over(&attempts[i]);
        show(&attempts[i], solver->doomed);
        if (solver->doomed == WFC_NO_CELL) {
            set_running(&attempts[i]);
            running++;
        } else {
            runs[i].contradictions = 1;
            end(&attempts[i], WFC_CONTRADICTION);
        }
    }
    while (running > 0 && !stop_requested()) {
        wave->kernel->advance(wave);
        for (size_t i = 0; i < count; i++) {
            if (attempts[i].ended || wave->lanes[i].state == LANE_RUNNING)
                continue;
            attend(&attempts[i]);
            running -= attempts[i].ended;
        }
    }
    return running == 0;
}

bool wfc_solve(struct wfc_solver *solver, struct rng rng, const struct wfc_watcher *watcher,
               struct wfc_run *run) {
    return solve(solver, &rng, 1, watcher, run);
}

bool wfc_solve_many(struct wfc_solver *solver, const struct rng *rngs, size_t count,
                    struct wfc_run *runs) {
    return solve(solver, rngs, count, NULL, runs);
}

const uint16_t *wfc_solver_lane_map(const struct wfc_solver *solver, size_t lane) {
    return solver->maps + lane * solver->wave.place_count;
}

const uint16_t *wfc_solver_map(const struct wfc_solver *solver) {
    return wfc_solver_lane_map(solver, 0);
}

const uint64_t *wfc_solver_domain(const struct wfc_solver *solver, size_t cell) {
    return wave_domain(&solver->wave, cell);
}
