/* The summary tables of a result being assembled. */
#pragma once

#include "run/work.h"

struct summary_sink {
    const struct table *points;
    size_t point; /* the one being summed up */
    struct table **tables;
    size_t count, capacity;
};

void summary_free(struct summary_sink *sink);
