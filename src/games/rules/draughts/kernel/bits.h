/* Sets of squares of the width that a kernel is compiled for; & | ^ and ~ work on all of them.
 * A kernel's file defines, before it includes kernel.h:
 *   KERNEL_WORDS      1, 2 or 4 words to a set
 *   KERNEL_FAST       if it may use the instructions of cpu_fast_path()
 *   KERNEL_LINES      optionally, a constant struct board_lines
 *   KERNEL_MOVEMENT   or a constant struct movement */
#pragma once

#include "base/cpu.h"
#include "games/rules/draughts/variant.h"

#include <stdint.h>

#ifndef KERNEL_WORDS
#define KERNEL_WORDS 1
#endif

#if defined(KERNEL_FAST) && CPU_HAS_FAST_PATH
#define USES_FAST_PATH 1
#define KERNEL static CPU_FAST
#else
#define USES_FAST_PATH 0
#define KERNEL static
#endif

/* For a branch of its own, so that the common one needs few registers and saves none. */
#ifdef __clang__
#define APART KERNEL __attribute__((noinline))
#else
#define APART KERNEL __attribute__((noipa)) /* or gcc loads its arguments' fields in the caller */
#endif

/* Forced inlining is what folds the rules in. Most of CI's builds do without, to compile sooner. */
#if defined(__SANITIZE_ADDRESS__) || defined(BOARDLAB_QUICK_COMPILE)
#define INLINE KERNEL inline
#define UNROLL
#else
#define INLINE KERNEL inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")
#endif

#define NO_UNROLL _Pragma("GCC unroll 1")

#define NO_BITS ((bits){0})
#define USES_FAST_PAIRS (USES_FAST_PATH && KERNEL_WORDS == 2)

#if KERNEL_WORDS == 1

typedef uint64_t bits;

INLINE uint64_t bits_word(bits set, unsigned index) {
    (void)index;
    return set;
}

INLINE bits bits_only(unsigned bit) {
    return UINT64_C(1) << bit % 64;
}

/* The set as a number, less 1. */
INLINE bits bits_decrement(bits set) {
    return set - 1;
}

/* The words moved one place up, or one place down. */
#define WORDS_UP(set) NO_BITS
#define WORDS_DOWN(set) NO_BITS

#else

/* No set crosses the boundary of a file, so how wide vectors are passed does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"
typedef uint64_t bits __attribute__((vector_size(8 * KERNEL_WORDS), aligned(8)));

#if KERNEL_WORDS == 2
typedef long long signed_pair __attribute__((vector_size(16))); /* as the builtins take it */
#define WORD_NUMBERS ((bits){0, 1})
#define WORDS_UP(set) ((bits){0, (set)[0]})
#define WORDS_DOWN(set) ((bits){(set)[1], 0})
#else
#define WORD_NUMBERS ((bits){0, 1, 2, 3})
#define WORDS_UP(set) ((bits){0, (set)[0], (set)[1], (set)[2]})
#define WORDS_DOWN(set) ((bits){(set)[1], (set)[2], (set)[3], 0})
#endif

INLINE uint64_t bits_word(bits set, unsigned index) {
    return set[index];
}

INLINE bits bits_only(unsigned bit) {
#if USES_FAST_PAIRS
    return (bits)__builtin_ia32_psllv2di((signed_pair){1, 1},
                                         (signed_pair)(bit - 64 * WORD_NUMBERS));
#else
    return (bits)(WORD_NUMBERS == bit / 64) & UINT64_C(1) << bit % 64;
#endif
}

/* A word lends if all below it are empty. */
INLINE bits bits_decrement(bits set) {
    bits below = WORDS_UP(set);
    for (unsigned i = 2; i < KERNEL_WORDS; i++)
        below |= WORDS_UP(below);
    return set + (bits)(below == 0);
}

#endif

INLINE bits bits_load(const uint64_t *words) {
    return *(const bits *)words;
}

INLINE void bits_store(uint64_t *words, bits set) {
    *(bits *)words = set;
}

/* The set or none, without a branch. */
INLINE bits bits_if(bool condition, bits set) {
    return set & -(uint64_t)condition;
}

