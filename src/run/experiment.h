/* An experiment file, read, checked whole and set up point by point. */
#pragma once

#include "config/sweep.h"
#include "run/questions.h"
#include "run/work.h"

/* The kinds of study: the work at each index from 0, and then NULL. */
typedef const struct work *work_list(size_t index);

/* All that it takes to set an experiment up again. Journals and results hold one. */
struct origin {
    const char *root;       /* the experiment's folder, as typed */
    const char **overrides; /* KEY=VALUE, in order */
    size_t override_count;
    const char *overrides_folder; /* where those were typed, relative to the root */
    struct input *inputs;         /* the first is the experiment's file */
    size_t input_count;
};

enum design_type { DESIGN_GRID, DESIGN_LATIN, DESIGN_SOBOL };

struct point {
    void *data; /* the study's */
    struct point_plan plan;
    struct hash128 key; /* of the seed and the settings: what a point is known by */
};

struct experiment {
    struct arena arena;
    struct inputs *inputs;
    struct origin origin;
    const struct work *work;

    const char *name, *description;
    int64_t seed, trials, repeats;
    const struct node *whole;    /* the file, with the overrides applied */
    const struct node *settings; /* the study's part of it, before any sweep */
    struct questions questions;

    enum design_type design;
    size_t samples;
    struct sweep sweep;
    struct point *points;
    size_t point_count;
    struct table *point_table; /* `point`, then one column for each axis */
};

extern const struct setting experiment_settings[], design_settings[];

/* `name` is a path, or the name of a shipped experiment. */
struct experiment *experiment_load(const char *name, const char *const *overrides,
                                   size_t override_count, work_list *works, struct error *err);

/* From the inputs in `origin`, which are copied, and nothing on disk. */
struct experiment *experiment_restore(const struct origin *origin, work_list *works,
                                      struct error *err);

void experiment_free(struct experiment *experiment);

/* Adds the experiment as YAML, with overrides applied and defaults written out. */
void experiment_write(struct text *out, const struct experiment *experiment);

/* Whether an input of one name has other contents in the two; if so, adds which. The experiment's
 * own file may change, since its settings are what count. */
bool origin_inputs_differ(struct text *out, const struct origin *was, const struct origin *now);

/* What any point's plan says: the first caveat, and whether one stops early or runs commands. */
struct point_plan experiment_plan(const struct experiment *experiment);
