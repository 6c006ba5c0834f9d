/* Tables that a result does not store, since they follow from its games. */
#pragma once

#include "games/export/games.h"

/* The columns of `positions`, with no rows. */
struct table *positions_new(void);

/* Adds a row for each position of the game in which an engine moved. */
bool positions_add(struct table *rows, const struct stored_game *game, struct error *err);

/* Adds a row for each opening that was played at a point: how its pairs of games ended. */
bool openings_add(struct table *rows, struct result *result, size_t point, struct error *err);

/* Sets the columns `moves` and `fen` of the last row to an opening's line, and where it ends. */
bool openings_describe(struct table *rows, struct result *result, size_t point, size_t opening,
                       struct error *err);
