/* How a result's points were arrived at, where a sequence of batches chose them, as in tuning or
 * training. It is stored beside the trials that confirm them, in the tables course/..., and
 * report/course.h shows it. */
#pragma once

#include "base/hash.h"
#include "hdf5/writer.h"
#include "stats/interval.h"

enum { COURSE_MOST_TABLES = 8 };

/* A zeroed one is empty. */
struct course {
    const char *command;   /* that makes the result again, such as "boardlab tune roads.yaml" */
    const char *method;    /* a paragraph for the report */
    struct hash128 digest; /* batch_runner_digest */
    struct table *tables[COURSE_MOST_TABLES];
    size_t table_count;
};

/* Lines against `x`, in a panel for each quantity. */
struct course_figure {
    const char *name, *title, *caption, *x_label, *y_label;
    bool log_y, percent_y;
};

/* Figures are drawn in the order added, before the study's own. */
void course_add_figure(struct course *course, const struct course_figure *figure);

/* One point of a figure's line. `quantity` and `series` may be "", and an interval's ends NaN. */
void course_add_value(struct course *course, const char *figure, const char *quantity,
                      const char *series, double x, struct interval value);

/* A table of the driver's own, such as "course/rounds", which is made if need be. */
struct table *course_table(struct course *course, const char *name);

void course_write(struct writer *writer, const struct course *course);
void course_free(struct course *course);
