/* One trial's named numbers. Names are numbered in the order first met and stay so, from trial to
 * trial and from point to point. A zeroed set is empty. */
#pragma once

#include "run/work.h"

struct metrics {
    struct names names;
    double *values; /* by name; NaN where this trial has none */

    size_t capacity, next;
};

/* Replaces the values with those of one trial. */
void metrics_measure(struct metrics *metrics, const struct work *work, const void *point,
                     const struct record *record);

void metrics_free(struct metrics *metrics);
