#include "web/board_json.h"

#include <inttypes.h>

/* Labels, sides' names and moves are the games' own plain words, and need no escaping. */
void board_json_board(struct text *out, const struct game *game) {
    static const char *const styles[] = {[BOARD_CHEQUERED] = "chequered",
                                         [BOARD_PLAIN] = "plain",
                                         [BOARD_PLACED] = "placed",
                                         [BOARD_DROPPED] = "dropped"};
    const struct board *board = game->board;
    text_printf(out, "{\"style\":\"%s\",\"width\":%d,\"height\":%d,", styles[board->style],
                board->width, board->height);
    text_printf(out, "\"sides\":[\"%s\",\"%s\"],\"bottom\":%u,\"squares\":[", game->side_names[0],
                game->side_names[1], board->bottom_side);
    for (size_t i = 0; i < board->square_count; i++)
        text_printf(out, "%s[%d,%d,\"%s\"]", i ? "," : "", board->squares[i].x, board->squares[i].y,
                    board->squares[i].label);
    text_add(out, "]}");
}

void board_json_pieces(struct text *out, const struct game *game, const struct position *position) {
    static const char marks[][3] = {[PIECE_NONE] = "..", [PIECE_MAN] = "01", [PIECE_KING] = "23"};
    text_add_char(out, '"');
    for (size_t i = 0; i < game->board->square_count; i++) {
        struct piece piece = game->board->ops.piece(game, position, i);
        text_add_char(out, marks[piece.kind][piece.side]);
    }
    text_add_char(out, '"');
}

static void add_squares(struct text *out, const uint8_t *squares, size_t count) {
    text_add_char(out, '[');
    for (size_t i = 0; i < count; i++)
        text_printf(out, "%s%d", i ? "," : "", squares[i]);
    text_add_char(out, ']');
}

void board_json_move(struct text *out, const struct game *game, const struct position *position,
                     const struct move *move, size_t most) {
    text_add(out, "{\"text\":\"");
    game->board->ops.write_move(game, position, move, out);
    text_add(out, "\",\"routes\":[");
    struct route route;
    for (size_t i = 0; i < most && game->board->ops.route(game, position, move, i, &route); i++) {
        text_add(out, i ? ",{\"path\":" : "{\"path\":");
        add_squares(out, route.path, route.path_count);
        text_add(out, ",\"victims\":");
        add_squares(out, route.victims, route.victim_count);
        text_add_char(out, '}');
    }
    text_add(out, "]}");
}

void board_json_thought(struct text *out, const struct history *history,
                        const struct search_result *result) {
    const struct game *game = history->game;
    text_printf(out, "{\"depth\":%d,\"nodes\":%" PRId64, result->depth, result->nodes);
    if (result->scored)
        text_printf(out, ",\"score\":%d", result->score);
    if (result->scored && (result->score >= ENGINE_PROVEN || result->score <= -ENGINE_PROVEN))
        text_printf(out, ",\"ends_in\":%d",
                    GAME_WIN - (result->score < 0 ? -result->score : result->score));
    text_add(out, ",\"line\":[");
    struct position position = history->position;
    struct move_list legal = {0};
    for (size_t i = 0; i <= result->reply_count; i++) {
        size_t index = i ? result->replies[i - 1] : result->move;
        game->ops.moves(game, &position, &legal);
        if (index >= legal.count)
            break;
        text_add(out, i ? ",\"" : "\"");
        game->board->ops.write_move(game, &position, &legal.moves[index], out);
        text_add_char(out, '"');
        game->ops.play(game, &position, &legal.moves[index], &position);
    }
    text_add(out, "]}");
    move_list_free(&legal);
}
