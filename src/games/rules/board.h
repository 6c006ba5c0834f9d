/* What people see of a game: its squares and pieces, and positions and moves as text. Enough to
 * draw and play any game without knowing it. None of this is fast. */
#pragma once

#include "games/rules/game.h"

enum { BOARD_MAX_SIDE = 14, BOARD_MAX_SQUARES = 196, BOARD_MAX_VICTIMS = 64 };

enum board_style {
    BOARD_CHEQUERED, /* pieces move on the dark squares, which are the ones listed */
    BOARD_PLAIN,     /* pieces move on all squares */
    BOARD_PLACED,    /* a move puts a disc on a square */
    BOARD_DROPPED,   /* a move drops a disc into a column */
};

struct square {
    uint8_t x, y; /* from the top left of a diagram */
    char label[6];
    uint8_t bit; /* its place in a set of pieces */
};

/* A turn of the board is any of these flags, applied in this order. */
enum { TURN_MIRROR_X = 1, TURN_MIRROR_Y = 2, TURN_SWAP_AXES = 4, BOARD_TURNS = 8 };

enum { CELLS_MAX_WORDS = 4 };

/* All that a learned evaluation knows of a game. From `first_word` on, a position holds the set of
 * the pieces of the side to move, the other side's, and then perhaps the kings of both. */
struct cells {
    unsigned first_word, words; /* `words` to a set */
    bool kings;
    unsigned symmetries; /* a bit for each turn that changes nothing in play; the lowest is set */
    unsigned other_side; /* the turn that puts side 1 in side 0's place, or BOARD_TURNS if none */
};

enum piece_kind { PIECE_NONE, PIECE_MAN, PIECE_KING };

struct piece {
    enum piece_kind kind;
    unsigned side;
};

/* One way to play a move, as indices into the board's squares. */
struct route {
    /* The start and each landing; one square where a disc is placed, and none for a pass. */
    uint8_t path[BOARD_MAX_VICTIMS + 1];
    uint8_t victims[BOARD_MAX_VICTIMS]; /* captured, in that order, or turned over */
    size_t path_count, victim_count;
};

struct board_ops {
    struct piece (*piece)(const struct game *game, const struct position *position, size_t square);
    /* Route `index` of a legal move; false if it has no more. Route 0 always exists. */
    bool (*route)(const struct game *game, const struct position *position, const struct move *move,
                  size_t index, struct route *route);

    /* FEN. The writers add to `out`; the readers put their errors at `place`. */
    void (*write_position)(const struct game *game, const struct position *position,
                           struct text *out);
    bool (*read_position)(const struct game *game, const char *text, struct place place,
                          struct position *position, struct error *err);
    /* read_position without board_check_fen, so that two fields of one colour add up. */
    bool (*read_fields)(const struct game *game, const char *text, struct place place,
                        struct position *position, struct error *err);
    /* The short form, or the full path where that would be ambiguous. */
    void (*write_move)(const struct game *game, const struct position *position,
                       const struct move *move, struct text *out);
    /* Gives the move's index in `legal`, which must hold what ops.moves lists. */
    bool (*read_move)(const struct game *game, const struct position *position,
                      const struct move_list *legal, const char *text, struct place place,
                      size_t *index, struct error *err);
    /* Where moves may be written with nothing between them, the length of the first in `text`,
     * which is not empty. NULL in other games. */
    size_t (*move_length)(const char *text);
};

struct board {
    struct board_ops ops;
    enum board_style style;
    int width, height;
    unsigned bottom_side; /* the side that a diagram shows at the bottom */
    struct cells cells;
    size_t square_count;
    struct square squares[BOARD_MAX_SQUARES]; /* those played on, row by row from the top left */
};

/* Both give `square_count` for a place that is not played on. */
size_t board_square_at(const struct board *board, int x, int y);
size_t board_turn_square(const struct board *board, size_t square, unsigned turn);

/* Whether the turn takes every square that is played on to another. */
bool board_fits_turn(const struct board *board, unsigned turn);

static inline bool board_has_symmetry(const struct board *board, unsigned turn) {
    return board->cells.symmetries >> turn & 1;
}

/* Fails if a FEN has two fields for one colour, or with `both`, none for one. */
bool board_check_fen(const struct game *game, const char *text, bool both, struct place place,
                     struct error *err);

/* Every game's read_position. */
bool board_read_position(const struct game *game, const char *text, struct place place,
                         struct position *position, struct error *err);

/* Adds a diagram, a line for each row. A piece is its side's initial, a king's in upper case. */
void board_draw(const struct game *game, const struct position *position, struct text *out);