INLINE bool bits_any(bits set) {
#if USES_FAST_PAIRS
    return !__builtin_ia32_ptestz128((signed_pair)set, (signed_pair)set);
#else
    uint64_t any = 0;
    for (unsigned i = 0; i < KERNEL_WORDS; i++)
        any |= bits_word(set, i);
    return any != 0;
#endif
}

INLINE int bits_count(bits set) {
    int count = 0;
    for (unsigned i = 0; i < KERNEL_WORDS; i++)
        count += __builtin_popcountll(bits_word(set, i));
    return count;
}

/* The lowest and highest members of a set that has one. */
INLINE unsigned bits_first(bits set) {
    unsigned i = 0;
    while (i + 1 < KERNEL_WORDS && !bits_word(set, i))
        i++;
    return 64 * i + (unsigned)__builtin_ctzll(bits_word(set, i));
}

INLINE unsigned bits_last(bits set) {
    unsigned i = KERNEL_WORDS - 1;
    while (i > 0 && !bits_word(set, i))
        i--;
    return 64 * i + 63 - (unsigned)__builtin_clzll(bits_word(set, i));
}

/* Shifts by 1 to 63 places. */
INLINE bits bits_up(bits set, unsigned places) {
    return set << places | WORDS_UP(set) >> (64 - places);
}

INLINE bits bits_down(bits set, unsigned places) {
    return set >> places | WORDS_DOWN(set) << (64 - places);
}

INLINE bool bits_has(bits set, unsigned bit) {
    if (KERNEL_WORDS == 2)
        return (bit < 64 ? bits_word(set, 0) : bits_word(set, 1)) >> bit % 64 & 1;
    return bits_word(set, KERNEL_WORDS > 1 ? bit / 64 : 0) >> bit % 64 & 1;
}

INLINE bool bits_several(bits set) {
    return bits_any(set & bits_decrement(set));
}

/* Every bit from the highest member up, or all of them if there is none. */
INLINE bits bits_from_last(bits set) {
    if (KERNEL_WORDS == 1)
        return (bits){(uint64_t)(INT64_MIN >> __builtin_clzll(bits_word(set, 0) | 1))};
    return ~bits_decrement(bits_only(bits_last(set | bits_only(0))));
}

/* Removes and returns the lowest member. */
INLINE unsigned bits_pop(bits *set) {
    unsigned first = bits_first(*set);
    *set &= bits_decrement(*set);
    return first;
}

/* A subset of `whole` in one word, in a way that keeps the order of subsets as numbers. On wide
 * boards that is a bit for each member of `whole`, which is why a side has at most 64 pieces. */
#if USES_FAST_PAIRS

/* A full first word leaves nothing to the second, so its count may wrap. */
INLINE uint64_t bits_pack(bits subset, bits whole) {
    uint64_t low = bits_word(whole, 0), high = bits_word(whole, 1);
    return __builtin_ia32_pext_di(bits_word(subset, 0), low) |
           __builtin_ia32_pext_di(bits_word(subset, 1), high) << (__builtin_popcountll(low) & 63);
}

INLINE bits bits_unpack(uint64_t packed, bits whole) {
    uint64_t low = bits_word(whole, 0), high = bits_word(whole, 1);
    return (bits){__builtin_ia32_pdep_di(packed, low),
                  __builtin_ia32_pdep_di(packed >> (__builtin_popcountll(low) & 63), high)};
}

#else

INLINE uint64_t bits_pack(bits subset, bits whole) {
    if (KERNEL_WORDS == 1)
        return bits_word(subset, 0);
    uint64_t packed = 0;
    while (bits_any(subset))
        packed |= UINT64_C(1) << bits_count(whole & bits_decrement(bits_only(bits_pop(&subset))));
    return packed;
}

INLINE bits bits_unpack(uint64_t packed, bits whole) {
    if (KERNEL_WORDS == 1)
        return (bits){packed};
    bits subset = NO_BITS;
    for (; packed; packed >>= 1) {
        bits rest = whole & bits_decrement(whole);
        if (packed & 1)
            subset |= whole ^ rest;
        whole = rest;
    }
    return subset;
}

#endif
