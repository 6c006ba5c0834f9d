#include "wfc/export/generated.h"

#include "wfc/export/exporter.h"

#include <inttypes.h>

/* A table of the one row that a result would have for the map, if it held only these maps. */
static struct table *row_of(const struct generated_maps *maps, uint64_t trial, size_t earlier) {
    const struct wfc_problem *problem = &maps->generator->problem;
    struct table *row = table_new("maps");
    table_add_row(row);
    table_set_int(row, "point", (int64_t)maps->point);
    table_set_int(row, "trial", (int64_t)trial);
    table_set_int(row, "width", problem->width);
    table_set_int(row, "height", problem->height);
    table_set_int(row, "offset", (int64_t)(earlier * wfc_cell_count(problem)));
    return row;
}

static bool each_map(const struct map_source *source, struct exporter *exporter) {
    const struct generated_maps *maps = source->maps;
    struct error *err = exporter->err, first_failure = {0};
    for (uint64_t trial = maps->first; trial - maps->first < maps->count; trial++) {
        const uint16_t *cells = wfc_generate(maps->generator, trial, err);
        if (!cells) {
            if (err->kind != ERROR_CHECK)
                return false;
            if (!first_failure.kind)
                first_failure = *err;
            continue;
        }
        struct table *row = row_of(maps, trial, exporter->written);
        bool ok = export_map(exporter, &(struct stored_map){maps->point, trial,
                                                            &maps->generator->problem, cells, row});
        table_free(row);
        if (!ok)
            return false;
        if (exporter->stream && ferror(exporter->stream))
            return true; /* whoever closes it says so */
    }
    if (exporter->written == 0)
        return error_set(err, ERROR_CHECK, "no map was made: %s", first_failure.message);
    if (first_failure.kind)
        context_message(source->context, MESSAGE_WARNING,
                        "%" PRIu64 " of %" PRIu64 " trials made no map: %s",
                        maps->count - exporter->written, maps->count, first_failure.message);
    return true;
}

bool wfc_export_generated(const struct generated_maps *maps, const char *format, const char *path,
                          FILE *stream, struct error *err) {
    if (maps->count == 0 || maps->first > INT64_MAX || maps->count - 1 > INT64_MAX - maps->first)
        return error_set(err, ERROR_INPUT, "there must be at least one trial, and none from 2^63");
    struct table *columns = row_of(maps, 0, 0);
    const struct map_source source = {
        .each = each_map,
        .maps = maps,
        .context = maps->generator->problem.context,
        .columns = columns,
        .how_to_choose = maps->count > 1 ? "for more, name a folder and give the format" : NULL};
    maps->generator->promised_end = maps->first + maps->count;
    bool ok = export_maps(&source, format, path, stream, err);
    maps->generator->promised_end = 0;
    table_free(columns);
    return ok;
}
