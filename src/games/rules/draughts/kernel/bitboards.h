/* A position as sets, and how sets move across the board. */
#pragma once

#include "games/rules/draughts/kernel/bits.h"
#include "games/rules/draughts/variant.h"

#ifdef KERNEL_MOVEMENT
#define FIXED_MOVEMENT true
#define MOVEMENT(variant) ((void)(variant), &KERNEL_MOVEMENT)
#define KERNEL_LINES KERNEL_MOVEMENT.lines
#define ONLY_MOVEMENT (&KERNEL_MOVEMENT)
#else
#define FIXED_MOVEMENT false
#define MOVEMENT(variant) (&(variant)->movement)
#define ONLY_MOVEMENT NULL
#endif

/* BY_COLOUR calls a function whose last argument is a colour. With constant lines it makes the
 * colour constant too, so that no test of a direction is left. */
#ifdef KERNEL_LINES
#define LINES(variant) ((void)(variant), &KERNEL_LINES)
#define ONLY_LINES (&KERNEL_LINES)
#define FIXED_LINES true
#define BY_COLOUR(colour, function, ...)                                                           \
    ((colour) == WHITE ? function(__VA_ARGS__, WHITE) : function(__VA_ARGS__, BLACK))
#else
#define LINES(variant) (&(variant)->movement.lines)
#define ONLY_LINES NULL
#define FIXED_LINES false
#define BY_COLOUR(colour, function, ...) function(__VA_ARGS__, colour)
#endif

/* A fixed movement in one word steps by rotating, which spares the copy that a shift needs. What
 * goes round must land on no square. */
#define ROTATES (FIXED_MOVEMENT && KERNEL_WORDS == 1)
#define SPARE_BITS (ROTATES ? ~(UINT64_MAX >> 6) : 0)

// NOLINTBEGIN(bugprone-macro-parentheses): `d` is declared here
#define EACH_DIRECTION(d, directions)                                                              \
    UNROLL for (unsigned d = 0; (d) < 8; (d)++) if ((directions) >> (d)&1)
/* An axis is named by its direction towards lower bits. */
#define EACH_AXIS(d, directions) EACH_DIRECTION(d, (directions)&15)
// NOLINTEND(bugprone-macro-parentheses)

struct bitboards {
    const struct variant *variant;
    bits own, other, kings, empty;
    uint64_t streaks; /* for each side, own first: 8 bits of a king's square, 8 of its moves */
    unsigned colour;  /* to move */
};

INLINE struct bitboards bitboards_of(const struct game *game, const struct position *position) {
    const struct variant *variant = variant_of(game);
    const uint64_t *words = &position->words[WORD_SETS];
    bits own = bits_load(&words[SET_OWN * KERNEL_WORDS]);
    bits other = bits_load(&words[SET_OTHER * KERNEL_WORDS]);
    return (struct bitboards){
        .variant = variant,
        .own = own,
        .other = other,
        .kings = bits_load(&words[SET_KINGS * KERNEL_WORDS]),
        .empty = bits_load(variant->squares.words) & ~(own | other),
        .streaks = MOVEMENT(variant)->king_streak ? position->words[WORD_STREAKS] : 0,
        .colour = position->side ^ variant->first,
    };
}

INLINE struct piece_count count_pieces(const struct bitboards *sets, bits pieces) {
    bits kings = pieces & sets->kings;
    return (struct piece_count){bits_count(pieces), bits_count(kings),
                                bits_any(kings & bits_load(sets->variant->long_diagonal.words))};
}

INLINE unsigned man_steps(const struct variant *variant, unsigned colour) {
    return LINES(variant)->steps & variant_forwards(colour);
}

/* What a step adds to a bit's number, modulo 2^32. */
INLINE unsigned offset(const struct variant *variant, unsigned d) {
    const uint8_t *shifts = LINES(variant)->shifts;
    unsigned back = 0U - (d < 4); /* no branch, since `d` is often hard to predict */
    return (shifts[(d ^ ~back) & 3] ^ back) - back;
}

INLINE uint64_t word_leap(const struct variant *variant, uint64_t word, unsigned d,
                          unsigned steps) {
    unsigned places = steps * LINES(variant)->shifts[d < 4 ? d : 7 - d];
    if (!ROTATES)
        return d < 4 ? word >> places : word << places;
    unsigned down = d < 4 ? places : 64 - places;
    return word >> down | word << (64 - down);
}

INLINE bits leap(const struct variant *variant, bits set, unsigned d, unsigned steps) {
    if (KERNEL_WORDS == 1)
        return (bits){word_leap(variant, bits_word(set, 0), d, steps)};
    const uint8_t *shifts = LINES(variant)->shifts;
    return d < 4 ? bits_down(set, steps * shifts[d]) : bits_up(set, steps * shifts[7 - d]);
}

/* Each member one step on. The result may hold bits that are no squares. */
INLINE bits step(const struct variant *variant, bits set, unsigned d) {
    return leap(variant, set, d, 1);
}

/* The set, and the first seven or, on long lines, eleven free squares beyond each member (a
 * Kogge-Stone fill). */
INLINE bits glide(const struct variant *variant, bits set, unsigned d, bits empty) {
    bits two = empty & step(variant, empty, d), four = two & leap(variant, two, d, 2);
    set |= empty & step(variant, set, d);
    set |= two & leap(variant, set, d, 2);
    set |= four & leap(variant, set, d, 4);
    return variant->long_lines ? set | (four & leap(variant, set, d, 4)) : set;
}

INLINE bits ray(const struct variant *variant, unsigned from, unsigned d) {
    return bits_load(&variant->rays[((size_t)from * 8 + d) * KERNEL_WORDS]);
}

/* What a king sees in one direction: the free squares in its range, and the piece after them. */
INLINE bits sight(const struct variant *variant, unsigned from, unsigned d, bits empty) {
    if (!MOVEMENT(variant)->flying)
        return step(variant, bits_only(from), d);
    bits line = ray(variant, from, d), blockers = line & ~empty;
    bits down = bits_from_last(blockers);
    bits up = blockers ^ bits_decrement(blockers);
    return line & (bits_if(d < 4, down) | bits_if(d >= 4, up));
}
