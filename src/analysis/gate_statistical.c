#include "analysis/gate.h"

#include "base/mem.h"
#include "base/stop.h"
#include "report/format.h"
#include "run/metrics.h"
#include "store/trials.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

struct test {
    size_t point;
    const char *metric;
    double was, now;
    struct difference difference;
    bool fraction; /* all its values lie from 0 to 1 */
};

struct side {
    struct result *result;
    struct trial_source *source;
    struct metrics metrics;
};

struct tests {
    struct test *items;
    size_t count, capacity;
};

static bool gather(struct side *side, size_t point, uint64_t trials, uint64_t clusters,
                   struct error *err) {
    const struct experiment *experiment = side->result->experiment;
    metrics_start(&side->metrics, clusters);
    bool ok = trial_source_seek(side->source, point, err);
    for (uint64_t trial = 0; ok && trial < trials; trial++) {
        const struct record *record = trial_source_read(side->source, trial, err);
        ok = record && stop_check(err);
        if (ok)
            metrics_add_trial(&side->metrics, experiment->work, experiment->points[point].data,
                              trial, record);
    }
    return ok;
}

static bool within_unit(const struct metrics *metrics, const char *name) {
    size_t at = names_find(&metrics->names, name);
    return at == NAMES_ABSENT || (metrics->items[at].least >= 0 && metrics->items[at].most <= 1);
}

static uint64_t clusters_of(const struct result *result, size_t point) {
    return result->experiment->points[point].plan.clusters;
}

/* Trials that share an opening are one piece of evidence. */
static uint64_t independent_trials(const struct pairing *pairing, const struct point_pair *pair) {
    uint64_t least = pair_trials(pair);
    const uint64_t clusters[] = {clusters_of(pairing->old, pair->old),
                                 clusters_of(pairing->new, pair->new)};
    for (size_t i = 0; i < COUNT_OF(clusters); i++)
        least = clusters[i] && clusters[i] < least ? clusters[i] : least;
    return least;
}

static bool test_pair(struct side *old, struct side *new, const struct point_pair *pair,
                      struct tests *tests, struct error *err) {
    uint64_t was = clusters_of(old->result, pair->old), now = clusters_of(new->result, pair->new);
    if (!gather(old, pair->old, pair_trials(pair), was ? was : now, err) ||
        !gather(new, pair->new, pair_trials(pair), now ? now : was, err))
        return false;
    for (size_t i = 0; i < old->metrics.names.count; i++) {
        const char *name = old->metrics.names.items[i];
        const struct batch *a = metrics_batches(&old->metrics, name),
                           *b = metrics_batches(&new->metrics, name);
        struct test test = {pair->old,
                            name,
                            batches_mean(a, METRIC_BATCHES).value,
                            batches_mean(b, METRIC_BATCHES).value,
                            batches_difference(a, b, METRIC_BATCHES),
                            within_unit(&old->metrics, name) && within_unit(&new->metrics, name)};
        if (isnan(test.difference.p))
            continue;
        tests->items = mem_reserve(tests->items, &tests->capacity, tests->count + 1, sizeof test);
        tests->items[tests->count++] = test;
    }
    return true;
}

static double threshold_of(const struct tests *tests, double alpha) {
    double *p = mem_alloc(tests->count, sizeof *p);
    for (size_t i = 0; i < tests->count; i++)
        p[i] = tests->items[i].difference.p;
    double threshold = holm_threshold(p, tests->count, alpha);
    free(p);
    return threshold;
}

static void add_shift(struct findings *findings, const char *subject, const struct test *test) {
    struct interval change = test->difference.interval;
    findings_add(findings, "statistical",
                 arena_printf(&findings->arena, "%s, %s", subject, test->metric), VERDICT_FAIL,
                 "it was %s and is %s, a change of %s [%s, %s], p = %.2g",
                 format_number(test->was).text, format_number(test->now).text,
                 format_number(change.value).text, format_number(change.low).text,
                 format_number(change.high).text, test->difference.p);
}

static void judge(const struct pairing *pairing, const struct tests *tests,
                  struct statistical_limits limits, struct findings *findings) {
    double threshold = threshold_of(tests, limits.alpha);
    size_t next = 0;
    for (const struct point_pair *pair = pairing->pairs; pair < pairing->pairs + pairing->count;
         pair++) {
        const char *subject = findings_subject(pairing->old, pair->old);
        size_t first = next, before = findings->count;
        for (; next < tests->count && tests->items[next].point == pair->old; next++) {
            const struct test *test = &tests->items[next];
            double matters = limits.min_effect * (test->fraction ? 1 : fabs(test->was));
            if (test->difference.p < threshold && fabs(test->difference.interval.value) >= matters)
                add_shift(findings, subject, test);
        }
        if (pair->new == POINT_MISSING || findings->count > before)
            continue;
        /* No p can be smaller than that of all trials falling one way. */
        uint64_t independent = independent_trials(pairing, pair);
        if (next == first || exp2(1 - (double)independent) >= threshold)
            findings_add(findings, "statistical", subject, VERDICT_INCONCLUSIVE,
                         "%" PRIu64 " %s are too few to show any shift", independent,
                         independent < pair_trials(pair) ? "distinct openings" : "trials");
        else
            findings_add(findings, "statistical", subject, VERDICT_PASS,
                         "none of %zu metrics has shifted, over %" PRIu64 " trials", next - first,
                         pair_trials(pair));
    }
}

bool gate_statistical(const struct pairing *pairing, struct statistical_limits limits,
                      struct findings *findings, struct error *err) {
    const struct schema *schema = pairing->old->experiment->work->schema;
    struct side old = {.result = pairing->old,
                       .source = trial_source_new(pairing->old->reader, schema)};
    struct side new = {.result = pairing->new,
                       .source = trial_source_new(pairing->new->reader, schema)};
    struct tests tests = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < pairing->count; i++)
        ok = pairing->pairs[i].new == POINT_MISSING ||
             test_pair(&old, &new, &pairing->pairs[i], &tests, err);
    if (ok)
        judge(pairing, &tests, limits, findings);
    free(tests.items);
    trial_source_free(old.source);
    trial_source_free(new.source);
    metrics_free(&old.metrics);
    metrics_free(&new.metrics);
    return ok;
}
