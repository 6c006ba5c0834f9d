/* An experiment's `tune` block, read and checked: what is varied, to what end, at what cost. */
#pragma once

#include "tune/tune.h"

enum { TUNING_MOST_SETTINGS = 100, TUNING_MOST_GOALS = 32 };

extern const struct setting tune_settings[], vary_settings[], target_settings[], bound_settings[];

struct varied {
    struct dotted key;
    struct place place;
    double from, to, start, c_end;
    double written; /* the experiment's own value; NaN if it leaves that to a default */
    int log;
    bool whole;
};

enum tuning_method { TUNING_AUTO, TUNING_CMA, TUNING_SPSA };

/* All that it points to lives as long as the experiment. */
struct tuning {
    const struct experiment *experiment;
    struct varied varied[TUNING_MOST_SETTINGS];
    size_t varied_count;
    struct tune_goal goals[TUNING_MOST_GOALS]; /* bounds come last */
    size_t goal_count;
    enum tuning_method method; /* never TUNING_AUTO */
    const char *engine;        /* the one that all varied settings belong to, or NULL */
    double r_end;

    /* Trials below `confirm` are kept for the confirmation, which runs each of them twice. */
    uint64_t search, confirm;
    uint64_t span;  /* the trial numbers that points are set up for */
    uint64_t cycle; /* if not 0, trials equal modulo this are alike, as when openings run out */
};

bool tuning_read(const struct experiment *experiment, struct tuning *tuning, struct error *err);

/* Equal for tunings that take the same path. */
struct hash128 tuning_key(const struct tuning *tuning);

/* As tune_run. Adds the tuned settings to `paste`, as YAML, before `options->then` is called. */
bool tuning_run(const struct tuning *tuning, const struct run_options *options, struct text *paste,
                struct error *err);

/* Between a setting's value and its place in its range, from 0 to 1. A value has the digits that
 * are printed. A whole number is rounded up from the fraction 1 - `dither`. */
double varied_place(const struct varied *varied, double value);
double varied_value(const struct varied *varied, double place, double dither);

/* The study's settings with these values of the varied ones. */
const struct node *tuning_settings(const struct tuning *tuning, const double *values,
                                   struct error *err);

void *tuning_point(const struct tuning *tuning, const struct node *settings,
                   struct point_plan *plan, struct error *err);
