#include "game/board.h"

#include <ctype.h>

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
