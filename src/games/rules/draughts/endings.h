/* Draw rules that limit how long a balance of material may last. A position keeps a byte for each
 * rule: 0 where it does not apply, and otherwise 1 more than the plies for which it has. */
#pragma once

#include "config/settings.h"
#include "games/rules/board.h"

enum { ENDINGS_MAX = 7 };

/* Set among the counters once one has run out. */
#define ENDINGS_DRAWN (UINT64_C(1) << 63)

enum ending_diagonal { DIAGONAL_NONE, DIAGONAL_STRONG, DIAGONAL_WEAK };

struct count_range {
    int min, max;
};

struct ending {
    struct count_range strong, strong_kings, strong_men, weak, weak_kings, total;
    enum ending_diagonal diagonal;
    bool restart;
    unsigned plies;
};

struct endings {
    struct ending rules[ENDINGS_MAX];
    size_t count;
    /* By a count of each kind, a bit for each rule whose range holds it. */
    struct rules_by_count {
        uint8_t strong, strong_kings, strong_men, weak, weak_kings, total;
    } by_count[BOARD_MAX_SQUARES + 1];
    /* No rule applies with more pieces than these on the board, or on the smaller side. */
    int most_pieces, most_weak;
    bool without_kings; /* some rule applies though a side has no king */
};

/* What one side has. */
struct piece_count {
    int pieces, kings;
    bool on_diagonal; /* a king stands on the long diagonal */
};

extern const struct setting ending_settings[];

bool endings_read(const struct node *list, struct endings *endings, struct error *err);
bool endings_use_diagonal(const struct endings *endings);

/* The counters after a move that left these piece counts; `progress` if it captured or crowned. */
uint64_t endings_advance(const struct endings *endings, uint64_t counters, struct piece_count a,
                         struct piece_count b, bool progress);
