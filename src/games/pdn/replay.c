#include "games/pdn/replay.h"

#include "base/mem.h"
#include "game/board.h"

static bool set_up(const struct game *game, const struct pdn_record *record, const char *fen,
                   struct place place, struct line *line, struct error *err) {
    struct error cause;
    if (!game->board->ops.read_position(game, fen, (struct place){0}, &line->start, &cause))
        return error_at(err, place, "game %zu (%s): %s", record->number, game->name, cause.message);
    line->end = line->start;
    line->count = 0;
    return true;
}

static bool play(const struct game *game, const struct pdn_record *record,
                 const struct pdn_step *step, struct move_list *legal, struct line *line,
                 struct error *err) {
    struct error cause;
    size_t index;
    game->ops.moves(game, &line->end, legal);
    bool ok = game->board->ops.read_move(game, &line->end, legal, step->text, (struct place){0},
                                         &index, &cause);
    if (ok && index > UINT16_MAX)
        ok = error_set(&cause, ERROR_INPUT, "the position has too many moves to record");
    if (!ok)
        return error_at(err, step->place, "game %zu (%s), move %zu: %s", record->number, game->name,
                        (line->count + line->start.side) / 2 + 1, cause.message);
    line->moves = mem_reserve(line->moves, &line->capacity, line->count + 1, sizeof *line->moves);
    line->moves[line->count++] = (uint16_t)index;
    game->ops.play(game, &line->end, &legal->moves[index], &line->end);
    return true;
}

bool pdn_replay(const struct game *game, const struct pdn_record *record, struct line *line,
                struct error *err) {
    line->start = line->end = game->start;
    line->count = 0;
    line->place = record->place;
    if (record->fault)
        return error_at(err, record->fault_place, "game %zu: %s", record->number, record->fault);
    const struct pdn_tag *fen = pdn_find_tag(record, "FEN");
    bool ok = !fen || set_up(game, record, fen->value, fen->place, line, err);
    struct move_list legal = {0};
    for (size_t i = 0; ok && i < record->step_count; i++) {
        const struct pdn_step *step = &record->steps[i];
        ok = step->is_setup ? set_up(game, record, step->text, step->place, line, err)
                            : play(game, record, step, &legal, line, err);
    }
    move_list_free(&legal);
    return ok;
}
