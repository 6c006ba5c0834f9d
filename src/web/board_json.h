/* Boards, positions, moves and searches as the JSON that the pages draw. */
#pragma once

#include "engine/engine.h"
#include "game/board.h"

/* {"style", "width", "height", "sides": [NAME, NAME], "bottom": SIDE, "squares": [[x, y, label]]}
 */
void board_json_board(struct text *out, const struct game *game);

/* A string with a character for each square: . if empty, 0 or 1 for a side's man, 2 or 3 for its
 * king. */
void board_json_pieces(struct text *out, const struct game *game, const struct position *position);

/* {"text", "routes": [{"path": [SQUARE], "victims": [SQUARE]}]}, with at most `most` routes. */
void board_json_move(struct text *out, const struct game *game, const struct position *position,
                     const struct move *move, size_t most);

/* {"depth", "nodes", "line": [MOVE]}, with "score" if it has one and "ends_in" if that is proven.
 */
void board_json_thought(struct text *out, const struct history *history,
                        const struct search_result *result);
