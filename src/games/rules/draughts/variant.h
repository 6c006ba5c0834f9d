/* An opened draughts game: its rules turned into the masks and tables that the kernels use.
 *
 * Squares are bits in reading order, spaced so that a step in one direction is always the same
 * shift, and a step off the board lands on a bit that is no square. */
#pragma once

#include "games/rules/board.h"
#include "games/rules/draughts/rules.h"
#include "games/rules/draughts/weights.h"

enum { SET_MAX_WORDS = 4, SET_MAX_BITS = 64 * SET_MAX_WORDS };

/* The moves beyond the end of a list that a kernel may overwrite. */
enum { LIST_SLACK = 6 };

/* Direction d is the opposite of 7 - d. The first four lead to lower bits, and name the axes. */
enum direction { NORTH_WEST, NORTH, NORTH_EAST, WEST, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST };

/* Sets of directions. */
enum {
    DIAGONALS = 1 << NORTH_WEST | 1 << NORTH_EAST | 1 << SOUTH_WEST | 1 << SOUTH_EAST,
    ORTHOGONALS = 0xff & ~DIAGONALS,
    NOT_SOUTH = (1 << SOUTH_WEST) - 1,
    NOT_NORTH = 0xff & ~((1 << WEST) - 1),
};

/* Where a position keeps what. Three sets follow WORD_SETS, each of the variant's `words`. */
enum { WORD_ENDINGS, WORD_STREAKS, WORD_SETS };
enum position_set { SET_OWN, SET_OTHER, SET_KINGS };

/* The lines of a board that pieces move along. Men step along those that do not lead back. */
struct board_lines {
    uint8_t shifts[4];    /* by axis */
    uint8_t steps, jumps; /* sets of directions */
};

/* All that decides how pieces move. It has no padding, so that two can be compared as bytes. */
struct movement {
    struct priority priority;
    struct board_lines lines;
    uint8_t landing, crowning, king_streak;
    bool flying, backward_capture, men_capture_kings, lift_at_once, turn_back, first_king_wins;
    uint8_t unused;
};

struct square_set {
    uint64_t words[SET_MAX_WORDS];
};

/* The generator, compiled for one width of set and perhaps for one board or movement. */
struct draughts_kernel {
    struct game_ops ops;
    /* Route `index` of a legal capture, in bits. */
    bool (*trace)(const struct game *game, const struct position *position, const struct move *move,
                  size_t index, struct route *route);
    /* Starts the draw counters of a position whose sets and side are filled in. */
    void (*set_up)(const struct game *game, struct position *position);
    unsigned words;
    bool fast;                       /* needs cpu_fast_path() */
    uint64_t spare;                  /* bits of the first word that must be no squares */
    const struct board_lines *lines; /* the only lines that it plays on, or NULL */
    const struct movement *only;     /* the one movement that it plays, or NULL */
};

struct variant {
    struct game game; /* first, so that a game is its variant */
    struct movement movement;
    const struct draughts_kernel *kernel;
    unsigned words;    /* in a set */
    bool long_lines;   /* of more than ten squares */
    unsigned first;    /* the colour of side 0 */
    size_t list_room;  /* enough for the steps or first jumps of any position */
    int material_sign; /* -1 if pieces are a burden */
    unsigned king_plies, no_progress_plies; /* beyond any counter where there is no limit */
    struct square_set squares, far_row[2], long_diagonal;
    struct zones {
        struct square_set advance[2][4]; /* by colour: the bits of a square's distance from home */
        struct square_set rows_to_go[2]
                                    [3]; /* by colour: one, two and three rows from the far row */
        struct square_set centre, edge, left, right;
    } zones;
    const struct weights *weights;
    int start_pieces;
    struct draughts_rules rules;
    struct board board;
    uint8_t bit_of[BOARD_MAX_SQUARES], square_of[SET_MAX_BITS];
    uint8_t numbered[BOARD_MAX_SQUARES]; /* the squares in the order of their numbers */
    /* The move_tail of a man's step, by colour, direction (for Black, its opposite) and target. */
    uint64_t step_tails[2][EAST + 1][SET_MAX_BITS + 1];
    /* By colour, bit and axis: the neighbours that a man may jump, `words` words apiece. */
    uint64_t beside[2][SET_MAX_BITS * 4 * SET_MAX_WORDS];
    /* The squares beyond each bit in each direction, `words` words apiece. */
    uint64_t rays[SET_MAX_BITS * 8 * SET_MAX_WORDS];
};

static inline const struct variant *variant_of(const struct game *game) {
    return (const struct variant *)game;
}

/* The directions that do not lead back. */
static inline unsigned variant_forwards(unsigned colour) {
    return colour == WHITE ? NOT_SOUTH : NOT_NORTH;
}

/* The bytes of a move after its effect, as a word that is the sum of its parts. */
static inline uint64_t move_tail(uint64_t from, uint64_t to, uint64_t captures, uint64_t crowns) {
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        return (from << 56) + (to << 48) + (captures << 40) + (crowns << 32);
    return from + (to << 8) + (captures << 16) + (crowns << 24);
}

static inline void variant_add_bit(uint64_t *words, unsigned bit) {
    words[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline bool variant_has_bit(const uint64_t *words, unsigned bit) {
    return words[bit / 64] >> bit % 64 & 1;
}

/* Fills in the board's squares and everything that is counted in bits, from the rules. */
void variant_lay_out(struct variant *variant);

/* Adds a piece to a position that was zeroed but for its side. */
void variant_place(const struct variant *variant, struct position *position, size_t square,
                   enum draughts_colour colour, bool king);

struct piece variant_piece(const struct game *game, const struct position *position, size_t square);
