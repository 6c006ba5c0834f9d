/* Makes a point's maps one at a time, as its trials do, and measures nothing. A caller that goes
 * through trials in order, of small maps or as it has promised, gets them from batches made side by
 * side. */
#pragma once

#include "wfc/solver/solver.h"
#include "wfc/study/point.h"

/* Starts as {.point = point, .problem = the point's}, and must not move after its first map. */
struct wfc_generator {
    const struct wfc_point *point;
    struct wfc_problem problem;
    struct wfc_sampler *sampler; /* made for the first map */
    size_t batch;                /* that it has room for */

    /* The trials that the sampler holds. */
    uint64_t first, count;
    struct wfc_run runs[WFC_MAX_BATCH];

    uint64_t next, in_order; /* the trial after the last asked for, and how many led up to it */
    uint64_t promised_end;   /* a caller may say that it will ask for each trial up to this one */
};

/* The trial's map, which lasts until the next. Fails with ERROR_CHECK if the trial makes none. */
const uint16_t *wfc_generate(struct wfc_generator *generator, uint64_t trial, struct error *err);

void wfc_generator_free(struct wfc_generator *generator);
