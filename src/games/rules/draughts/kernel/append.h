/* Writes moves into a list. Those for the members of a set are written several at a time, since a
 * loop's end is hard to predict. Up to LIST_SLACK moves beyond the last are overwritten. */
#pragma once

#include "games/rules/draughts/kernel/bitboards.h"

#include <string.h>

_Static_assert(sizeof(struct move) == 16 && offsetof(struct move, from) == 8 &&
                   offsetof(struct move, crowns) == 11,
               "a move must be its effect and one more word");

INLINE struct move *append(struct move *out, uint64_t effect, uint64_t tail) {
    out->effect = effect;
    memcpy((char *)out + offsetof(struct move, from), &tail, sizeof tail);
    return out + 1;
}

/* Removes and returns the lowest member of a word. An empty word gives 63 or 64. */
INLINE uint64_t pop_or_spare(uint64_t *word) {
    uint64_t lowest = *word;
    *word &= lowest - 1;
#if USES_FAST_PATH
    __asm__("tzcnt %0, %0" : "+r"(lowest) : : "cc"); /* gcc would clear another register first */
    return lowest;
#else
    return (uint64_t)__builtin_ctzll(lowest | UINT64_C(1) << 63);
#endif
}

/* The next `count` of the steps whose targets are in `word`. */
INLINE struct move *copy_steps(struct move *out, const uint64_t *tails, uint64_t *word,
                               unsigned count) {
    /* Tails are moved as doubles, for which one instruction loads the upper half of a pair. */
    typedef double pair __attribute__((vector_size(sizeof *out)));
    UNROLL for (unsigned i = 0; i < count; i++) {
        double tail;
        memcpy(&tail, &tails[pop_or_spare(word)], sizeof tail);
        memcpy(out++, &(pair){0, tail}, sizeof *out);
    }
    return out;
}

/* The steps of men in direction `d`. */
INLINE struct move *append_steps(const struct variant *variant, struct move *out, bits targets,
                                 unsigned d, unsigned colour) {
    const uint64_t *tails = variant->step_tails[colour][colour == WHITE ? d : 7 - d];
    UNROLL for (unsigned i = 0; i < KERNEL_WORDS; i++, tails += 64) {
        uint64_t word = bits_word(targets, i);
        if (KERNEL_WORDS > 1 && !word)
            continue;
        struct move *next = out;
        out += __builtin_popcountll(word);
        next = copy_steps(next, tails, &word, LIST_SLACK);
        NO_UNROLL while (word) next = copy_steps(next, tails, &word, 2);
    }
    return out;
}

/* Moves that differ only in their ends, `at_once` at a time. */
INLINE struct move *append_alike(struct move *out, bits targets, uint64_t effect, uint64_t tail,
                                 unsigned at_once) {
    uint64_t pattern __attribute__((vector_size(sizeof *out))) = {effect, tail};
    UNROLL for (unsigned i = 0; i < KERNEL_WORDS; i++) {
        uint64_t word = bits_word(targets, i);
        struct move *next = out;
        out += __builtin_popcountll(word);
        NO_UNROLL while (word) {
            UNROLL for (unsigned n = 0; n < at_once; n++) {
                memcpy(next, &pattern, sizeof pattern);
                next++->to = (uint8_t)(pop_or_spare(&word) + UINT64_C(64) * i);
            }
        }
    }
    return out;
}
