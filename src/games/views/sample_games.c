/* A few of a tournament's games, for the report's viewer. */
#include "games/study/tournament.h"

#include "games/export/games.h"
#include "games/play/viewer.h"
#include "games/views/views.h"
#include "report/figures/labels.h"

enum { GAMES_WANTED = 12, MOST_POINTS = 30 };

/* `count` of a point's first `span` games, evenly spread and with the last among them. */
struct sample {
    const char *label;
    size_t span, count, seen;
    struct viewer *viewer;
    size_t place; /* in the viewer, of the point's first */
};

static bool add_if_wanted(void *user, const struct stored_game *game, struct error *err) {
    struct sample *sample = user;
    bool wanted = false;
    for (size_t i = 0; i < sample->count; i++)
        wanted |= sample->seen == sample->span - 1 - i * sample->span / sample->count;
    sample->seen++;
    struct pdn_export pdn = game->pdn;
    pdn.event = sample->label;
    return !wanted ||
           viewer_insert(sample->viewer, sample->place, game->tournament->setup.game, &pdn, err);
}

/* Spread over the first trial from its last pairing, which in a ladder is the strongest. */
static bool add_point(struct result *result, size_t point, size_t wanted, struct viewer *viewer,
                      struct error *err) {
    const struct tournament *tournament = result_point(result, point);
    if (tournament->setup.rules) /* whose board is unknown */
        return true;
    struct row_range rows;
    if (!reader_point_rows(result->reader, "games", point, &rows, err))
        return false;
    size_t each = 2 * tournament->pairing_count, span = each > wanted ? each : wanted;
    span = span < rows.count ? span : rows.count;
    struct sample sample = {label_of_point(&result->arena, result->points, point), span,
                            wanted < span ? wanted : span, .viewer = viewer,
                            .place = viewer_count(viewer)};
    return games_visit(result, (int64_t)point, 0, (span + each - 1) / each,
                       (struct game_visitor){add_if_wanted, &sample}, err);
}

bool tournament_show_games(struct result *result, struct report *report, struct error *err) {
    size_t points = result->points->row_count, shown = points < MOST_POINTS ? points : MOST_POINTS;
    struct viewer viewer = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shown; i++)
        ok =
            add_point(result, i * points / shown, (GAMES_WANTED + shown - 1) / shown, &viewer, err);
    if (ok)
        viewer_show(&viewer, report);
    viewer_free(&viewer);
    return ok;
}
