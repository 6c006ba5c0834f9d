/* Who can capture, and whom. */
#pragma once

#include "games/rules/draughts/kernel/steps.h"

INLINE bits man_targets(const struct bitboards *sets) {
    return MOVEMENT(sets->variant)->men_capture_kings ? sets->other : sets->other & ~sets->kings;
}

/* Men that capture backwards jump alike, and a constant spares the test of their colour. */
INLINE unsigned jumping_as(const struct variant *variant, unsigned colour) {
    return FIXED_MOVEMENT && MOVEMENT(variant)->backward_capture ? WHITE : colour;
}

/* The pieces that could be jumped in direction `d`. */
INLINE bits exposed(const struct variant *variant, bits prey, bits empty, unsigned d) {
    return prey & step(variant, empty, 7 - d);
}

/* By axis, the pieces that could be jumped either way. `empty` has the hunter's own square, so a
 * piece that the hunter reaches is among them if it can be jumped at all. */
struct open_prey {
    bits along[4];
};

INLINE bits open_along(const struct variant *variant, bits prey, bits empty, unsigned axis) {
    return exposed(variant, exposed(variant, prey, empty, axis), empty, 7 - axis);
}

INLINE void find_open_prey(const struct variant *variant, bits prey, bits empty,
                           struct open_prey *open) {
    EACH_AXIS(axis, LINES(variant)->jumps)
    open->along[axis] = open_along(variant, prey, empty, axis);
}

/* The pieces that a man could jump from `at`. It never lands where a victim stood, which is an odd
 * number of steps away, so it does not matter when victims are lifted. */
INLINE bits man_victims(const struct variant *variant, const struct open_prey *open, size_t at,
                        unsigned colour) {
    const uint64_t *beside = &variant->beside[jumping_as(variant, colour)][at * 4 * KERNEL_WORDS];
    bits victims = NO_BITS;
    EACH_AXIS(axis, LINES(variant)->jumps)
    victims |= open->along[axis] & bits_load(&beside[(size_t)axis * KERNEL_WORDS]);
    return victims;
}

/* The squares from which a gliding king could capture in direction `d`. */
INLINE bits king_jump_starts(const struct variant *variant, bits prey, bits empty, unsigned d) {
    return step(variant, glide(variant, exposed(variant, prey, empty, d), 7 - d, empty), 7 - d);
}

/* Where a king of the side to move can step to, and whom it can jump. */
struct king_outlook {
    bits steps, victims;
};

INLINE struct king_outlook king_outlook(const struct bitboards *sets, unsigned from) {
    const struct variant *variant = sets->variant;
    const struct board_lines *lines = LINES(variant);
    struct king_outlook outlook = {0};
    EACH_DIRECTION(d, lines->steps | lines->jumps) {
        bits seen = sight(variant, from, d, sets->empty);
        if (lines->steps >> d & 1)
            outlook.steps |= seen;
        if (lines->jumps >> d & 1)
            outlook.victims |= seen & exposed(variant, sets->other, sets->empty, d);
    }
    outlook.steps &= sets->empty;
    return outlook;
}

/* The kings of the side to move that can capture. */
APART bits capturing_kings(struct bitboards sets) {
    bits capturers = NO_BITS;
    for (bits kings = sets.own & sets.kings; bits_any(kings);) {
        unsigned from = bits_pop(&kings);
        capturers |= bits_if(bits_any(king_outlook(&sets, from).victims), bits_only(from));
    }
    return capturers;
}

INLINE bits capturing_men_as(const struct bitboards *sets, unsigned colour) {
    const struct variant *variant = sets->variant;
    unsigned jumps = LINES(variant)->jumps, forwards = variant_forwards(colour);
    bits prey = man_targets(sets), starts = NO_BITS;
    EACH_DIRECTION(d, jumps & forwards)
    starts |= step(variant, exposed(variant, prey, sets->empty, d), 7 - d);
    if (MOVEMENT(variant)->backward_capture) {
        EACH_DIRECTION(d, jumps & ~forwards)
        starts |= step(variant, exposed(variant, prey, sets->empty, d), 7 - d);
    }
    return starts & sets->own & ~sets->kings;
}

/* The men of the side to move that can capture. */
INLINE bits capturing_men(const struct bitboards *sets) {
    return BY_COLOUR(jumping_as(sets->variant, sets->colour), capturing_men_as, sets);
}

INLINE bits capturers_of(const struct bitboards *sets) {
    bits men = capturing_men(sets);
    return bits_any(sets->own & sets->kings) ? men | capturing_kings(*sets) : men;
}
