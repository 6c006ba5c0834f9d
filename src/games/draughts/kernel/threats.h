/* Who can capture, found for all pieces at once. Most captures are single jumps by men, and those
 * are counted and listed from these sets with no search. */
#pragma once

#include "games/draughts/kernel/view.h"

INLINE bits man_prey(const struct view *view) {
    return MOVEMENT(view->variant)->men_capture_kings ? view->other : view->other & ~view->kings;
}

/* The pieces that could be jumped in direction `d`. */
INLINE bits exposed(const struct variant *variant, bits prey, bits empty, unsigned d) {
    return prey & step(variant, empty, 7 - d);
}

/* The squares from which a neighbour could be jumped in direction `d`. */
INLINE bits springboards(const struct view *view, bits prey, unsigned d) {
    return step(view->variant, exposed(view->variant, prey, view->empty, d), 7 - d);
}

/* Where one jump can take a man. */
INLINE bits jump_landings(const struct variant *variant, unsigned from, bits prey, bits empty,
                          unsigned colour) {
    bits man = bits_only(from), landings = NO_BITS;
    EACH_DIRECTION(d, MOVEMENT(variant)->man_jumps[colour])
    landings |= step(variant, step(variant, man, d) & prey, d);
    return landings & empty;
}

INLINE bits hunting_kings(const struct view *view) {
    const struct variant *variant = view->variant;
    const struct movement *movement = MOVEMENT(variant);
    bits kings = view->own & view->kings, hunters = NO_BITS;
    if (!movement->flying) {
        EACH_DIRECTION(d, movement->king_jumps)
        hunters |= kings & springboards(view, view->other, d);
        return hunters;
    }
    while (bits_any(kings)) {
        unsigned from = bits_pop(&kings);
        bits targets = NO_BITS;
        EACH_DIRECTION(d, movement->king_jumps)
        targets |=
            sight(variant, from, d, view->empty) & exposed(variant, view->other, view->empty, d);
        hunters |= bits_any(targets) ? bits_only(from) : NO_BITS;
    }
    return hunters;
}

/* The pieces of the side to move that can capture. */
INLINE bits hunters_of(const struct view *view, unsigned colour) {
    bits men = NO_BITS, kings = view->own & view->kings;
    EACH_DIRECTION(d, MOVEMENT(view->variant)->man_jumps[colour])
    men |= springboards(view, man_prey(view), d);
    return (men & view->own & ~kings) | (bits_any(kings) ? hunting_kings(view) : NO_BITS);
}

/* How many captures there are if all are legal single jumps by men; otherwise 0. */
INLINE size_t count_single_jumps(const struct view *view, bits hunters, unsigned colour) {
    const struct variant *variant = view->variant;
    const struct movement *movement = MOVEMENT(variant);
    unsigned jumps = movement->man_jumps[colour];
    bits prey = man_prey(view), trouble = hunters & view->kings;
    if (movement->priority.per_king || movement->priority.earliest_kings)
        trouble |= prey & view->kings;
    int count = 0;
    EACH_DIRECTION(d, jumps) {
        bits jumpers = hunters & springboards(view, prey, d), goes_on = NO_BITS;
        EACH_DIRECTION(then, jumps & ~(0x80U >> d))
        goes_on |= springboards(view, prey, then);
        if (movement->crowning == CROWNING_CONTINUE)
            goes_on |= bits_load(variant->far_row[colour].words);
        trouble |= step(variant, step(variant, jumpers, d), d) & goes_on;
        count += bits_count(jumpers);
    }
    return bits_any(trouble) ? 0 : (size_t)count;
}

/* Lists what count_single_jumps counted. */
INLINE void list_single_jumps(const struct view *view, bits hunters, struct move *out,
                              unsigned colour) {
    const struct variant *variant = view->variant;
    bits far_row = bits_load(variant->far_row[colour].words);
    do {
        unsigned from = bits_pop(&hunters);
        bits landings = jump_landings(variant, from, man_prey(view), view->empty, colour);
        do {
            unsigned to = bits_pop(&landings);
            *out++ = (struct move){bits_pack(bits_only((from + to) / 2), view->other),
                                   (uint8_t)from, (uint8_t)to, 1, bits_has(far_row, to)};
        } while (bits_any(landings));
    } while (bits_any(hunters));
}
