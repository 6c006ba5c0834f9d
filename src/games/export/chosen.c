/* Trials are read quickly only in their stored order. So each slice of chosen games is fetched in
 * that order, and then visited in its own. */
#include "games/export/chosen.h"

#include "base/mem.h"
#include "select/selection.h"
#include "select/trial_metrics.h"

#include <stdlib.h>
#include <string.h>

struct chosen_game {
    size_t point;
    uint64_t trial;
    const char *players[2];
    struct record pair; /* its pairing's two games */
    size_t row;
    struct game_visitor visitor;
};

static int by_trial(const void *a, const void *b) {
    const struct chosen_game *x = *(struct chosen_game *const *)a,
                             *y = *(struct chosen_game *const *)b;
    return x->point != y->point ? (x->point > y->point) - (x->point < y->point)
                                : (x->trial > y->trial) - (x->trial < y->trial);
}

static bool fetch(struct trial_metrics *trials, struct chosen_game *game, struct error *err) {
    if (!trial_metrics_read(trials, game->point, game->trial, err))
        return false;
    size_t count = record_row_count(trials->record, 0);
    for (size_t row = 0; row < count && count % 2 == 0; row++) {
        const union value *names = record_row(trials->record, 0, row) + GAMES_NAME;
        if (strcmp(names[0].text, game->players[0]) == 0 &&
            strcmp(names[1].text, game->players[1]) == 0) {
            record_add_part(&game->pair, trials->record, row / 2, count / 2);
            game->row = row % 2;
            return true;
        }
    }
    return error_set(err, ERROR_INPUT, "%s: the table of games is damaged", trials->result->path);
}

static bool visit_if_chosen(void *user, const struct stored_game *game, struct error *err) {
    const struct chosen_game *chosen = user;
    return game->row != chosen->row || chosen->visitor.visit(chosen->visitor.user, game, err);
}

static bool visit_slice(struct trial_metrics *trials, const struct table *slice,
                        struct game_visitor visitor, struct error *err) {
    size_t count = slice->row_count;
    struct chosen_game *games = mem_alloc(count, sizeof *games);
    struct chosen_game **stored_order = mem_alloc(count, sizeof(struct chosen_game *));
    for (size_t i = 0; i < count; i++) {
        games[i] =
            (struct chosen_game){(size_t)table_int(slice, i, "point"),
                                 (uint64_t)table_int(slice, i, "trial"),
                                 {table_text(slice, i, "first"), table_text(slice, i, "second")},
                                 .pair.schema = tournament_study.schema,
                                 .visitor = visitor};
        stored_order[i] = &games[i];
    }
    qsort(stored_order, count, sizeof(struct chosen_game *), by_trial);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = fetch(trials, stored_order[i], err);
    for (struct chosen_game *game = games; game < games + count; game++) {
        ok = ok && games_visit_record(trials->result, game->point, game->trial, &game->pair,
                                      (struct game_visitor){visit_if_chosen, game}, err);
        record_free(&game->pair);
    }
    free(stored_order);
    free(games);
    return ok;
}

bool games_visit_chosen(struct result *result, const struct export_request *request,
                        struct game_visitor visitor, struct error *err) {
    bool all = request->trial < 0;
    if (!request->where && !request->sort && !request->limit)
        return games_visit(result, request->point, all ? 0 : (uint64_t)request->trial,
                           all ? UINT64_MAX : 1, visitor, err);
    struct trial_metrics trials;
    struct row_selection *selection = trial_metrics_open(&trials, result, err)
                                          ? selection_open(result, "games", request, err)
                                          : NULL;
    const struct table *slice;
    bool ok = selection != NULL;
    while (ok && (ok = selection_next(selection, &slice, err)) && slice)
        ok = visit_slice(&trials, slice, visitor, err);
    selection_close(selection);
    trial_metrics_free(&trials);
    return ok;
}
