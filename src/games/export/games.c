#include "games/export/games.h"

#include "base/mem.h"
#include "result/trials.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct move_note note_of(const union value *search) {
    int64_t score = search[KEPT_SCORE].integer;
    bool scored = search[KEPT_SCORED].integer && score >= -GAME_WIN && score <= GAME_WIN;
    int size = scored ? abs((int)score) : 0;
    return (struct move_note){.scored = scored,
                              .score = scored ? (int)score : 0,
                              .ends_in = size >= ENGINE_PROVEN ? GAME_WIN - size : 0,
                              .depth = (int)search[KEPT_DEPTH].integer,
                              .nodes = search[KEPT_NODES].integer,
                              .seconds = search[KEPT_SECONDS].real};
}

/* What a game points to, beyond its record. */
struct buffers {
    struct text notes, words, comment;
};

static bool read_words(struct stored_game *game, struct text *words) {
    size_t first, count = record_details(game->record, PLIES_TABLE, game->row, &first);
    text_truncate(words, 0);
    struct pdn_word *items = (void *)text_extend(words, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const union value *ply = record_row(game->record, PLIES_TABLE, first + i);
        items[i] = (struct pdn_word){ply[PLIES_MOVE].text, ply[PLIES_SIDE].integer != 0};
    }
    game->pdn.words = items;
    return count == game->pdn.move_count;
}

/* Fills in what the game's row says. False if that cannot be. */
static bool read_row(struct stored_game *game, struct buffers *buffers) {
    struct text *notes = &buffers->notes, *comment = &buffers->comment;
    const struct record *record = game->record;
    const union value *row = record_row(record, 0, game->row);
    uint64_t plies = (uint64_t)row[GAMES_PLIES].integer,
             result = (uint64_t)row[GAMES_RESULT].integer;
    size_t first, count = record_details(record, KEPT_TABLE, game->row, &first);
    if (result > GAME_WON || count > plies ||
        plies > (uint64_t)(record_array_length(record, 0) - row[GAMES_OFFSET].integer))
        return false;
    text_truncate(notes, 0);
    struct move_note *items = (void *)text_extend(notes, count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = note_of(record_row(record, KEPT_TABLE, first + i));
    text_truncate(comment, 0);
    faults_describe(record, game->row, comment);

    struct pdn_export *pdn = &game->pdn;
    pdn->players[0] = row[GAMES_NAME].text;
    pdn->players[1] = row[GAMES_NAME + 1].text;
    pdn->termination = row[GAMES_REASON].text;
    pdn->result = (enum game_result)result;
    pdn->moves = record_array(record, 0, row[GAMES_OFFSET].integer);
    pdn->move_count = plies;
    pdn->notes = items;
    pdn->note_count = count;
    pdn->comment = comment->size ? comment->bytes : NULL;
    return pdn->start || read_words(game, &buffers->words);
}

/* `label` is the point's. */
static bool visit_trial(struct result *result, struct stored_game game, const char *label,
                        struct game_visitor visitor, struct error *err) {
    const struct opening_set *openings = game.tournament->setup.openings;
    const struct opening *opening = &openings->items[game.trial % openings->count];
    char round[48];
    snprintf(round, sizeof round, "%zu.%" PRIu64, game.point, game.trial);
    game.opening_plies = opening->move_count;
    game.pdn = (struct pdn_export){.event = *label ? label : "boardlab", .round = round};
    const struct outside_openings *outside = game.tournament->setup.outside_openings;
    if (!outside)
        game.pdn.start = &openings->starts[opening->start];
    else if (strcmp(outside->lines[opening->start].start, "startpos") != 0)
        game.pdn.fen = outside->lines[opening->start].start + strlen("fen ");
    struct buffers buffers = {0};
    bool ok = context_check(result->host->context, err);
    for (; ok && game.row < record_row_count(game.record, 0); game.row++)
        ok = (read_row(&game, &buffers) ||
              error_set(err, ERROR_INPUT, "%s: the table of games is damaged", result->path)) &&
             visitor.visit(visitor.user, &game, err);
    text_free(&buffers.notes);
    text_free(&buffers.words);
    text_free(&buffers.comment);
    return ok;
}

bool games_visit_record(struct result *result, size_t point, uint64_t trial,
                        const struct record *record, struct game_visitor visitor,
                        struct error *err) {
    struct stored_game game = {result_point(result, point), point, trial, record};
    return visit_trial(result, game, result_point_label(result, point), visitor, err);
}

bool games_visit(struct result *result, int64_t point, uint64_t first, uint64_t count,
                 struct game_visitor visitor, struct error *err) {
    struct trial_source *source = trial_source_new(result->reader, tournament_study.schema);
    size_t end = point < 0 ? result->points->row_count : (size_t)point + 1;
    bool ok = true;
    for (size_t at = point < 0 ? 0 : (size_t)point; ok && at < end; at++) {
        struct stored_game game = {result_point(result, at), at, first};
        const char *label = result_point_label(result, at);
        uint64_t trials = 0;
        ok = result_trials(result, at, &trials, err) && trial_source_seek(source, at, err);
        for (; ok && game.trial < trials && game.trial - first < count; game.trial++)
            ok = (game.record = trial_source_read(source, game.trial, err)) &&
                 visit_trial(result, game, label, visitor, err);
    }
    trial_source_free(source);
    return ok;
}
