/* A trial's record as named numbers. */
#include "study/wfc/trial.h"

#include <math.h>

double wfc_record_share(const struct wfc_point *point, const struct record *record,
                        const struct wfc_group *group) {
    const union value *trial = record_row(record, TABLE_TRIALS, 0);
    if (trial[TRIAL_OUTCOME].integer != WFC_FINISHED)
        return NAN;
    const int32_t *counts =
        record_array(record, ARRAY_TILE_COUNTS, trial[TRIAL_TILE_COUNTS].integer);
    int32_t count = 0;
    for (size_t i = 0; i < group->count; i++)
        count += counts[group->tiles[i]];
    return count / (double)wfc_cell_count(&point->problem);
}

static void add(struct metrics *out, struct text *scratch, const char *prefix, const char *name,
                double value) {
    text_truncate(scratch, 0);
    text_add(scratch, prefix);
    text_add(scratch, name);
    metrics_add(out, scratch->bytes, value);
}

void wfc_metrics(const void *opaque, const struct record *record, struct metrics *out) {
    const struct wfc_point *point = opaque;
    const struct wfc_model *model = point->problem.model;
    const union value *trial = record_row(record, TABLE_TRIALS, 0);
    bool finished = trial[TRIAL_OUTCOME].integer == WFC_FINISHED;
    metrics_add(out, "contradiction", trial[TRIAL_CONTRADICTIONS].integer > 0);
    metrics_add(out, "failure", !finished);
    metrics_add(out, "steps",
                (double)(trial[TRIAL_OBSERVATIONS].integer + trial[TRIAL_BACKTRACKS].integer));
    metrics_add(out, "progress", trial[TRIAL_PROGRESS].real);
    metrics_add(out, "distance", trial[TRIAL_DISTANCE].real);

    struct text scratch = {0};
    /* Patterns are too many to mean much one by one; their colours follow them. */
    for (size_t i = model->overlap.size ? model->tile_count : 0; i < model->names.count; i++)
        add(out, &scratch, "share.", model->names.items[i],
            wfc_record_share(point, record, &model->groups[i]));
    for (size_t i = 0; i < point->regions.cluster_count; i++) {
        const char *name = wfc_group_name(model, point->regions.clusters[i]);
        const union value *row = finished ? record_row(record, TABLE_CLUSTERS, i) : NULL;
        add(out, &scratch, "cluster_count.", name, row ? (double)row[CLUSTER_COUNT].integer : NAN);
        add(out, &scratch, "cluster_size.", name, row ? row[CLUSTER_MEAN_SIZE].real : NAN);
        add(out, &scratch, "largest_cluster.", name,
            row ? (double)row[CLUSTER_LARGEST].integer : NAN);
    }
    for (size_t i = 0; i < point->regions.network_count; i++) {
        const char *name = model->edges.items[point->regions.networks[i]];
        const union value *row = finished ? record_row(record, TABLE_NETWORKS, i) : NULL;
        add(out, &scratch, "network_count.", name, row ? (double)row[NETWORK_COUNT].integer : NAN);
        add(out, &scratch, "largest_network.", name, row ? row[NETWORK_LARGEST_SHARE].real : NAN);
        add(out, &scratch, "crossing.", name, row ? (double)row[NETWORK_CROSSES].integer : NAN);
    }
    text_free(&scratch);
}
