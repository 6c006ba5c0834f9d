#include "games/pdn/replay.h"

#include "base/mem.h"
#include "game/board.h"

#include <string.h>

/* Bounds the search through a record with many ambiguous moves. */
enum { MAX_READINGS = 256 };

static const struct place nowhere = {0};

struct replay {
    const struct game *game;
    const struct pdn_record *record;
    struct text *notes;
    int readings_left;
    int trials; /* readings being tried, one within another */
};

/* One move of the record, which may span several steps. */
struct turn {
    struct move_list legal;
    struct text text;
    size_t next_step, index;
};

static bool play_from(struct replay *replay, size_t step, struct line *line, struct error *err);

static bool set_up(const struct replay *replay, const char *fen, struct place place,
                   struct line *line, struct error *err) {
    const struct game *game = replay->game;
    struct error cause;
    if (!game->board->ops.read_position(game, fen, nowhere, &line->start, &cause))
        return error_at(err, place, "game %zu (%s): %s", replay->record->number, game->name,
                        cause.message);
    line->end = line->start;
    line->count = 0;
    return true;
}

/* What `step` adds to a capture if it starts on the square where `text` ends, or NULL. */
static const char *next_jump(const char *text, const struct pdn_step *step) {
    const char *end = strrchr(text, 'x');
    size_t length = end ? strlen(++end) : 0;
    bool continues = length > 0 && !step->is_setup && strncmp(step->text, end, length) == 0 &&
                     step->text[length] == 'x';
    return continues ? step->text + length : NULL;
}

/* PlayStrategy writes each jump of a capture as a move of its own. No other move can start where
 * the last one ended, since the other side's piece stands there. */
static void gather_text(const struct pdn_record *record, size_t step, struct turn *turn) {
    text_truncate(&turn->text, 0);
    const char *more = record->steps[step].text;
    do {
        text_add(&turn->text, more);
        turn->next_step = ++step;
    } while (step < record->step_count &&
             (more = next_jump(text_string(&turn->text), &record->steps[step])));
}

static bool may_mean(const struct game *game, const struct position *position,
                     const struct turn *turn, size_t index) {
    struct move_list alone = {&turn->legal.moves[index], 1, 1};
    struct error ignored;
    return game->board->ops.read_move(game, position, &alone, text_string(&turn->text), nowhere,
                                      &index, &ignored);
}

/* Sets the turn's index to the one reading after which the rest of the record can be played.
 * Within the trial of an earlier move any such reading will do, since that move is then possible.
 */
static bool settle(struct replay *replay, const struct position *position, struct turn *turn) {
    replay->trials++;
    size_t fitting = 0;
    for (size_t i = 0; i < turn->legal.count && fitting < 2; i++) {
        if (!may_mean(replay->game, position, turn, i) || --replay->readings_left < 0)
            continue;
        struct line rest = {0};
        struct error ignored;
        replay->game->ops.play(replay->game, position, &turn->legal.moves[i], &rest.end);
        if (play_from(replay, turn->next_step, &rest, &ignored)) {
            turn->index = i;
            fitting++;
        }
        line_free(&rest);
    }
    replay->trials--;
    return (replay->trials ? fitting > 0 : fitting == 1) && replay->readings_left >= 0;
}

static bool play_turn(struct replay *replay, size_t step, struct turn *turn, struct line *line,
                      struct error *err) {
    const struct game *game = replay->game;
    struct error cause;
    gather_text(replay->record, step, turn);
    game->ops.moves(game, &line->end, &turn->legal);
    if (!game->board->ops.read_move(game, &line->end, &turn->legal, text_string(&turn->text),
                                    nowhere, &turn->index, &cause)) {
        bool settled = settle(replay, &line->end, turn);
        (void)error_at(err, replay->record->steps[step].place, "game %zu (%s), move %zu: %s",
                       replay->record->number, game->name, (line->count + line->start.side) / 2 + 1,
                       cause.message);
        if (!settled)
            return false;
        if (replay->notes && replay->trials == 0) {
            text_printf(replay->notes, "%s; only ", err->message);
            game->board->ops.write_move(game, &line->end, &turn->legal.moves[turn->index],
                                        replay->notes);
            text_add(replay->notes, " fits the moves that follow, and is taken\n");
        }
    }
    if (turn->index > UINT16_MAX)
        return error_at(err, replay->record->steps[step].place,
                        "game %zu: a position with over 65536 moves cannot be recorded",
                        replay->record->number);
    line->moves = mem_reserve(line->moves, &line->capacity, line->count + 1, sizeof *line->moves);
    line->moves[line->count++] = (uint16_t)turn->index;
    game->ops.play(game, &line->end, &turn->legal.moves[turn->index], &line->end);
    return true;
}

static bool play_from(struct replay *replay, size_t step, struct line *line, struct error *err) {
    struct turn turn = {0};
    bool ok = true;
    for (; ok && step < replay->record->step_count; step = turn.next_step) {
        const struct pdn_step *first = &replay->record->steps[step];
        turn.next_step = step + 1;
        ok = first->is_setup ? set_up(replay, first->text, first->place, line, err)
                             : play_turn(replay, step, &turn, line, err);
    }
    move_list_free(&turn.legal);
    text_free(&turn.text);
    return ok;
}

bool pdn_replay(const struct game *game, const struct pdn_record *record, struct line *line,
                struct text *notes, struct error *err) {
    line->start = line->end = game->start;
    line->count = 0;
    line->place = record->place;
    if (record->fault)
        return error_at(err, record->fault_place, "game %zu: %s", record->number, record->fault);
    struct replay replay = {game, record, notes, .readings_left = MAX_READINGS};
    const struct pdn_tag *fen = pdn_find_tag(record, "FEN");
    return (!fen || set_up(&replay, fen->value, fen->place, line, err)) &&
           play_from(&replay, 0, line, err);
}
