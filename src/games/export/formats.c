#include "games/export/formats.h"

#include "base/file.h"
#include "games/export/chosen.h"
#include "games/export/tables.h"

enum { SLICE_ROWS = 4096 };

static bool add_pdn(void *stream, const struct stored_game *game, struct error *err) {
    struct text text = {0};
    bool ok = pdn_write(&text, game->tournament->setup.game, &game->pdn, err);
    fputs(text_string(&text), stream);
    text_free(&text);
    return ok;
}

static bool write_pdn(struct result *result, const struct export_request *request,
                      struct error *err) {
    struct file_output file = {.stream = request->stream};
    if (request->path && !file_begin(&file, request->path, err))
        return false;
    bool ok = games_visit_chosen(result, request, (struct game_visitor){add_pdn, file.stream}, err);
    return request->path ? file_end(&file, ok, err) : ok;
}

const struct study_export tournament_exports[] = {{"games", "pdn", write_pdn}, {0}};

/* Rows on their way to a visitor. */
struct slicer {
    struct slice_visitor visitor;
    struct table *rows;
};

static bool pass_on(struct slicer *slicer, size_t least, struct error *err) {
    struct table *rows = slicer->rows;
    if (rows->row_count < least)
        return true;
    bool ok = slicer->visitor.visit(slicer->visitor.user, rows, err);
    slicer->rows = table_new(rows->name);
    table_free(rows);
    return ok;
}

static bool add_positions(void *user, const struct stored_game *game, struct error *err) {
    struct slicer *slicer = user;
    return pass_on(slicer, SLICE_ROWS, err) && positions_add(slicer->rows, game, err);
}

static bool visit_positions(struct result *result, const struct export_request *request,
                            struct slice_visitor visitor, struct error *err) {
    if (names_find(reader_tables(result->reader), "searches") == NAMES_ABSENT)
        context_message(result->host->context, MESSAGE_WARNING,
                        "%s was run without `keep_searches: true`, so its moves have no scores",
                        result->path);
    if (request->where || request->sort)
        context_message(result->host->context, MESSAGE_NOTE,
                        "--where and --sort choose whole games, by the columns of the table games, "
                        "whose `result` is the points of `first`.");
    struct slicer slicer = {visitor, positions_new()};
    bool ok =
        games_visit_chosen(result, request, (struct game_visitor){add_positions, &slicer}, err) &&
        pass_on(&slicer, 0, err);
    table_free(slicer.rows);
    return ok;
}

static bool visit_openings(struct result *result, const struct export_request *request,
                           struct slice_visitor visitor, struct error *err) {
    if (request->where || request->sort || request->limit)
        return error_set(err, ERROR_INPUT,
                         "the table openings takes no --where, --sort or --limit");
    if (request->trial >= 0)
        return error_set(err, ERROR_INPUT, "the table openings has no trials to choose from");
    size_t end = request->point < 0 ? result->points->row_count : (size_t)request->point + 1;
    struct slicer slicer = {visitor, table_new("openings")};
    bool ok = true;
    for (size_t point = request->point < 0 ? 0 : (size_t)request->point; ok && point < end; point++)
        ok = pass_on(&slicer, SLICE_ROWS, err) && openings_add(slicer.rows, result, point, err);
    ok = ok && pass_on(&slicer, 0, err);
    table_free(slicer.rows);
    return ok;
}

const struct derived_table tournament_derived_tables[] = {
    {"positions", visit_positions},
    {"openings", visit_openings},
    {0},
};
