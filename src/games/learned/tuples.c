#include "games/learned/tuples.h"

#include "base/mem.h"

#include <assert.h>
#include <string.h>

enum {
    MOST_WINDOWS = 32, /* of one size; beyond that, every other one is left out */
    SHORTEST_LINE = 4,
    LONGEST_LINE = 8,
    MOST_KINGS = 4,
};

struct chooser {
    const struct board *board;
    struct tuples *tuples;
    enum tuple_kind kind;
};

size_t tuple_entries(const struct tuple *tuple, enum tuple_kind kind) {
    size_t entries = 1;
    for (unsigned i = 0; i < tuple->length; i++)
        entries *= tuple_base(kind);
    return entries;
}

static struct tuple turned(const struct board *board, struct tuple tuple, unsigned turn) {
    for (unsigned i = 0; i < TUPLE_MAX_SQUARES; i++)
        tuple.squares[i] = (uint8_t)board_turn_square(board, tuple.squares[i], turn);
    return tuple;
}

static bool same_squares(const struct tuple *a, const struct tuple *b) {
    bool same = a->length == b->length;
    for (unsigned i = 0; same && i < a->length; i++)
        same = memchr(b->squares, a->squares[i], b->length) != NULL;
    return same;
}

static bool is_listed(const struct tuple_list *list, const struct tuple *tuple) {
    for (size_t i = 0; i < list->count; i++)
        if (same_squares(&list->items[i], tuple))
            return true;
    return false;
}

/* Adds the tuple and its images under the game's symmetries, with one new table. */
static void add(const struct chooser *chooser, struct tuple tuple) {
    struct tuple_list *list = &chooser->tuples->lists[0][chooser->kind];
    if (is_listed(list, &tuple) || list->count + BOARD_TURNS > TUPLES_MAX)
        return;
    tuple.table = (uint32_t)chooser->tuples->entry_count;
    chooser->tuples->entry_count += tuple_entries(&tuple, chooser->kind);
    for (unsigned turn = 0; turn < BOARD_TURNS; turn++) {
        if (!board_has_symmetry(chooser->board, turn))
            continue;
        struct tuple image = turned(chooser->board, tuple, turn);
        if (!is_listed(list, &image))
            list->items[list->count++] = image;
    }
}

static void add_square(const struct board *board, int x, int y, struct tuple *tuple) {
    size_t square = board_square_at(board, x, y);
    if (square == board->square_count)
        return;
    assert(tuple->length < TUPLE_MAX_SQUARES);
    tuple->squares[tuple->length++] = (uint8_t)square;
}

