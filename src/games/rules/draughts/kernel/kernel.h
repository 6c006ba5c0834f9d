/* The draughts generator behind the game interface. Each kernel's file includes this once, after
 * the definitions that bits.h describes, and fills its struct draughts_kernel with
 * KERNEL_FUNCTIONS. */
#pragma once

#include "games/rules/draughts/kernel/evaluate.h"
#include "games/rules/draughts/kernel/kernels.h"
#include "games/rules/draughts/kernel/moves.h"
#include "games/rules/draughts/kernel/play.h"

KERNEL void generate(const struct game *game, const struct position *position, bool keep_routes,
                     struct move_list *list) {
    make_room(variant_of(game), list);
    struct bitboards sets = bitboards_of(game, position);
    list->count = BY_COLOUR(sets.colour, list_moves, &sets, keep_routes, list);
}

KERNEL void moves(const struct game *game, const struct position *position,
                  struct move_list *list) {
    generate(game, position, false, list);
}

KERNEL void routes(const struct game *game, const struct position *position,
                   struct move_list *list) {
    generate(game, position, true, list);
}

KERNEL bool can_capture(const struct game *game, const struct position *position) {
    struct bitboards sets = bitboards_of(game, position);
    return !won_by_king(&sets) && bits_any(BY_COLOUR(sets.colour, capturers_of, &sets));
}

KERNEL bool threatened(const struct game *game, const struct position *position) {
    struct bitboards sets = bitboards_of(game, position), turned = sets;
    turned.own = sets.other;
    turned.other = sets.own;
    turned.colour = !sets.colour;
    return bits_any(BY_COLOUR(turned.colour, capturers_of, &turned));
}

KERNEL bool can_move(const struct game *game, const struct position *position) {
    struct bitboards sets = bitboards_of(game, position);
    return !won_by_king(&sets) &&
           (BY_COLOUR(sets.colour, can_step, &sets) || can_capture(game, position));
}

INLINE bool out_of_time(const struct game *game, const struct position *position) {
    const struct variant *variant = variant_of(game);
    return (position->reversible >= variant->king_plies) |
           (position->stalled >= variant->no_progress_plies) | (position->ply >= game->max_plies) |
           ((position->words[WORD_ENDINGS] & ENDINGS_DRAWN) != 0);
}

/* A win on the last ply that a draw rule allows stands. */
KERNEL struct game_end end(const struct game *game, const struct position *position) {
    struct bitboards sets = bitboards_of(game, position);
    const struct variant *variant = sets.variant;
    if (won_by_king(&sets))
        return (struct game_end){bits_any(sets.other & sets.kings) ? GAME_LOST : GAME_WON,
                                 REASON_FIRST_KING};
    if (!can_move(game, position))
        return (struct game_end){variant->material_sign > 0 ? GAME_LOST : GAME_WON,
                                 bits_any(sets.own) ? REASON_NO_MOVE : REASON_NO_PIECES};
    if (!out_of_time(game, position))
        return (struct game_end){.result = GAME_ONGOING};
    if (position->words[WORD_ENDINGS] & ENDINGS_DRAWN)
        return (struct game_end){GAME_DRAWN, REASON_ENDING};
    if (position->reversible >= variant->king_plies)
        return (struct game_end){GAME_DRAWN, REASON_KING_MOVES};
    if (position->stalled >= variant->no_progress_plies)
        return (struct game_end){GAME_DRAWN, REASON_NO_PROGRESS};
    return (struct game_end){GAME_DRAWN, REASON_PLY_LIMIT};
}

KERNEL enum game_result expand(const struct game *game, const struct position *position,
                               struct move_list *list) {
    generate(game, position, false, list);
    return list->count && !out_of_time(game, position) ? GAME_ONGOING : end(game, position).result;
}

/* Whether the game surely goes on, by tests that nearly every position passes. */
INLINE bool plainly_ongoing(const struct bitboards *sets, const struct position *position) {
    return !won_by_king(sets) && BY_COLOUR(sets->colour, can_step, sets) &&
           !out_of_time(&sets->variant->game, position);
}

KERNEL int score(const struct game *game, const struct position *position,
                 const struct evaluation *evaluation) {
    struct bitboards sets = bitboards_of(game, position);
    enum game_result result =
        plainly_ongoing(&sets, position) ? GAME_ONGOING : end(game, position).result;
    return result == GAME_ONGOING ? evaluate(&sets, evaluation) : game_result_score(result);
}

KERNEL __attribute__((noinline)) int play_and_score(const struct game *game,
                                                    const struct position *position,
                                                    const struct move *move,
                                                    const struct evaluation *evaluation) {
    struct position next;
    play(game, position, move, &next);
    return score(game, &next, evaluation);
}

/* The next position stays in registers unless the game may be over. */
KERNEL int score_after(const struct game *game, const struct position *position,
                       const struct move *move, const struct evaluation *evaluation) {
    struct position next;
    bool ending = make(game, position, move, &next);
    struct bitboards sets = bitboards_of(game, &next);
    if (__builtin_expect(!ending && plainly_ongoing(&sets, &next), 1))
        return evaluate(&sets, evaluation);
    return play_and_score(game, position, move, evaluation);
}

#define KERNEL_FUNCTIONS                                                                           \
    .ops = {.moves = moves,                                                                        \
            .routes = routes,                                                                      \
            .can_move = can_move,                                                                  \
            .can_capture = can_capture,                                                            \
            .threatened = threatened,                                                              \
            .play = play,                                                                          \
            .end = end,                                                                            \
            .hash = hash,                                                                          \
            .expand = expand,                                                                      \
            .score = score,                                                                        \
            .score_after = score_after},                                                           \
    .trace = trace, .set_up = count_endings, .words = KERNEL_WORDS, .fast = KERNEL_FAST
