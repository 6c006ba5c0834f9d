#include "report/course.h"

#include "report/figures/plot.h"

#include <math.h>
#include <string.h>

bool course_describe(struct overview *overview, struct error *err) {
    const struct table *figures = result_table(overview->result, "course/figures", err);
    const char *method = reader_text(overview->result->reader, "course", "method");
    if (*method)
        names_add(&overview->methods, method);
    if (figures && figures->row_count)
        names_add(&overview->figures, table_text(figures, 0, "figure"));
    return figures != NULL;
}

static bool draw(const struct table *figures, size_t figure, const struct table *path,
                 struct report *report, struct error *err) {
    struct table *rows = table_new("path");
    struct plot plot = {.figure = {table_text(figures, figure, "figure"),
                                   table_text(figures, figure, "title"),
                                   table_text(figures, figure, "caption")},
                        .kind = PLOT_LINES,
                        .table = rows,
                        .x = "x",
                        .y = "value",
                        .x_label = table_text(figures, figure, "x_label"),
                        .y_label = table_text(figures, figure, "y_label"),
                        .series_label = "",
                        .log_y = table_int(figures, figure, "log_y"),
                        .percent_y = table_int(figures, figure, "percent_y"),
                        .free_y = true};
    for (size_t row = 0; row < path->row_count; row++) {
        if (strcmp(table_text(path, row, "figure"), plot.figure.name) != 0)
            continue;
        table_copy_row(rows, path, row);
        if (!isnan(table_real(path, row, "value_low")) ||
            !isnan(table_real(path, row, "value_high"))) {
            plot.low = "value_low";
            plot.high = "value_high";
        }
        plot.panel = *table_text(path, row, "quantity") ? "quantity" : plot.panel;
        plot.series = *table_text(path, row, "series") ? "series" : plot.series;
    }
    bool ok = rows->row_count == 0 || plot_draw(report, &plot, err);
    table_free(rows);
    return ok;
}

bool course_figures(struct result *result, struct report *report, struct error *err) {
    const struct table *figures = result_table(result, "course/figures", err);
    const struct table *path = figures ? result_table(result, "course/path", err) : NULL;
    bool ok = path != NULL;
    for (size_t i = 0; ok && i < figures->row_count; i++)
        ok = draw(figures, i, path, report, err);
    return ok;
}
