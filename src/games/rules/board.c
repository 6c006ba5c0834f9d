#include "games/rules/board.h"

#include <ctype.h>
#include <string.h>

/* The next field after `text` that lists the pieces of `colour`, or NULL. */
static const char *next_field(const char *text, const char *colour) {
    while ((text = strchr(text, ':'))) {
        text += 1 + strspn(text + 1, " \t\r\n");
        if (toupper((unsigned char)*text) == colour[0])
            break;
    }
    return text;
}

static int shown_length(const char *field) {
    size_t length = strcspn(field, ":");
    return length < 40 ? (int)length : 40;
}

bool board_check_fen(const struct game *game, const char *text, bool both, struct place place,
                     struct error *err) {
    for (unsigned side = 0; side < 2; side++) {
        const char *colour = game->side_names[side], *first = next_field(text, colour);
        const char *second = first ? next_field(first, colour) : NULL;
        if (second)
            return error_at(err, place,
                            "bad FEN: the field \"%.*s\" repeats the colour of \"%.*s\"; write the "
                            "side to move and then one field for each colour",
                            shown_length(second), second, shown_length(first), first);
        if (both && !first)
            return error_at(err, place, "bad FEN: no field lists %s's pieces", colour);
    }
    return true;
}

bool board_read_position(const struct game *game, const char *text, struct place place,
                         struct position *position, struct error *err) {
    return board_check_fen(game, text, false, place, err) &&
           game->board->ops.read_fields(game, text, place, position, err);
}

static char piece_letter(const struct game *game, struct piece piece) {
    if (piece.kind == PIECE_NONE)
        return '.';
    char initial = game->side_names[piece.side][0];
    return piece.kind == PIECE_KING ? initial : (char)tolower((unsigned char)initial);
}

void board_draw(const struct game *game, const struct position *position, struct text *out) {
    const struct board *board = game->board;
    size_t line_start = out->size;
    for (size_t i = 0; i < board->square_count; i++) {
        while (out->size < line_start + 2 * (size_t)board->squares[i].x)
            text_add_char(out, ' ');
        text_add_char(out, piece_letter(game, board->ops.piece(game, position, i)));
        if (i + 1 == board->square_count || board->squares[i + 1].y != board->squares[i].y) {
            text_add_char(out, '\n');
            line_start = out->size;
        }
    }
}

size_t board_square_at(const struct board *board, int x, int y) {
    size_t square = 0;
    while (square < board->square_count &&
           (board->squares[square].x != x || board->squares[square].y != y))
        square++;
    return square;
}

size_t board_turn_square(const struct board *board, size_t square, unsigned turn) {
    const struct square *from = &board->squares[square];
    int across = turn & TURN_MIRROR_X ? board->width - 1 - from->x : from->x;
    int down = turn & TURN_MIRROR_Y ? board->height - 1 - from->y : from->y;
    return turn & TURN_SWAP_AXES ? board_square_at(board, down, across)
                                 : board_square_at(board, across, down);
}

bool board_fits_turn(const struct board *board, unsigned turn) {
    for (size_t square = 0; square < board->square_count; square++)
        if (board_turn_square(board, square, turn) == board->square_count)
            return false;
    return true;
}
