/* Tuning against any metrics: a survey of the ranges, generations of CMA-ES from the best of that,
 * and a final among the last candidates. */
#include "tune/search.h"

#include "optimise/cma.h"
#include "stats/design.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double SURVEY_SHARE = 0.1, FINAL_SHARE = 0.15; /* of the search's trials */
enum { SURVEY_POPULATIONS = 4 };                            /* its size */

/* A bound is kept to by this many of the confirmation's standard errors, so that the confirmation
 * can show it. */
static const double MARGIN = 3;

static const double WHOLE_SPREAD = 0.4; /* the least, in steps from one whole number to the next */

struct merit {
    double excess, loss; /* less is better, and the excess over the bounds counts first */
    size_t row;
};

/* Rows of places in the ranges: the population, then its centre, and in the final three more. */
struct generation {
    double *places;
    struct contender *contenders;
    struct merit *merits;
    size_t *order;
};

static struct merit merit_of(const struct tuning *tuning, const struct moments *seen, size_t row) {
    struct merit merit = {.row = row};
    for (size_t i = 0; i < tuning->goal_count; i++) {
        const struct tune_goal *goal = &tuning->goals[i];
        double mean = seen[i].mean;
        if (seen[i].count == 0)
            return (struct merit){INFINITY, INFINITY, row};
        if (goal->role == GOAL_BOUND) {
            double variance = seen[i].count > 1 ? moments_variance(&seen[i]) : 0;
            double margin = fmin(MARGIN * sqrt(variance / (double)tuning->confirm),
                                 (goal->max - goal->min) / 4);
            double over = mean + margin - goal->max, under = goal->min - mean + margin;
            double size = fabs(over > under ? goal->max : goal->min);
            merit.excess += fmax(fmax(over, under), 0) / (size > 0 ? size : 1);
        } else if (goal->role == GOAL_TARGET) {
            double miss = (2 * mean - goal->min - goal->max) / (goal->max - goal->min);
            merit.loss += miss * miss;
        } else {
            merit.loss += goal->role == GOAL_MAXIMISE ? -mean : mean;
        }
    }
    return merit;
}

