/* A trial's record as named numbers. */
#include "own_metrics/measure.h"
#include "wfc/study/trial.h"

#include <math.h>

/* A result from before the table `colours` counts a pixel tag's cells, as for any other tag. */
static bool counts_pixels(const struct wfc_model *model, const struct record *record,
                          const struct wfc_group *group) {
    return wfc_is_pixel_tag(model, group) &&
           record_row_count(record, TABLE_COLOURS) ==
               model->names.count - model->overlap.first_pixel_tag;
}

uint32_t wfc_record_count(const struct wfc_model *model, const struct record *record,
                          const struct wfc_group *group) {
    if (counts_pixels(model, record, group)) {
        size_t row = (size_t)(group - model->groups) - model->overlap.first_pixel_tag;
        return (uint32_t)record_row(record, TABLE_COLOURS, row)[COLOUR_PIXELS].integer;
    }
    const int32_t *counts = record_array(
        record, ARRAY_TILE_COUNTS, record_row(record, TABLE_TRIALS, 0)[TRIAL_TILE_COUNTS].integer);
    int32_t count = 0;
    for (size_t i = 0; i < group->count; i++)
        count += counts[group->tiles[i]];
    return (uint32_t)count;
}

double wfc_record_share(const struct wfc_point *point, const struct record *record,
                        const struct wfc_group *group) {
    if (record_row(record, TABLE_TRIALS, 0)[TRIAL_OUTCOME].integer != WFC_FINISHED)
        return NAN;
    const struct wfc_problem *problem = &point->problem;
    size_t whole = counts_pixels(problem->model, record, group) ? wfc_picture_area(problem)
                                                                : wfc_cell_count(problem);
    return wfc_record_count(problem->model, record, group) / (double)whole;
}

/* NULL if the trial made no map, or an earlier release measured less of it. */
static const union value *row_if_any(const struct record *record, size_t table, size_t row) {
    return record && row < record_row_count(record, table) ? record_row(record, table, row) : NULL;
}

static double integer_in(const union value *row, size_t field) {
    return row ? (double)row[field].integer : NAN;
}

static double real_in(const union value *row, size_t field) {
    return row ? row[field].real : NAN;
}

static void add_extras(const struct wfc_point *point, const struct record *record,
                       struct metrics *out) {
    const struct table_schema *patterns = &wfc_schema.tables[TABLE_PATTERNS];
    bool has_row = record && record_row_count(record, TABLE_PATTERNS);
    for (size_t i = 0; point->extras.window && i < patterns->field_count; i++)
        metrics_add(out, patterns->fields[i].name,
                    has_row ? record_row(record, TABLE_PATTERNS, 0)[i].real : NAN);
    if (point->extras.measure)
        measure_add_metrics(record, out);
}

void wfc_metrics(const void *opaque, const struct record *record, struct metrics *out) {
    const struct wfc_point *point = opaque;
    const struct wfc_model *model = point->problem.model;
    const union value *trial = row_if_any(record, TABLE_TRIALS, 0);
    bool finished = trial && trial[TRIAL_OUTCOME].integer == WFC_FINISHED;
    double steps = integer_in(trial, TRIAL_OBSERVATIONS) + integer_in(trial, TRIAL_BACKTRACKS);
    metrics_add_fixed(out, "", "contradiction",
                      trial ? fmin(integer_in(trial, TRIAL_CONTRADICTIONS), 1) : NAN);
    metrics_add_fixed(out, "", "failure", trial ? (double)!finished : NAN);
    metrics_add_fixed(out, "", "steps", steps);
    metrics_add_fixed(out, "", "progress", real_in(trial, TRIAL_PROGRESS));
    metrics_add_fixed(out, "", "distance", real_in(trial, TRIAL_DISTANCE));

    /* Patterns are too many to mean much one by one; their colours follow them. */
    for (size_t i = model->overlap.size ? model->tile_count : 0; i < model->names.count; i++)
        metrics_add_fixed(out, "share.", model->names.items[i],
                          finished ? wfc_record_share(point, record, &model->groups[i]) : NAN);
    for (size_t i = 0; i < point->regions.cluster_count; i++) {
        const char *name = wfc_group_name(model, point->regions.clusters[i]);
        const union value *row = row_if_any(record, TABLE_CLUSTERS, i);
        metrics_add_fixed(out, "cluster_count.", name, integer_in(row, CLUSTER_COUNT));
        metrics_add_fixed(out, "cluster_size.", name, real_in(row, CLUSTER_MEAN_SIZE));
        metrics_add_fixed(out, "largest_cluster.", name, integer_in(row, CLUSTER_LARGEST));
    }
    for (size_t i = 0; i < point->regions.network_count; i++) {
        const char *name = model->edges.items[point->regions.networks[i]];
        const union value *row = row_if_any(record, TABLE_NETWORKS, i);
        metrics_add_fixed(out, "network_count.", name, integer_in(row, NETWORK_COUNT));
        metrics_add_fixed(out, "largest_network.", name, real_in(row, NETWORK_LARGEST_SHARE));
        metrics_add_fixed(out, "crossing.", name, integer_in(row, NETWORK_CROSSES));
    }
    wfc_path_metrics(point, record, out);
    add_extras(point, record, out);
}
