/* The games and engines that `boardlab play` offers. They are fixed before the server starts, so a
 * request can only choose among them by name. Threads may share a lobby. */
#pragma once

#include "engine/engine.h"

enum { LOBBY_MAX_GAMES = 128, LOBBY_MAX_ENGINES = 32 };

struct lobby {
    struct lobby_game {
        const struct game *game;
        const struct player *players[LOBBY_MAX_ENGINES]; /* NULL where one cannot play the game */
    } games[LOBBY_MAX_GAMES];
    const char *engine_names[LOBBY_MAX_ENGINES];
    size_t game_count, engine_count;
    int64_t max_seconds; /* of one search */
};

/* Add games first and then engines. What is added lives as long as `inputs`. */
bool lobby_add_game(struct lobby *lobby, struct inputs *inputs, const char *name,
                    struct error *err);

/* `yaml` is one entry of an experiment's `engines`. Fails if it can play none of the games. */
bool lobby_add_engine(struct lobby *lobby, struct inputs *inputs, const char *yaml,
                      struct error *err);

/* Each adds those that ship, but for names that are taken. */
bool lobby_add_shipped_games(struct lobby *lobby, struct inputs *inputs, struct error *err);
bool lobby_add_own_engines(struct lobby *lobby, struct inputs *inputs, struct error *err);

/* NULL, and the count of engines, if there is none of that name. */
const struct lobby_game *lobby_find_game(const struct lobby *lobby, const char *name);
size_t lobby_find_engine(const struct lobby *lobby, const char *name);
