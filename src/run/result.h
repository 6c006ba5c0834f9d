/* An opened result: its tables, and its experiment set up again from the inputs that it holds. */
#pragma once

#include "run/work.h"
#include "store/reader.h"

struct result {
    const char *path;
    struct reader *reader;
    struct experiment *experiment;
    const struct table *points; /* `point`, then one column for each swept key */
    struct arena arena;         /* for the caller's use too; lives as long as the result */
    struct result_cache *cache;
};

/* A whole table, read once and owned by the result. Not for per-trial tables. A summary table to
 * which no point added a row reads as empty. */
const struct table *result_table(struct result *result, const char *name, struct error *err);

/* What the study's point_new returned for this point. */
const void *result_point(const struct result *result, size_t point);

/* "weights.grass=4, size=32"; "" where nothing is swept. */
const char *result_point_label(struct result *result, size_t point);

/* Starts a row of `table` with this point's swept keys. */
void result_start_row(const struct result *result, struct table *table, size_t point);
