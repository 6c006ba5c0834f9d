/* The draughts generator behind the game interface. Each kernel's file includes this once, after
 * the definitions that bits.h describes, and fills its struct draughts_kernel with
 * KERNEL_FUNCTIONS. */
#pragma once

#include "games/rules/draughts/kernel/builds/kernels.h"
#include "games/rules/draughts/kernel/evaluate.h"
#include "games/rules/draughts/kernel/moves.h"
#include "games/rules/draughts/kernel/play.h"

APART bool can_capture(const struct game *game, const struct position *position) {
    struct bitboards sets = bitboards_of(game, position);
    return !won_by_king(&sets) && bits_any(capturers_of(&sets));
}

KERNEL bool threatened(const struct game *game, const struct position *position) {
    struct bitboards sets = bitboards_of(game, position), turned = sets;
    turned.own = sets.other;
    turned.other = sets.own;
    turned.colour = !sets.colour;
    return bits_any(capturers_of(&turned));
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
APART struct game_end end(const struct game *game, const struct position *position) {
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
    moves(game, position, list);
    return list->count && !out_of_time(game, position) ? GAME_ONGOING : end(game, position).result;
}

/* Whether the game surely goes on, by tests that nearly every position passes. */
INLINE bool plainly_ongoing(const struct bitboards *sets, const struct position *position) {
    return !won_by_king(sets) && BY_COLOUR(sets->colour, can_step, sets) &&
           !out_of_time(&sets->variant->game, position);
}

APART int score(const struct game *game, const struct position *position,
                const struct evaluation *evaluation) {
    struct bitboards sets = bitboards_of(game, position);
    enum game_result result =
        plainly_ongoing(&sets, position) ? GAME_ONGOING : end(game, position).result;
    return result == GAME_ONGOING ? evaluate(&sets, evaluation) : game_result_score(result);
}

APART int play_and_score(const struct game *game, const struct position *position,
                         const struct move *move, const struct evaluation *evaluation) {
    struct position next;
    play(game, position, move, &next);
    return score(game, &next, evaluation);
}

/* The next position stays in registers unless the game may be over. */
APART int make_and_score(const struct game *game, const struct position *position,
                         const struct move *move, const struct evaluation *evaluation) {
    struct bitboards before = bitboards_of(game, position);
    struct position next;
    bool ending = make(&before, position, move, move->crowns, &next);
    struct bitboards sets = bitboards_of(game, &next);
    if (__builtin_expect(!ending && plainly_ongoing(&sets, &next), 1))
        return evaluate(&sets, evaluation);
    return play_and_score(game, position, move, evaluation);
}

/* Whether no move can bring on a draw by a count of plies, other than those of endings. */
INLINE bool has_time(const struct variant *variant, const struct position *position) {
    return position->reversible + 1U < variant->king_plies &&
           position->stalled + 1U < variant->no_progress_plies &&
           position->ply + 1 < variant->game.max_plies;
}

/* Whether the pieces have two squares to step to. Words are shifted apart and laid over each other,
 * which is cheaper and can only miss some. */
INLINE bool surely_two_steps(const struct bitboards *sets, bits pieces, unsigned colour) {
    uint64_t squares = 0;
    UNROLL for (unsigned i = 0; i < KERNEL_WORDS; i++) {
        uint64_t word = bits_word(pieces, i), targets = 0;
        EACH_DIRECTION(d, man_steps(sets->variant, colour))
        targets |= word_leap(sets->variant, word, d, 1);
        squares |= targets & bits_word(sets->empty, i);
    }
    return squares & (squares - 1);
}

/* Material does not depend on where the piece goes, so the move is not made unless the game may be
 * over. The piece blocks one square, so a reply remains if there were two squares to step to. */
KERNEL int score_after(const struct game *game, const struct position *position,
                       const struct move *move, const struct evaluation *evaluation) {
    struct bitboards sets = bitboards_of(game, position);
    const struct variant *variant = sets.variant;
    if (evaluation->positional || !has_time(variant, position) ||
        (MOVEMENT(variant)->first_king_wins && move->crowns))
        return make_and_score(game, position, move, evaluation);
    bits mover = sets.own, left = sets.other;
    if (KERNEL_WORDS == 1 || move->captures)
        left ^= bits_unpack(move->effect, left);
    bits steppers = MOVEMENT(variant)->king_streak ? left & ~sets.kings : left;
    if (!BY_COLOUR(!sets.colour, surely_two_steps, &sets, steppers))
        return make_and_score(game, position, move, evaluation);
    struct piece_count own = {bits_count(left), bits_count(left & sets.kings)};
    struct piece_count other = {bits_count(mover), bits_count(mover & sets.kings) + move->crowns};
    if (may_be_ending(variant, position, own, other))
        return play_and_score(game, position, move, evaluation);
    return game_clamp(material(variant, own, other, evaluation));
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
    .trace = trace, .set_up = count_endings, .words = KERNEL_WORDS, .fast = USES_FAST_PATH,        \
    .spare = SPARE_BITS, .lines = ONLY_LINES, .only = ONLY_MOVEMENT
