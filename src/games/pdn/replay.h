/* Plays a PDN record's main line by a game's rules. Draw rules do not end it, since over the board
 * they are claims. */
#pragma once

#include "games/line.h"
#include "games/pdn/read.h"

/* `line` must be zeroed or hold an earlier line, and starts at the record's last set-up. On failure
 * it holds the moves that were legal, and the message names the game and the move. */
bool pdn_replay(const struct game *game, const struct pdn_record *record, struct line *line,
                struct error *err);