static struct tuple window(const struct board *board, int left, int top, int width, int height) {
    struct tuple tuple = {0};
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            add_square(board, x, y, &tuple);
    return tuple;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

/* Square windows. Where they hold unequally many squares, as on a chequered board, the fuller. */
static void add_windows(const struct chooser *chooser, int side) {
    const struct board *board = chooser->board;
    int right = board->width - smaller(side, board->width);
    int bottom = board->height - smaller(side, board->height);
    unsigned first = window(board, 0, 0, side, side).length;
    unsigned second = right ? window(board, 1, 0, side, side).length : first;
    bool thinned = first == second && (right + 1) * (bottom + 1) > MOST_WINDOWS;
    for (int y = 0; y <= bottom; y++) {
        for (int x = 0; x <= right; x++) {
            struct tuple tuple = window(board, x, y, side, side);
            bool left_out = thinned && (smaller(x, right - x) + smaller(y, bottom - y)) % 2;
            if (!left_out && tuple.length >= first && tuple.length >= second)
                add(chooser, tuple);
        }
    }
}

/* Rows, columns and diagonals, each from either end as far as a tuple reaches. */
static void add_lines(const struct chooser *chooser) {
    const struct board *board = chooser->board;
    for (size_t i = 0; i < 9 * board->square_count; i++) {
        int x = board->squares[i / 9].x, y = board->squares[i / 9].y;
        int step_x = (int)(i % 3) - 1, step_y = (int)(i / 3 % 3) - 1;
        if (board_square_at(board, x - step_x, y - step_y) < board->square_count)
            continue;
        struct tuple tuple = {0};
        for (int along = 0; along < LONGEST_LINE; along++)
            add_square(board, x + along * step_x, y + along * step_y, &tuple);
        if (tuple.length >= SHORTEST_LINE)
            add(chooser, tuple);
    }
}

/* Blocks of five by two, along both edges from each corner. */
static void add_corners(const struct chooser *chooser) {
    const struct board *board = chooser->board;
    for (int i = 0; i < 8; i++) {
        int width = i & 4 ? 2 : 5, height = i & 4 ? 5 : 2;
        add(chooser, window(board, i & 1 ? board->width - width : 0,
                            i & 2 ? board->height - height : 0, width, height));
    }
}

/* Side 1 reads side 0's tables from its own end of the board, or has tables of its own. */
static void add_other_side(const struct board *board, struct tuples *tuples) {
    size_t tables = tuples->entry_count - tuples_count_entries(tuples);
    bool alike = board->cells.other_side != BOARD_TURNS;
    for (int kind = 0; kind < TUPLE_KINDS; kind++) {
        struct tuple_list *list = &tuples->lists[1][kind];
        *list = tuples->lists[0][kind];
        for (struct tuple *tuple = list->items; tuple < list->items + list->count; tuple++) {
            if (alike)
                *tuple = turned(board, *tuple, board->cells.other_side);
            else
                tuple->table += (uint32_t)tables;
        }
    }
    tuples->entry_count += alike ? 0 : tables;
}

static unsigned pieces_at_start(const struct game *game) {
    unsigned pieces = 0;
    for (size_t square = 0; square < game->board->square_count; square++)
        pieces += game->board->ops.piece(game, &game->start, square).kind != PIECE_NONE;
    return pieces;
}

void tuples_choose(const struct game *game, struct tuples *tuples) {
    const struct board *board = game->board;
    bool kings = board->cells.kings, chequered = board->style == BOARD_CHEQUERED;
    /* Pieces that are crowned are on the board from the start; others may come to fill it. */
    *tuples = (struct tuples){.most_men = kings ? (pieces_at_start(game) + 1) / 2
                                                : (unsigned)board->square_count,
                              .most_kings = kings ? MOST_KINGS : 0};
    tuples->entry_count = tuples_count_entries(tuples);
    const struct chooser men = {board, tuples, TUPLE_MEN};
    add_windows(&men, chequered ? 4 : 3);
    if (!chequered) {
        add_lines(&men);
        add_corners(&men);
    }
    if (kings)
        add_windows(&(struct chooser){board, tuples, TUPLE_KINGS}, chequered ? 3 : 2);
    add_other_side(board, tuples);
}

/* `image` is the tuple with its squares in another order. */
static void join_entries(const struct tuple *tuple, const struct tuple *image, enum tuple_kind kind,
                         uint32_t *equal) {
    unsigned base = tuple_base(kind), place_of[BOARD_MAX_SQUARES] = {0};
    for (unsigned i = 0, place = 1; i < tuple->length; i++, place *= base)
        place_of[tuple->squares[i]] = place;
    for (uint32_t index = 0, count = (uint32_t)tuple_entries(tuple, kind); index < count; index++) {
        uint32_t other = tuple->table;
        for (uint32_t i = 0, rest = index; rest; i++, rest /= base)
            other += rest % base * place_of[image->squares[i]];
        if (other < equal[tuple->table + index])
            equal[tuple->table + index] = other;
    }
}

static void join_list(const struct board *board, const struct tuple_list *list,
                      enum tuple_kind kind, uint32_t *equal) {
    for (size_t i = 0; i < list->count * BOARD_TURNS; i++) {
        const struct tuple *tuple = &list->items[i / BOARD_TURNS];
        unsigned turn = i % BOARD_TURNS;
        if (turn == 0 || !board_has_symmetry(board, turn))
            continue;
        struct tuple image = turned(board, *tuple, turn);
        if (same_squares(tuple, &image))
            join_entries(tuple, &image, kind, equal);
    }
}

uint32_t *tuples_equal_entries(const struct game *game, const struct tuples *tuples) {
    if (game->board->cells.symmetries == 1)
        return NULL;
    uint32_t *equal = mem_alloc(tuples->entry_count, sizeof *equal);
    for (uint32_t entry = 0; entry < tuples->entry_count; entry++)
        equal[entry] = entry;
    for (int side = 0; side < 2; side++)
        for (enum tuple_kind kind = 0; kind < TUPLE_KINDS; kind++)
            join_list(game->board, &tuples->lists[side][kind], kind, equal);
    return equal;
}

size_t tuples_equal_square(const struct board *board, unsigned side, size_t square) {
    unsigned other_side = board->cells.other_side;
    bool own_tables = side == 1 && other_side == BOARD_TURNS;
    if (side == 1 && !own_tables)
        square = board_turn_square(board, square, other_side);
    size_t first = square;
    for (unsigned turn = 1; turn < BOARD_TURNS; turn++)
        if (board_has_symmetry(board, turn) && board_turn_square(board, square, turn) < first)
            first = board_turn_square(board, square, turn);
    return own_tables ? board->square_count + first : first;
}
