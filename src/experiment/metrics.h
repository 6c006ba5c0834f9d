/* The metrics of one point's trials, gathered into batches. Metrics are numbered in the order first
 * met and stay so from point to point. A zeroed set is empty. */
#pragma once

#include "experiment/experiment.h"
#include "stats/batches.h"

enum { METRIC_BATCHES = 256 };

struct metric {
    struct batch *batches; /* METRIC_BATCHES of them, made by the first value */
    double least, most;
    double latest;             /* the value last added; NaN until there is one */
    bool binary;               /* every value is 0 or 1 */
    bool listed;               /* by this point, with or without a value */
    const char *prefix, *name; /* as last given to metrics_add_fixed */
};

struct metrics {
    struct names names;
    struct metric *items;

    size_t capacity, next, batch;
    uint64_t clusters;
};

/* Forgets all values, ready for a point whose trials fall into `clusters`, as in its plan. */
void metrics_start(struct metrics *metrics, uint64_t clusters);

void metrics_add_trial(struct metrics *metrics, const struct study *study, const void *point,
                       uint64_t trial, const struct record *record);

/* Adds the names of all that the experiment's points can yield. */
void metrics_list(struct metrics *metrics, const struct experiment *experiment);

/* A metric's batches, which are all empty if it has no value. */
const struct batch *metrics_batches(const struct metrics *metrics, const char *name);

/* A metric's mean: with Wilson's interval if it is a rate of independent trials. */
struct interval metrics_mean(const struct metrics *metrics, size_t index);

void metrics_free(struct metrics *metrics);