static int by_merit(const void *left, const void *right) {
    const struct merit *a = left, *b = right;
    if (a->excess != b->excess)
        return a->excess < b->excess ? -1 : 1;
    if (a->loss != b->loss)
        return a->loss < b->loss ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static bool measure(struct tune_search *search, struct generation *generation, size_t count,
                    uint64_t trials, struct error *err) {
    const struct tuning *tuning = search->tuning;
    for (size_t row = 0; row < count; row++) {
        double values[TUNING_MOST_SETTINGS];
        tune_values(tuning, generation->places + row * tuning->varied_count, values);
        generation->contenders[row] = (struct contender){tuning_settings(tuning, values, err)};
        if (!generation->contenders[row].settings)
            return false;
    }
    return tune_measure(search, generation->contenders, count,
                        &(struct measuring){tuning->goals, tuning->goal_count, trials, true}, err);
}

static void rank(const struct tuning *tuning, struct generation *generation, size_t count) {
    for (size_t row = 0; row < count; row++)
        generation->merits[row] = merit_of(tuning, generation->contenders[row].seen, row);
    qsort(generation->merits, count, sizeof *generation->merits, by_merit);
    for (size_t i = 0; i < count; i++)
        generation->order[i] = generation->merits[i].row;
}

/* With Wilson's interval if it is a rate. */
static struct interval estimate(const struct contender *contender, size_t goal) {
    uint64_t count = contender->seen[goal].count;
    return contender->ones[goal] + contender->zeros[goal] == count
               ? interval_wilson(contender->ones[goal], count)
               : interval_mean(&contender->seen[goal]);
}

static void note_metrics(struct tune_search *search, const struct contender *centre) {
    for (size_t i = 0; i < search->tuning->goal_count; i++) {
        const struct tune_goal *goals = search->tuning->goals;
        size_t first = 0;
        while (strcmp(goals[first].metric->text, goals[i].metric->text) != 0)
            first++;
        if (first == i)
            tune_note_metric(search->course, goals[i].metric->text, search->spent,
                             estimate(centre, i));
    }
}

/* A local search is lost where a metric is flat, as a rate of 0 is. `best` gets the best of the
 * start and a Latin hypercube. */
static bool survey(struct tune_search *search, struct generation *generation, const double *start,
                   double *best, struct error *err) {
    const struct tuning *tuning = search->tuning;
    size_t n = tuning->varied_count;
    double trials = SURVEY_SHARE * (double)tuning->search;
    size_t count = (size_t)fmin((double)(SURVEY_POPULATIONS * cma_population(n)), trials / 2);
    double *spread = design_latin((uint64_t)tuning->experiment->seed, count - 1, n);
    memcpy(generation->places, start, n * sizeof *start);
    memcpy(generation->places + n, spread, (count - 1) * n * sizeof *spread);
    free(spread);
    tune_note_centre(search, start);
    if (!measure(search, generation, count, (uint64_t)trials / count, err))
        return false;
    note_metrics(search, &generation->contenders[0]);
    rank(tuning, generation, count);
    memcpy(best, generation->places + generation->order[0] * n, n * sizeof *best);
    return true;
}

/* Later generations get more trials, up to three times the first's, as differences shrink. `mean`
 * gets the mean of the last quarter's centres. */
static bool evolve(struct tune_search *search, struct cma *cma, struct generation *generation,
                   double *mean, struct error *err) {
    const struct tuning *tuning = search->tuning;
    size_t n = tuning->varied_count, population = cma_population(n);
    double each =
        (1 - SURVEY_SHARE - FINAL_SHARE) * (double)tuning->search / (double)(population + 1);
    size_t count = (size_t)fmin(20 + 8 * (double)n, each / 2), averaged = (count + 3) / 4;
    double *centre = generation->places + population * n;
    for (size_t g = 0; g < count; g++) {
        double trials = each / (double)count * (0.5 + ((double)g + 0.5) / (double)count);
        cma_ask(cma, generation->places);
        cma_centre(cma, centre);
        tune_note_centre(search, centre);
        if (!measure(search, generation, population + 1, (uint64_t)trials, err))
            return false;
        note_metrics(search, &generation->contenders[population]);
        rank(tuning, generation, population);
        cma_tell(cma, generation->order);
        cma_centre(cma, centre);
        for (size_t i = 0; g + averaged >= count && i < n; i++)
            mean[i] += centre[i] / (double)averaged;
    }
    return true;
}

bool tune_by_cma(struct tune_search *search, struct error *err) {
    const struct tuning *tuning = search->tuning;
    size_t n = tuning->varied_count, population = cma_population(n);
    size_t rows = SURVEY_POPULATIONS * population, finalists = population + 4;
    struct arena arena = {0};
    struct generation generation = {arena_alloc(&arena, rows * n, sizeof(double)),
                                    arena_alloc(&arena, rows, sizeof(struct contender)),
                                    arena_alloc(&arena, rows, sizeof(struct merit)),
                                    arena_alloc(&arena, rows, sizeof(size_t))};
    double *mean = arena_alloc(&arena, 3 * n, sizeof *mean), *start = mean + n,
           *surveyed = start + n;
    double least_spread[TUNING_MOST_SETTINGS] = {0};
    for (size_t i = 0; i < n; i++) {
        const struct varied *varied = &tuning->varied[i];
        start[i] = varied_place(varied, varied->start);
        if (varied->whole)
            least_spread[i] = WHOLE_SPREAD * (1 - varied_place(varied, varied->to - 1));
    }
    bool ok = survey(search, &generation, start, surveyed, err);
    struct cma *cma = cma_new(n, surveyed, least_spread, (uint64_t)tuning->experiment->seed);
    ok = ok && evolve(search, cma, &generation, mean, err);
    memcpy(generation.places + (population + 1) * n, mean, 3 * n * sizeof *mean);
    ok = ok &&
         measure(search, &generation, finalists, (tuning->search - search->spent) / finalists, err);
    if (ok) {
        rank(tuning, &generation, finalists);
        tune_values(tuning, generation.places + generation.order[0] * n, search->answer);
        tune_note_centre(search, generation.places + generation.order[0] * n);
    }
    search->course->method =
        "The tuned settings were found by CMA-ES, which started from the best of a survey of the "
        "ranges, with all candidates of a generation on the same "
        "trials, and chosen in a final among its last candidates. The trials of this result had "
        "no part in that, so its estimates are not inflated by the choice.";
    cma_free(cma);
    arena_free(&arena);
    return ok;
}
