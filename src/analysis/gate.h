/* The checks of the regression gate. Each adds its findings. */
#pragma once

#include "analysis/findings.h"

/* Fails each old point that the new result lacks, and notes fixed settings that have changed. */
void gate_points(const struct pairing *pairing, struct findings *findings);

bool gate_exact(const struct pairing *pairing, struct findings *findings, struct error *err);

struct statistical_limits {
    double alpha;      /* the chance of any false alarm in the whole comparison */
    double min_effect; /* in a rate, share or score; as a fraction of the old mean for the rest */
};

bool gate_statistical(const struct pairing *pairing, struct statistical_limits limits,
                      struct findings *findings, struct error *err);

/* `max_slowdown` is a fraction. */
bool gate_time(const struct pairing *pairing, double max_slowdown, struct findings *findings,
               struct error *err);
