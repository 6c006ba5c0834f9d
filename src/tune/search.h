/* What the methods of tuning share: trials that the confirmation never sees, the measuring of
 * candidates, and the record of the path. */
#pragma once

#include "tune/tuning.h"

struct tune_search {
    const struct tuning *tuning;
    struct batch_runner *runner;
    struct course *course;
    uint64_t spent, next_trial;
    double answer[TUNING_MOST_SETTINGS]; /* values of the varied settings */
};

struct contender {
    const struct node *settings;
    struct moments seen[TUNING_MOST_GOALS]; /* by goal */
    uint64_t ones[TUNING_MOST_GOALS], zeros[TUNING_MOST_GOALS];
};

struct measuring {
    const struct tune_goal *goals;
    size_t goal_count;
    uint64_t trials; /* of each contender; cut where there are fewer distinct ones */
    bool shared;     /* whether all get the same trials */
};

/* Runs one batch, and fills each contender's `seen`. */
bool tune_measure(struct tune_search *search, struct contender *contenders, size_t count,
                  const struct measuring *measuring, struct error *err);

/* The values that places in the ranges stand for. */
void tune_values(const struct tuning *tuning, const double *places, double *values);

/* Adds where the search stands to its path. */
void tune_note_centre(struct tune_search *search, const double *places);

/* Each fills in the answer, and the course's method. */
bool tune_by_cma(struct tune_search *search, struct error *err);
bool tune_by_spsa(struct tune_search *search, struct error *err);
