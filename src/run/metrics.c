#include "run/metrics.h"

#include "base/mem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void metrics_add(struct metrics *metrics, const char *name, double value) {
    size_t at = metrics->next;
    if (at >= metrics->names.count || strcmp(metrics->names.items[at], name) != 0) {
        at = names_add(&metrics->names, name);
        metrics->values = mem_reserve(metrics->values, &metrics->capacity, at + 1, sizeof value);
    }
    metrics->values[at] = value;
    metrics->next = at + 1;
}

void metrics_measure(struct metrics *metrics, const struct work *work, const void *point,
                     const struct record *record) {
    for (size_t i = 0; i < metrics->names.count; i++)
        metrics->values[i] = NAN;
    metrics->next = 0;
    work->metrics(point, record, metrics);
}

void metrics_free(struct metrics *metrics) {
    names_free(&metrics->names);
    free(metrics->values);
    *metrics = (struct metrics){0};
}
