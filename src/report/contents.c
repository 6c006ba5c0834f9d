#include "report/contents.h"

#include "report/analysis_views.h"
#include "report/course.h"
#include "report/extra_metrics.h"
#include "report/tuned.h"
#include "stats/simultaneous.h"

#include <inttypes.h>
#include <math.h>

const char *contents_unfinished_note(struct result *result) {
    uint64_t least = UINT64_MAX, most = 0, trials;
    struct error ignored;
    for (size_t point = 0; point < result->points->row_count; point++)
        if (result_trials(result, point, &trials, &ignored)) {
            least = trials < least ? trials : least;
            most = trials > most ? trials : most;
        }
    return arena_printf(&result->arena,
                        "This run is unfinished. What follows rests on each point's first trials: "
                        "%" PRIu64 " to %" PRIu64 " of %" PRId64 ".",
                        least, most, reader_int(result->reader, "experiment", "trials"));
}

static void add_general_warnings(struct overview *overview) {
    struct result *result = overview->result;
    double most = 0;
    for (size_t point = 0; point < result->points->row_count && most < SIMULTANEOUS_LEAST_TRIALS;
         point++)
        most = fmax(most, subjects_trials(result, point));
    if (result->unfinished)
        overview_add_warning(overview, "%s", contents_unfinished_note(result));
    if (most < SIMULTANEOUS_LEAST_TRIALS)
        overview_add_warning(overview,
                             "With fewer than %d independent trials, no difference is "
                             "called clear.",
                             SIMULTANEOUS_LEAST_TRIALS);
}

bool contents_gather(struct result *result, const struct study_views *views, struct overview *out,
                     struct error *err) {
    *out = (struct overview){result, views->words};
    struct subjects subjects = {0};
    bool updated = false;
    if (views->update && !views->update(result, &updated, err))
        return false;
    add_general_warnings(out);
    if (updated)
        overview_add_warning(out, "An earlier boardlab stored this result. What follows is worked "
                                  "out anew from its trials; export gives the tables as stored.");
    if (!course_describe(out, err) || (views->faults && !views->faults(out, err)) ||
        !subjects_add_requested(out, &subjects, err) ||
        !extra_metrics_subjects(out, views, &subjects, err) ||
        !views->findings(out, &subjects, err) || !tuned_describe(out, err))
        return false;
    if (out->findings.count == 0)
        overview_add_finding(out, "There is no estimate to report.");
    /* A design's indices stand in for the study's own tables, which would list its every sample. */
    size_t tables = out->table_count;
    return sensitivity_table(out, err) &&
           (out->table_count > tables ||
            (extra_metrics_tables(out, views, err) && views->tables(out, err))) &&
           differences_table(out, err);
}

bool contents_draw(struct overview *overview, const struct study_views *views,
                   struct report *report, struct error *err) {
    struct result *result = overview->result;
    return course_figures(result, report, err) && sensitivity_figures(overview, report, err) &&
           requested_figures(result, report, err) &&
           extra_metrics_figures(result, views, report, err) &&
           views->figures(result, report, err) && differences_figures(result, report, err);
}

struct report_options contents_options(struct result *result, const char *folder,
                                       struct figure_style style) {
    const struct experiment *experiment = result->experiment;
    const struct sweep *sweep = &experiment->sweep;
    struct report_axis *axes = arena_alloc(&result->arena, sweep->axis_count, sizeof *axes);
    for (size_t i = 0; i < sweep->axis_count; i++)
        axes[i] = (struct report_axis){sweep->axes[i].log, sweep->axes[i].sampled};
    style.context = result->host->context;
    return (struct report_options){
        folder, style, experiment->name, experiment->description, experiment->point_table, axes};
}
