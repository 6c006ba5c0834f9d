#include "wfc/study/generator.h"

#include "wfc/study/trial.h"

#include <glib.h>
#include <inttypes.h>

enum { MOST_CELLS_AHEAD = 64 * 64 };

/* A batch of trials that were not promised may be wasted. So none is made before as many maps have
 * been asked for in order, nor of maps that could keep a caller waiting. */
static size_t batch_from(const struct wfc_generator *generator, uint64_t trial) {
    const struct wfc_problem *problem = &generator->problem;
    const struct wfc_method *method = &generator->point->method;
    if (method->kind != WFC_BY_COLLAPSE)
        return 1;
    size_t best = wfc_sampler_batch(problem, method);
    if (trial < generator->promised_end)
        return MIN(best, generator->promised_end - trial);
    return generator->in_order > WFC_MAX_BATCH && wfc_cell_count(problem) <= MOST_CELLS_AHEAD ? best
                                                                                              : 1;
}

/* A solver may take gigabytes, and here their lack must be an error rather than the end of the
 * process. */
static bool start(struct wfc_generator *generator, size_t batch, struct error *err) {
    wfc_generator_free(generator);
    double bytes = (double)batch * wfc_solver_size(&generator->problem);
    void *room = g_try_malloc((size_t)bytes + 1);
    if (!room)
        return error_set(err, ERROR_SYSTEM, "out of memory: this map needs %.0f MB", bytes / 1e6);
    g_free(room);
    generator->sampler = wfc_sampler_new(&generator->problem, &generator->point->method, batch);
    generator->batch = batch;
    return true;
}

static bool explain(const struct wfc_generator *generator, uint64_t trial,
                    const struct wfc_run *run, struct error *err) {
    const struct wfc_problem *problem = &generator->problem;
    enum wfc_sampler_kind kind = generator->point->method.kind;
    if (kind == WFC_EXACT)
        return error_set(err, ERROR_CHECK, "these settings allow no map");
    if (run->outcome == WFC_OVER_BUDGET)
        return error_set(err, ERROR_CHECK, "trial %" PRIu64 " ran out of its budget of %" PRIu64,
                         trial, problem->budget);
    return error_set(
        err, ERROR_CHECK, "trial %" PRIu64 " ended in a contradiction%s", trial,
        problem->policy == WFC_FAIL && kind == WFC_BY_COLLAPSE
            ? "; set on_contradiction to restart, backtrack or repair to carry on after one"
            : "");
}

static bool make_from(struct wfc_generator *generator, uint64_t trial, struct error *err) {
    size_t count = batch_from(generator, trial);
    if (count > generator->batch && !start(generator, count, err))
        return false;
    struct rng rngs[WFC_MAX_BATCH];
    for (size_t i = 0; i < count; i++)
        rngs[i] = wfc_trial_stream(generator->point, trial + i);
    if (!wfc_sample(generator->sampler, rngs, count, generator->runs, err) ||
        !context_check(generator->problem.context, err)) {
        /* The solver may have been stopped while it propagated the start. */
        wfc_generator_free(generator);
        return false;
    }
    generator->first = trial;
    generator->count = count;
    return true;
}

const uint16_t *wfc_generate(struct wfc_generator *generator, uint64_t trial, struct error *err) {
    if (!context_check(generator->problem.context, err))
        return NULL;
    generator->in_order = trial == generator->next ? generator->in_order + 1 : 1;
    generator->next = trial + 1;
    bool held = trial - generator->first < generator->count;
    if (!held && !make_from(generator, trial, err))
        return NULL;
    size_t index = trial - generator->first;
    if (generator->runs[index].outcome == WFC_FINISHED)
        return wfc_sampler_map(generator->sampler, index);
    explain(generator, trial, &generator->runs[index], err);
    return NULL;
}

void wfc_generator_free(struct wfc_generator *generator) {
    wfc_sampler_free(generator->sampler);
    generator->sampler = NULL;
    generator->batch = generator->count = 0;
}
