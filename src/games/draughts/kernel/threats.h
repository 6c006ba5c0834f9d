/* Who can capture, found for all pieces at once. Most captures are single jumps by men, and those
 * are counted and listed from these sets with no search. */
#pragma once

#include "games/draughts/kernel/steps.h"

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

struct survey {
    bits hunters; /* the pieces of the side to move that can capture */
    int steps;    /* its moves if there are none; the compiler drops this where it is not used */
};

INLINE void survey_kings(const struct view *view, struct survey *survey) {
    const struct variant *variant = view->variant;
    const struct movement *movement = MOVEMENT(variant);
    bits kings = view->own & view->kings, free = free_kings(view);
    if (!movement->flying) {
        EACH_DIRECTION(d, movement->king_jumps)
        survey->hunters |= kings & springboards(view, view->other, d);
        EACH_DIRECTION(d, movement->king_steps)
        survey->steps += bits_count(step(variant, free, d) & view->empty);
        return;
    }
    while (bits_any(kings)) {
        unsigned from = bits_pop(&kings);
        bits targets = NO_BITS, steps = NO_BITS;
        EACH_DIRECTION(d, movement->king_jumps | movement->king_steps) {
            bits seen = sight(variant, from, d, view->empty);
            if (movement->king_jumps >> d & 1)
                targets |= seen & exposed(variant, view->other, view->empty, d);
            if (movement->king_steps >> d & 1)
                steps |= seen;
        }
        survey->hunters |= bits_if(bits_any(targets), bits_only(from));
        if (!movement->king_streak || bits_has(free, from))
            survey->steps += bits_count(steps & view->empty);
    }
}

INLINE struct survey survey_of(const struct view *view, unsigned colour) {
    const struct movement *movement = MOVEMENT(view->variant);
    bits men = view->own & ~view->kings;
    struct survey survey = {0};
    EACH_DIRECTION(d, movement->man_jumps[colour])
    survey.hunters |= springboards(view, man_prey(view), d);
    survey.hunters &= men;
    EACH_DIRECTION(d, movement->man_steps[colour])
    survey.steps += bits_count(step(view->variant, men, d) & view->empty);
    if (bits_any(view->own & view->kings))
        survey_kings(view, &survey);
    return survey;
}

/* How many captures there are if all are legal single jumps by men. Otherwise 0, and men that are
 * sure to be outranked may have left `hunters`. */
INLINE size_t count_single_jumps(const struct view *view, bits *hunters, unsigned colour) {
    const struct variant *variant = view->variant;
    const struct movement *movement = MOVEMENT(variant);
    const struct priority *priority = &movement->priority;
    unsigned jumps = movement->man_jumps[colour];
    bits prey = man_prey(view), men = *hunters & ~view->kings, going_on = NO_BITS;
    bool kinds_matter = priority->per_king || priority->earliest_kings;
    int count = 0;
    EACH_DIRECTION(d, jumps) {
        bits jumpers = men & springboards(view, prey, d), onward = NO_BITS;
        EACH_DIRECTION(then, jumps & ~(0x80U >> d))
        onward |= springboards(view, prey, then);
        if (movement->crowning == CROWNING_CONTINUE)
            onward |= bits_load(variant->far_row[colour].words);
        going_on |= jumpers & step(variant, step(variant, onward, 7 - d), 7 - d);
        count += bits_count(jumpers);
    }
    if (!bits_any(going_on | (*hunters & view->kings) | bits_if(kinds_matter, prey & view->kings)))
        return (size_t)count;
    if (priority->per_piece && !kinds_matter && movement->crowning == CROWNING_END)
        *hunters &= ~bits_if(bits_any(going_on), men & ~going_on);
    return 0;
}

/* Finds the capture of a man that hunts alone, if it has no choice on the way. */
INLINE bool forced_capture(const struct view *view, bits hunters, struct move *move,
                           unsigned colour) {
    const struct variant *variant = view->variant;
    const struct movement *movement = MOVEMENT(variant);
    if (bits_any((hunters & bits_decrement(hunters)) | (hunters & view->kings)) ||
        movement->lift_at_once)
        return false;
    bits far_row = bits_load(variant->far_row[colour].words), prey = man_prey(view);
    unsigned from = bits_first(hunters), at = from;
    bits landings = jump_landings(variant, at, prey, view->empty, colour);
    do {
        unsigned to = bits_pop(&landings);
        if (bits_any(landings) || (movement->crowning != CROWNING_END && bits_has(far_row, to)))
            return false;
        prey ^= bits_only((at + to) / 2);
        at = to;
        landings = jump_landings(variant, at, prey, view->empty | hunters, colour);
    } while (bits_any(landings));
    bits victims = man_prey(view) ^ prey;
    *move = (struct move){bits_pack(victims, view->other), (uint8_t)from, (uint8_t)at,
                          (uint8_t)bits_count(victims), bits_has(far_row, at)};
    return true;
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
