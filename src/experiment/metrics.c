#include "experiment/metrics.h"

#include "base/mem.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void clear(struct metric *metric) {
    if (metric->batches && metric->least <= metric->most)
        memset(metric->batches, 0, METRIC_BATCHES * sizeof *metric->batches);
    *metric = (struct metric){metric->batches, INFINITY, -INFINITY, NAN, true, false};
}

static size_t index_of(struct metrics *metrics, const char *name) {
    size_t known = metrics->names.count, at = names_add(&metrics->names, name);
    if (at == known) {
        metrics->items =
            mem_reserve(metrics->items, &metrics->capacity, at + 1, sizeof *metrics->items);
        metrics->items[at].batches = NULL;
        clear(&metrics->items[at]);
    }
    return at;
}

static inline void add_at(struct metrics *metrics, size_t at, double value) {
    metrics->next = at + 1;
    struct metric *metric = &metrics->items[at];
    metric->listed = true;
    metric->latest = value;
    if (!isfinite(value))
        return;
    if (!metric->batches)
        metric->batches = mem_alloc(METRIC_BATCHES, sizeof *metric->batches);
    metric->batches[metrics->batch].sum += value;
    metric->batches[metrics->batch].count++;
    metric->least = value < metric->least ? value : metric->least;
    metric->most = value > metric->most ? value : metric->most;
    metric->binary &= value == 0 || value == 1;
}

/* Trials give their metrics in the same order, so the one after the last is tried first. */
void metrics_add(struct metrics *metrics, const char *name, double value) {
    size_t at = metrics->next;
    if (at >= metrics->names.count || strcmp(metrics->names.items[at], name) != 0)
        at = index_of(metrics, name);
    add_at(metrics, at, value);
}

void metrics_add_fixed(struct metrics *metrics, const char *prefix, const char *name,
                       double value) {
    size_t at = metrics->next;
    if (at >= metrics->names.count || metrics->items[at].prefix != prefix ||
        metrics->items[at].name != name) {
        char *whole = g_strconcat(prefix, name, NULL);
        at = index_of(metrics, whole);
        metrics->items[at].prefix = prefix;
        metrics->items[at].name = name;
        g_free(whole);
    }
    add_at(metrics, at, value);
}

void metrics_start(struct metrics *metrics, uint64_t clusters) {
    for (size_t i = 0; i < metrics->names.count; i++)
        clear(&metrics->items[i]);
    metrics->clusters = clusters;
}

void metrics_add_trial(struct metrics *metrics, const struct study *study, const void *point,
                       uint64_t trial, const struct record *record) {
    metrics->batch = (metrics->clusters ? trial % metrics->clusters : trial) % METRIC_BATCHES;
    metrics->next = 0;
    study->metrics(point, record, metrics);
}

void metrics_list(struct metrics *metrics, const struct experiment *experiment) {
    for (size_t i = 0; i < experiment->point_count; i++)
        metrics_add_trial(metrics, experiment->study, experiment->points[i].data, 0, NULL);
}

const struct batch *metrics_batches(const struct metrics *metrics, const char *name) {
    static const struct batch empty[METRIC_BATCHES];
    size_t at = names_find(&metrics->names, name);
    return at == NAMES_ABSENT || !metrics->items[at].batches ? empty : metrics->items[at].batches;
}

struct interval metrics_mean(const struct metrics *metrics, size_t index) {
    const struct metric *metric = &metrics->items[index];
    const struct batch *batches = metrics_batches(metrics, metrics->names.items[index]);
    struct batch total = batches_total(batches, METRIC_BATCHES);
    if (metric->binary && !metrics->clusters)
        return interval_wilson((uint64_t)total.sum, (uint64_t)total.count);
    return batches_mean(batches, METRIC_BATCHES);
}

void metrics_free(struct metrics *metrics) {
    for (size_t i = 0; i < metrics->names.count; i++)
        free(metrics->items[i].batches);
    names_free(&metrics->names);
    free(metrics->items);
    *metrics = (struct metrics){0};
}
