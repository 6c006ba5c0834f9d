#include "games/export/tables.h"

#include "base/mem.h"
#include "games/rules/board.h"
#include "games/study/opening_tally.h"

#include <math.h>

struct table *positions_new(void) {
    static const struct {
        const char *name;
        enum value_type type;
    } columns[] = {{"point", VALUE_INT},     {"trial", VALUE_INT},  {"engine", VALUE_TEXT},
                   {"opponent", VALUE_TEXT}, {"ply", VALUE_INT},    {"fen", VALUE_TEXT},
                   {"move", VALUE_TEXT},     {"score", VALUE_REAL}, {"result", VALUE_INT},
                   {"reason", VALUE_TEXT},   {"depth", VALUE_REAL}, {"nodes", VALUE_REAL},
                   {"seconds", VALUE_REAL}};
    struct table *rows = table_new("positions");
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        table_add_column(rows, columns[i].name, columns[i].type);
    return rows;
}

static void start_position(struct table *rows, const struct stored_game *game, size_t ply,
                           unsigned side) {
    table_add_row(rows);
    table_set_int(rows, "point", (int64_t)game->point);
    table_set_int(rows, "trial", (int64_t)game->trial);
    table_set_text(rows, "engine", game->pdn.players[side]);
    table_set_text(rows, "opponent", game->pdn.players[!side]);
    table_set_int(rows, "ply", (int64_t)ply);
}

static void end_position(struct table *rows, const struct stored_game *game, size_t ply,
                         unsigned side) {
    const struct move_note *note = pdn_note_at(&game->pdn, ply);
    table_set_real(rows, "score", note && note->scored ? (double)note->score : NAN);
    table_set_int(rows, "result", referee_for_side_0(game->pdn.result, side));
    table_set_text(rows, "reason", game->pdn.termination);
    table_set_real(rows, "depth", note ? (double)note->depth : NAN);
    table_set_real(rows, "nodes", note ? (double)note->nodes : NAN);
    table_set_real(rows, "seconds", note ? note->seconds : NAN);
}

/* Empties `text`. */
static void set_text(struct table *rows, const char *column, struct text *text) {
    table_set_text(rows, column, text_string(text));
    text_truncate(text, 0);
}

/* Only the rules' program knows their FEN, so positions are given as UGI sets them up. */
static void add_written_positions(struct table *rows, const struct stored_game *game) {
    struct transcript transcript = {0};
    transcript_start(
        &transcript,
        outside_openings_line(game->tournament->setup.outside_openings, game->trial)->start);
    for (size_t ply = 0; ply < game->pdn.move_count; ply++) {
        struct pdn_word move = game->pdn.words[ply];
        if (ply >= game->opening_plies) {
            start_position(rows, game, ply, move.side);
            table_set_text(rows, "fen", transcript.position.bytes);
            table_set_text(rows, "move", move.text);
            end_position(rows, game, ply, move.side);
        }
        transcript_add(&transcript, move.text, move.side);
    }
    transcript_free(&transcript);
}

bool positions_add(struct table *rows, const struct stored_game *played, struct error *err) {
    if (!played->pdn.start) {
        add_written_positions(rows, played);
        return true;
    }
    const struct game *game = played->tournament->setup.game;
    const struct pdn_export *pdn = &played->pdn;
    struct position position = *pdn->start;
    struct move_list legal = {0};
    struct text text = {0};
    size_t ply = 0;
    for (; ply < pdn->move_count; ply++) {
        game->ops.moves(game, &position, &legal);
        if (pdn->moves[ply] >= legal.count)
            break;
        const struct move *move = &legal.moves[pdn->moves[ply]];
        if (ply >= played->opening_plies) {
            start_position(rows, played, ply, position.side);
            game->board->ops.write_position(game, &position, &text);
            set_text(rows, "fen", &text);
            game->board->ops.write_move(game, &position, move, &text);
            set_text(rows, "move", &text);
            end_position(rows, played, ply, position.side);
        }
        game->ops.play(game, &position, move, &position);
    }
    move_list_free(&legal);
    text_free(&text);
    return ply == pdn->move_count ||
           error_set(err, ERROR_INPUT, "ply %zu of a stored game is not legal in %s", ply + 1,
                     game->name);
}

static bool set_played_line(void *rows, const struct stored_game *game, struct error *err) {
    (void)err;
    struct text text = {0};
    for (size_t ply = 0; ply < game->opening_plies && ply < game->pdn.move_count; ply++)
        text_printf(&text, "%s%s", ply ? " " : "", game->pdn.words[ply].text);
    set_text(rows, "moves", &text);
    text_free(&text);
    return true;
}

bool openings_describe(struct table *rows, struct result *result, size_t point, size_t opening,
                       struct error *err) {
    const struct tournament *tournament = result_point(result, point);
    const struct outside_openings *outside = tournament->setup.outside_openings;
    if (outside) { /* a random line is known only to its games */
        const struct outside_line *written = outside_openings_line(outside, opening);
        table_set_text(rows, "moves", written->moves);
        table_set_text(rows, "fen", outside->random_plies ? "" : written->start);
        return !outside->random_plies ||
               games_visit(result, (int64_t)point, opening, 1,
                           (struct game_visitor){set_played_line, rows}, err);
    }
    const struct game *game = tournament->setup.game;
    const struct opening_set *set = tournament->setup.openings;
    const struct opening *line = &set->items[opening % set->count];
    struct history history = {0};
    struct text text = {0};
    history_start(&history, game, &set->starts[line->start]);
    for (size_t ply = 0; ply < line->move_count; ply++) {
        size_t move = set->moves[line->first_move + ply];
        text_add(&text, ply ? " " : "");
        game->board->ops.write_move(game, &history.position, &history.legal.moves[move], &text);
        history_play(&history, move);
    }
    set_text(rows, "moves", &text);
    game->board->ops.write_position(game, &history.position, &text);
    set_text(rows, "fen", &text);
    text_free(&text);
    history_free(&history);
    return true;
}

struct listing {
    struct result *result;
    size_t point;
    struct opening_tally tally;
    struct table *rows;
    bool ok;
    struct error *err;
};

static void list_opening(void *user, const struct opening_pairs *pairs) {
    struct listing *listing = user;
    table_add_row(listing->rows);
    table_set_int(listing->rows, "point", (int64_t)listing->point);
    opening_pairs_write(pairs, listing->rows);
    listing->ok = listing->ok && openings_describe(listing->rows, listing->result, listing->point,
                                                   pairs->opening, listing->err);
}

static bool tally_game(void *user, const struct stored_game *game, struct error *err) {
    (void)err;
    struct listing *listing = user;
    if (game->row == 0)
        opening_tally_add(&listing->tally, game->trial, game->record);
    return listing->ok;
}

bool openings_add(struct table *rows, struct result *result, size_t point, struct error *err) {
    const struct tournament *tournament = result_point(result, point);
    struct listing listing = {result, point, .rows = rows, .ok = true, .err = err};
    listing.tally = (struct opening_tally){tournament->setup.cycle, list_opening, &listing};
    bool ok = games_visit(result, (int64_t)point, 0, UINT64_MAX,
                          (struct game_visitor){tally_game, &listing}, err);
    listing.ok = ok;
    opening_tally_end(&listing.tally);
    return listing.ok;
}
