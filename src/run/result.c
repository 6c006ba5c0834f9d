#include "run/result.h"

#include "base/file.h"
#include "base/mem.h"
#include "run/assemble.h"
#include "run/folder.h"
#include "run/points.h"
#include "run/workers.h"
#include "store/codec.h"

#include <stdlib.h>
#include <string.h>

/* Whether the folder's journals hold newer work than its result file. */
static bool is_unfinished(struct arena *arena, const char *folder) {
    return !file_exists(path_join(arena, folder, FOLDER_RESULT)) ||
           file_exists(path_join(arena, folder, FOLDER_UNFINISHED));
}

/* Reads the newest journal of the folder, and then those of its shards that ran the same work.
 * It takes no lock, so a run can be watched. */
static bool read_journals(struct ledger *ledger, struct manifest *wanted, const char *folder,
                          struct error *err) {
    size_t count;
    const char **shards = folder_shards(&ledger->arena, folder, &count);
    for (size_t i = 0; i <= count; i++) {
        const char *path = folder_newest_journal(&ledger->arena, i ? shards[i - 1] : folder);
        if (!path)
            continue;
        size_t before = ledger->manifest_count;
        if (!ledger_add_journal(ledger, path, false, err))
            return false;
        struct text ignored = {0};
        if (before == 0 && ledger->manifest_count)
            *wanted = *ledger_latest(ledger);
        else if (before && manifest_differs_at_all(&ignored, ledger_latest(ledger), wanted))
            ledger->manifest_count = before; /* which makes orphans of its blocks */
        text_free(&ignored);
    }
    ledger_drop_orphans(ledger);
    return ledger->manifest_count || error_set(err, ERROR_INPUT, "%s holds no result", folder);
}

static struct experiment *journalled_experiment(const struct manifest *manifest, const char *folder,
                                                work_list *works, struct error *err) {
    struct experiment *experiment = experiment_restore(&manifest->origin, works, err);
    if (!experiment)
        return NULL;
    if (experiment->point_count != manifest->point_count ||
        codec_layout(experiment->work->schema) != manifest->layout) {
        error_set(err, ERROR_INPUT,
                  "the unfinished run in %s needs the boardlab that began it (%s)", folder,
                  manifest->build_name);
        experiment_free(experiment);
        return NULL;
    }
    /* Another build may have other defaults, and so other keys. */
    for (size_t i = 0; i < experiment->point_count; i++)
        experiment->points[i].key = manifest->point_keys[i];
    return experiment;
}

/* Assembles what is finished into a scratch file, which lasts as long as it is open. */
static struct reader *open_unfinished(struct result *result, work_list *works, struct error *err) {
    struct ledger ledger = {0};
    struct manifest manifest = {0};
    struct reader *reader = NULL;
    if (read_journals(&ledger, &manifest, result->folder, err))
        result->experiment = journalled_experiment(&manifest, result->folder, works, err);
    const char *scratch = result->experiment ? file_make_scratch(&result->arena, err) : NULL;
    if (scratch) {
        const char *path = path_join(&result->arena, scratch, "unfinished.h5");
        const struct provenance provenance = {.command = "", .threads = workers_default_count()};
        if (assemble(result->experiment, &ledger, path, &provenance, true, err))
            reader = reader_open(path, err);
        file_remove_scratch(scratch);
    }
    ledger_free(&ledger);
    return reader;
}

struct result *result_open(const char *path, work_list *works, struct error *err) {
    struct result *result = mem_alloc(1, sizeof *result);
    struct arena *arena = &result->arena;
    bool folder = file_is_folder(path);
    result->path = arena_strdup(arena, path);
    result->folder = folder ? result->path : path_folder(arena, path);
    result->reader = folder && is_unfinished(arena, path)
                         ? open_unfinished(result, works, err)
                         : reader_open(folder ? path_join(arena, path, FOLDER_RESULT) : path, err);
    struct table *points =
        result->reader ? reader_rows(result->reader, "points", ROWS_ALL, err) : NULL;
    if (!points) {
        result_close(result);
        return NULL;
    }
    result->points = result_keep(result, points);
    result->unfinished = reader_int(result->reader, "/", "unfinished");
    return result;
}

void result_close(struct result *result) {
    if (!result)
        return;
    for (size_t i = 0; i < result->cache_count; i++)
        table_free(result->cache[i]);
    free(result->cache);
    experiment_free(result->experiment);
    reader_close(result->reader);
    arena_free(&result->arena);
    free(result);
}

bool result_load(struct result *result, work_list *works, struct error *err) {
    struct origin origin;
    if (!result->experiment && provenance_read_origin(result->reader, &result->arena, &origin, err))
        result->experiment = experiment_restore(&origin, works, err);
    if (!result->experiment)
        return err->kind != ERROR_STOPPED &&
               error_append(err, " (in the experiment that %s holds)", result->path);
    return result->experiment->point_count == result->points->row_count ||
           error_set(err, ERROR_INPUT, "%s is damaged: its points are not its experiment's",
                     result->path);
}

const struct table *result_keep(struct result *result, struct table *table) {
    result->cache = mem_reserve(result->cache, &result->cache_capacity, result->cache_count + 1,
                                sizeof *result->cache);
    return result->cache[result->cache_count++] = table;
}

const struct table *result_table(struct result *result, const char *name, struct error *err) {
    for (size_t i = 0; i < result->cache_count; i++)
        if (strcmp(result->cache[i]->name, name) == 0)
            return result->cache[i];
    if (names_find(reader_tables(result->reader), name) == NAMES_ABSENT)
        return result_keep(result, table_new(name));
    struct table *table = reader_rows(result->reader, name, ROWS_ALL, err);
    if (!table)
        return NULL;
    result_keep(result, table);
    /* Callers look points up by this column. */
    const struct table_column *points = table_column(table, "point");
    for (size_t row = 0; points && row < table->row_count; row++)
        if (points->type != VALUE_INT ||
            (uint64_t)points->values[row].integer >= result->points->row_count) {
            error_set(err, ERROR_INPUT, "%s is damaged: %s names no point", result->path, name);
            return NULL;
        }
    return table;
}

bool result_trials(struct result *result, size_t point, uint64_t *trials, struct error *err) {
    const struct table *timings = result_table(result, "timing/points", err);
    struct row_range rows;
    if (!timings || !reader_point_rows(result->reader, timings->name, point, &rows, err))
        return false;
    *trials = rows.count ? (uint64_t)table_int(timings, rows.first, "trials") : 0;
    return true;
}

const void *result_point(const struct result *result, size_t point) {
    return result->experiment->points[point].data;
}

const char *result_point_label(struct result *result, size_t point) {
    struct text label = {0};
    points_add_label(&label, result->points, point);
    const char *kept = arena_strdup(&result->arena, text_string(&label));
    text_free(&label);
    return kept;
}

void result_start_row(const struct result *result, struct table *table, size_t point) {
    table_add_row(table);
    table_copy_cells(table, result->points, point, 1);
}
