/* What an experiment asks of its results beyond the study's own summary: chosen metrics, a baseline
 * and figures. All of it is checked before any work starts. */
#pragma once

#include "config/settings.h"

#define NO_BASELINE ((size_t)-1)

/* In the order of enum plot_kind, after the choice that suits the sweep. */
enum figure_type {
    FIGURE_AUTO,
    FIGURE_LINES,
    FIGURE_POINTS,
    FIGURE_BARS,
    FIGURE_STACKED,
    FIGURE_HEAT
};

struct figure_request {
    const char *x, *y, *by, *panel, *table; /* `table` is NULL where `y` is a metric */
    const char *name, *title, *caption, *x_label, *y_label;
    int type;
    bool log_x, log_y, percent;
};

struct questions {
    const char **metrics; /* none for all */
    size_t metric_count;
    size_t baseline;
    struct figure_request *figures;
    size_t figure_count;
};

extern const struct setting figure_settings[];

struct experiment;

/* Fills the questions of an experiment whose points are set up. */
bool questions_read(struct experiment *experiment, struct error *err);

bool questions_include(const struct questions *questions, const char *metric);
