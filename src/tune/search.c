#include "tune/search.h"

#include "base/mem.h"
#include "experiment/metrics.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

struct taking {
    const struct trial_batch *batch;
    const struct measuring *measuring;
    struct contender *contenders;
    struct metrics metrics;
};

static void take(void *user, size_t point, uint64_t trial, const struct record *record) {
    struct taking *taking = user;
    struct metrics *metrics = &taking->metrics;
    for (size_t i = 0; i < metrics->names.count; i++)
        metrics->items[i].latest = NAN;
    metrics_add_trial(metrics, taking->batch->study, taking->batch->points[point].data, trial,
                      record);
    for (size_t i = 0; i < taking->measuring->goal_count; i++) {
        size_t at = names_find(&metrics->names, taking->measuring->goals[i].metric->text);
        double value = at == NAMES_ABSENT ? NAN : metrics->items[at].latest;
        struct contender *contender = &taking->contenders[point];
        if (isfinite(value))
            moments_add(&contender->seen[i], value);
        contender->ones[i] += value == 1;
        contender->zeros[i] += value == 0;
    }
}

/* The first of so many unused trials in a row, none of them like one of the confirmation's. */
static uint64_t claim_trials(struct tune_search *search, uint64_t count) {
    uint64_t first = search->next_trial, cycle = search->tuning->cycle;
    if (cycle && first % cycle + count > cycle)
        first += cycle - first % cycle;
    uint64_t within = cycle ? first % cycle : first;
    if (within < search->tuning->confirm)
        first += search->tuning->confirm - within;
    search->next_trial = first + count;
    assert(cycle || search->next_trial <= search->tuning->span);
    return first;
}

static bool check_met(const struct taking *taking, struct error *err) {
    const struct names *met = &taking->metrics.names;
    for (size_t i = 0; i < taking->measuring->goal_count; i++) {
        const struct node *metric = taking->measuring->goals[i].metric;
        if (names_find(met, metric->text) == NAMES_ABSENT) {
            error_at(err, metric->place, "none of the first trials gave the metric \"%.80s\"",
                     metric->text);
            return error_suggest(err, metric->text, met->items, met->count);
        }
    }
    return true;
}

bool tune_measure(struct tune_search *search, struct contender *contenders, size_t count,
                  const struct measuring *measuring, struct error *err) {
    const struct tuning *tuning = search->tuning;
    uint64_t distinct = tuning->cycle ? tuning->cycle - tuning->confirm : UINT64_MAX;
    struct batch_point *points = mem_alloc(count, sizeof *points);
    struct taking taking = {.measuring = measuring, .contenders = contenders};
    const struct trial_batch batch = {tuning->experiment->study,
                                      points,
                                      count,
                                      measuring->trials < distinct ? measuring->trials : distinct,
                                      take,
                                      &taking};
    taking.batch = &batch;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct point_plan plan;
        void *point = tuning_point(tuning, contenders[i].settings, &plan, err);
        uint64_t first =
            i && measuring->shared ? points[0].first : claim_trials(search, batch.count);
        points[i] = (struct batch_point){point, first, plan.parts, plan.items};
        ok = point != NULL;
    }
    ok = ok && batch_run(search->runner, &batch, err) && (search->spent || check_met(&taking, err));
    search->spent += count * batch.count;
    metrics_free(&taking.metrics);
    free(points);
    return ok;
}

void tune_values(const struct tuning *tuning, const double *places, double *values) {
    for (size_t i = 0; i < tuning->varied_count; i++)
        values[i] = varied_value(&tuning->varied[i], places[i], 0.5);
}

void tune_note_centre(struct tune_search *search, const double *places) {
    for (size_t i = 0; i < search->tuning->varied_count; i++) {
        const struct varied *varied = &search->tuning->varied[i];
        tune_note_setting(search->course, varied->key.text, search->spent,
                          varied_value(varied, places[i], 0.5));
    }
}
