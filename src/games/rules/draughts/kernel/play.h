/* Makes moves, and keeps the counters of the draw rules. */
#pragma once

#include "games/rules/draughts/kernel/bitboards.h"

#include <string.h>

/* The head of a position as one word. */
union head {
    struct {
        uint16_t ply, reversible, stalled, side;
    };
    uint64_t word;
};

#define HEAD(...) ((union head){{__VA_ARGS__}}).word

_Static_assert(offsetof(struct position, ply) == offsetof(union head, ply) &&
                   offsetof(struct position, reversible) == offsetof(union head, reversible) &&
                   offsetof(struct position, side) == offsetof(union head, side),
               "union head must mirror struct position");

/* Whether any counter of endings may be other than 0 after a move from `position` that leaves these
 * pieces. */
INLINE bool may_be_ending(const struct variant *variant, const struct position *position,
                          struct piece_count a, struct piece_count b) {
    const struct endings *endings = &variant->rules.endings;
    return __builtin_expect(a.pieces + b.pieces <= endings->most_pieces, 0) &&
           (a.pieces <= endings->most_weak || b.pieces <= endings->most_weak) &&
           ((a.kings && b.kings) || endings->without_kings || position->words[WORD_ENDINGS]);
}

/* Moves on the counters of endings, which `position` holds as they were before the last move. */
APART void count_endings(const struct game *game, struct position *position) {
    struct bitboards sets = bitboards_of(game, position);
    position->words[WORD_ENDINGS] = endings_advance(
        &sets.variant->rules.endings, position->words[WORD_ENDINGS], count_pieces(&sets, sets.own),
        count_pieces(&sets, sets.other), position->stalled == 0);
}

/* A side's streak ends with any other move of its own, and with the loss of its last man. */
INLINE uint64_t streaks_after(const struct bitboards *sets, const struct move *move, bits victims) {
    uint64_t own = sets->streaks & 0xffff, other = sets->streaks >> 16;
    if (move->captures || !bits_has(sets->kings, move->from) || !bits_any(sets->own & ~sets->kings))
        own = 0;
    else
        own = ((own & 0xff) == move->from ? own & 0xff00 : 0) + 0x100 + move->to;
    if (!bits_any(sets->other & ~sets->kings & ~victims))
        other = 0;
    return own << 16 | other;
}

INLINE struct bitboards bitboards_after(const struct bitboards *sets, const struct move *move,
                                        bool crowns) {
    const struct variant *variant = sets->variant;
    bits from = bits_only(move->from), to = bits_only(move->to);
    bits victims = bits_unpack(move->effect, sets->other);
    bool king = bits_has(sets->kings, move->from) | crowns;
    return (struct bitboards){
        .variant = variant,
        .own = sets->other ^ victims,
        .other = sets->own ^ from ^ to,
        .kings = (sets->kings & ~(from | victims)) | bits_if(king, to),
        .empty = (sets->empty | from | victims) & ~to,
        .streaks = MOVEMENT(variant)->king_streak ? streaks_after(sets, move, victims) : 0,
        .colour = !sets->colour,
    };
}

/* Returns whether count_endings must follow. `crowns` is that of the move. */
INLINE bool make(const struct bitboards *sets, const struct position *position,
                 const struct move *move, bool crowns, struct position *next) {
    struct bitboards after = bitboards_after(sets, move, crowns);
    bool king = bits_has(sets->kings, move->from), progress = move->captures | crowns;
    bool sideways = LINES(sets->variant)->steps >> WEST & 1 &&
                    (move->from == move->to + 1) | (move->to == move->from + 1);

    /* The four counters at the head of a position move on together, as one word. */
    uint64_t head, kept = HEAD(.ply = UINT16_MAX, .side = 1);
    uint64_t quiet = HEAD(.ply = UINT16_MAX, .stalled = UINT16_MAX, .side = 1);
    kept = progress ? kept : quiet | HEAD(.reversible = UINT16_MAX) * (king | sideways);
    memcpy(&head, position, sizeof head);
    head = (head + HEAD(.ply = 1, .reversible = 1, .stalled = 1, .side = 1)) & kept;
    memcpy(next, &head, sizeof head);
    next->words[WORD_ENDINGS] = position->words[WORD_ENDINGS];
    next->words[WORD_STREAKS] = after.streaks;
    bits_store(&next->words[WORD_SETS + SET_OWN * KERNEL_WORDS], after.own);
    bits_store(&next->words[WORD_SETS + SET_OTHER * KERNEL_WORDS], after.other);
    bits_store(&next->words[WORD_SETS + SET_KINGS * KERNEL_WORDS], after.kings);
    return may_be_ending(sets->variant, next, count_pieces(&after, after.own),
                         count_pieces(&after, after.other));
}

APART void play_with_kings(const struct game *game, const struct position *position,
                           const struct move *move, struct position *next) {
    struct bitboards sets = bitboards_of(game, position);
    if (make(&sets, position, move, move->crowns, next))
        count_endings(game, next);
}

/* Most positions have no king, and told so, the compiler drops half of the work. */
KERNEL void play(const struct game *game, const struct position *position, const struct move *move,
                 struct position *next) {
    struct bitboards sets = bitboards_of(game, position);
    if (bits_any(sets.kings) || move->crowns) {
        play_with_kings(game, position, move, next);
        return;
    }
    sets.kings = NO_BITS;
    if (make(&sets, position, move, false, next))
        count_endings(game, next);
}

KERNEL uint64_t hash(const struct game *game, const struct position *position) {
    uint64_t mixed =
        game_mix(0x243f6a8885a308d3, bitboards_of(game, position).streaks << 1 | position->side);
    for (unsigned i = 0; i < 3 * KERNEL_WORDS; i++)
        mixed = game_mix(mixed, position->words[WORD_SETS + i]);
    return mixed ^ mixed >> 32;
}
