/* N-tuples: small groups of squares. What stands on a tuple's squares, read as the digits of a
 * number, picks one entry of its table. They are chosen from the board's geometry alone. */
#pragma once

#include "games/rules/board.h"

enum {
    TUPLE_MAX_SQUARES = 10,
    TUPLE_MAX_ENTRIES = 1 << 16,
    TUPLES_MAX = 256, /* of each kind, for one side to move */
};

/* A digit is 0 for an empty square, 1 for a man of the side to move and 2 for the other's. Where a
 * tuple sees kings they are 3 and 4; elsewhere they count as empty. Tuples that see kings are read
 * only while a king is on the board. */
enum tuple_kind { TUPLE_MEN, TUPLE_KINGS, TUPLE_KINDS };

static inline unsigned tuple_base(enum tuple_kind kind) {
    return kind == TUPLE_KINGS ? 5 : 3;
}

struct tuple {
    uint32_t table; /* its first entry, among those of all tables */
    uint8_t length;
    uint8_t squares[TUPLE_MAX_SQUARES]; /* the lowest digit first */
};

struct tuples {
    struct tuple_list {
        struct tuple items[TUPLES_MAX];
        size_t count;
    } lists[2][TUPLE_KINDS]; /* by the side to move */
    /* The counts of pieces have a table of their own, at entry 0. Higher counts read as these. */
    unsigned most_men, most_kings;
    size_t entry_count;
};

/* Tuples that a symmetry of the game carries into each other share a table. */
void tuples_choose(const struct game *game, struct tuples *tuples);

size_t tuple_entries(const struct tuple *tuple, enum tuple_kind kind);

/* The entries of the table of counts. */
static inline size_t tuples_count_entries(const struct tuples *tuples) {
    size_t side = (size_t)(tuples->most_men + 1) * (tuples->most_kings + 1);
    return side * side;
}

/* For each entry, the first that a symmetry makes equal to it, as when a row is read from its other
 * end. NULL if the game has no symmetry. Release with free(). */
uint32_t *tuples_equal_entries(const struct game *game, const struct tuples *tuples);

/* One number for all the squares that are alike to the side to move, which for side 1 may be side
 * 0's at the other end. It is below twice the count of squares. */
size_t tuples_equal_square(const struct board *board, unsigned side, size_t square);
