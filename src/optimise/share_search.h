/* Looks for weights that give target shares, knowing the model only through noisy
 * measurements.
 *
 * Each step is a damped Gauss-Newton step on the log weights, within a trust radius. The slopes
 * start as those of independent draws and are corrected by Broyden's rule. Shares jump where two
 * entropies change order, so a descent can stall; the search then measures the slopes, or starts
 * again near its best weights. It is seeded and uses only exact arithmetic, so it repeats. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { SEARCH_MAX_TARGETS = 64, SEARCH_MAX_PARAMETERS = 1024 };

/* Means over the finished maps of a batch; all NaN if there were none. */
struct measurement {
    double shares[SEARCH_MAX_TARGETS], errors[SEARCH_MAX_TARGETS]; /* standard errors */
    double parameter_shares[SEARCH_MAX_PARAMETERS];
    uint64_t trials, finished, contradictions;
};

struct share_search {
    size_t parameter_count, target_count;
    const double *targets;
    const bool *counts_towards; /* by target and parameter: whether the parameter's cells are the
                                   target's */
    const double *tolerances;   /* by target, above 0; the search aims well inside them */
    uint64_t seed, maps;        /* the most maps to measure */

    /* Measures so many new maps, with each parameter's weight multiplied by e to its `logs`. */
    bool (*measure)(void *context, const double *logs, uint64_t maps, struct measurement *out,
                    struct error *err);
    /* Is told of each measurement that is the best so far. */
    void (*improved)(void *context, const double *logs, const struct measurement *seen);
    void *context;
};

/* Fills `logs`, by parameter, with the best found. */
bool share_search_run(const struct share_search *search, double *logs, struct error *err);
