/* Makes moves, and keeps the counters of the draw rules. */
#pragma once

#include "games/draughts/kernel/view.h"

INLINE struct army army_of(const struct variant *variant, bits pieces, bits kings) {
    return (struct army){bits_count(pieces), bits_count(pieces & kings),
                         bits_any(pieces & kings & bits_load(variant->long_diagonal.words))};
}

INLINE uint64_t count_endings(const struct variant *variant, uint64_t counters, bits own,
                              bits other, bits kings, bool progress) {
    const struct endings *endings = &variant->rules.endings;
    if (__builtin_expect(bits_count(own) > endings->reach && bits_count(other) > endings->reach, 1))
        return 0;
    return endings_advance(endings, counters, army_of(variant, own, kings),
                           army_of(variant, other, kings), progress);
}

/* A side's streak ends with any other move of its own, and with the loss of its last man. */
INLINE uint64_t streaks_after(const struct view *view, const struct move *move, bits victims) {
    uint64_t own = view->streaks & 0xffff, other = view->streaks >> 16;
    if (move->captures || !bits_has(view->kings, move->from) || !bits_any(view->own & ~view->kings))
        own = 0;
    else
        own = ((own & 0xff) == move->from ? own & 0xff00 : 0) + 0x100 + move->to;
    if (!bits_any(view->other & ~view->kings & ~victims))
        other = 0;
    return own << 16 | other;
}

INLINE void make(const struct game *game, const struct position *position, const struct move *move,
                 struct position *next) {
    struct view view = view_of(game, position);
    const struct movement *movement = MOVEMENT(view.variant);
    bits from = bits_only(move->from), to = bits_only(move->to);
    bits victims = bits_unpack(move->effect, view.other);
    bool king = bits_has(view.kings, move->from), progress = move->captures | move->crowns;
    bool sideways = movement->king_steps >> WEST & 1 &&
                    (move->from == move->to + 1 || move->to == move->from + 1);
    bits mover = view.own ^ from ^ to, waiter = view.other ^ victims;
    bits kings = (view.kings & ~(from | victims)) | (king | move->crowns ? to : NO_BITS);

    uint64_t endings =
        count_endings(view.variant, position->words[WORD_ENDINGS], mover, waiter, kings, progress);
    next->words[WORD_STREAKS] = movement->king_streak ? streaks_after(&view, move, victims) : 0;
    next->ply = (uint16_t)(position->ply + 1);
    next->reversible = (uint16_t)((position->reversible + 1) * ((king | sideways) & !progress));
    next->stalled = (uint16_t)((position->stalled + 1) * !progress);
    next->side = position->side ^ 1;
    next->words[WORD_ENDINGS] = endings;
    bits_store(&next->words[WORD_SETS + SET_OWN * KERNEL_WORDS], waiter);
    bits_store(&next->words[WORD_SETS + SET_OTHER * KERNEL_WORDS], mover);
    bits_store(&next->words[WORD_SETS + SET_KINGS * KERNEL_WORDS], kings);
}

KERNEL void play(const struct game *game, const struct position *position, const struct move *move,
                 struct position *next) {
    make(game, position, move, next);
}

KERNEL void set_up(const struct game *game, struct position *position) {
    struct view view = view_of(game, position);
    position->words[WORD_ENDINGS] =
        count_endings(view.variant, 0, view.own, view.other, view.kings, false);
}

KERNEL uint64_t hash(const struct game *game, const struct position *position) {
    uint64_t mixed =
        game_mix(0x243f6a8885a308d3, view_of(game, position).streaks << 1 | position->side);
    for (unsigned i = 0; i < 3 * KERNEL_WORDS; i++)
        mixed = game_mix(mixed, position->words[WORD_SETS + i]);
    return mixed ^ mixed >> 32;
}
