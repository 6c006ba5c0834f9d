/* The games that an evaluation is learned from: one search against itself, with some moves chosen
 * at random so that the games differ and show what mistakes cost. */
#pragma once

#include "games/engines/engine.h"

enum step_kind {
    STEP_CHOSEN,     /* the search's move */
    STEP_RANDOM,     /* a random move, which stood */
    STEP_TAKEN_BACK, /* a random move that lost too much; the next step starts where it did */
};

/* The numbers are stored in journals. */
struct played_step {
    uint16_t move; /* an index into the legal moves */
    uint16_t kind; /* an enum step_kind */
    int16_t score; /* of the position after the move, for the side to move there; or NO_SCORE */
};

enum { NO_SCORE = INT16_MIN };

/* From the game's start. The last score is the result, or the verdict on a game broken off. */
struct played_game {
    struct played_step *steps;
    size_t count, capacity;
    int64_t searches, nodes;
};

/* One thread's. A zeroed one is ready. */
struct self_player {
    struct engine engine;
    struct history history;
};

/* The player for self_play. It never changes, since it decides what a seed's weights are. */
bool self_play_player(struct inputs *inputs, const struct game *game, const struct network *network,
                      int64_t nodes, struct player *player, struct error *err);

/* Replaces what `game` holds. The outcome depends on `player`, `seed` and `trial` alone. */
bool self_play(struct self_player *self, const struct player *player, uint64_t seed, uint64_t trial,
               struct played_game *game, struct error *err);

void self_player_free(struct self_player *self);
