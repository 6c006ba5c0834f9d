/* Moves that capture nothing: men by direction and then by target, kings by start and target. */
#pragma once

#include "games/rules/draughts/kernel/append.h"

/* Whether the king has made as many moves in a row as it may. */
INLINE bool must_rest(const struct bitboards *sets, unsigned king) {
    unsigned limit = MOVEMENT(sets->variant)->king_streak;
    return limit && (sets->streaks >> 8 & 0xff) >= limit && (sets->streaks & 0xff) == king;
}

INLINE bits free_kings(const struct bitboards *sets) {
    unsigned last = sets->streaks & 0xff;
    bits kings = sets->own & sets->kings;
    return must_rest(sets, last) ? kings & ~bits_only(last) : kings;
}

/* Returns the end of the moves that it wrote. */
INLINE struct move *add_steps_of_men(const struct bitboards *sets, struct move *out,
                                     unsigned colour) {
    const struct variant *variant = sets->variant;
    bits men = sets->own & ~sets->kings;
    EACH_DIRECTION(d, man_steps(variant, colour))
    out = append_steps(variant, out, step(variant, men, d) & sets->empty, d, colour);
    return out;
}

INLINE bool can_step(const struct bitboards *sets, unsigned colour) {
    const struct variant *variant = sets->variant;
    bits kings = free_kings(sets), targets = NO_BITS;
    EACH_DIRECTION(d, man_steps(variant, colour))
    targets |= step(variant, sets->own & ~sets->kings, d);
    if (bits_any(targets & sets->empty))
        return true;
    EACH_DIRECTION(d, LINES(variant)->steps)
    targets |= step(variant, kings, d);
    return bits_any(targets & sets->empty);
}
