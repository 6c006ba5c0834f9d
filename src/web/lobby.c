#include "web/lobby.h"

#include "config/yaml.h"
#include "engine/player.h"
#include "games/catalog.h"
#include "match/roster.h"

#include <string.h>

const struct lobby_game *lobby_find_game(const struct lobby *lobby, const char *name) {
    for (size_t i = 0; i < lobby->game_count; i++)
        if (strcmp(lobby->games[i].game->name, name) == 0)
            return &lobby->games[i];
    return NULL;
}

size_t lobby_find_engine(const struct lobby *lobby, const char *name) {
    size_t i = 0;
    while (i < lobby->engine_count && strcmp(lobby->engine_names[i], name) != 0)
        i++;
    return i;
}

bool lobby_add_game(struct lobby *lobby, struct inputs *inputs, const char *name,
                    struct error *err) {
    const struct game *game = catalog_open_name(inputs, name, err);
    if (!game)
        return false;
    if (lobby_find_game(lobby, game->name))
        return error_set(err, ERROR_INPUT, "two games are named \"%s\"", game->name);
    if (lobby->game_count == LOBBY_MAX_GAMES)
        return error_set(err, ERROR_INPUT, "there are more than %d games", LOBBY_MAX_GAMES);
    lobby->games[lobby->game_count++].game = game;
    return true;
}

bool lobby_add_shipped_games(struct lobby *lobby, struct inputs *inputs, struct error *err) {
    const char *name;
    for (size_t i = 0; (name = catalog_shipped(inputs_arena(inputs), i)); i++)
        if (!lobby_find_game(lobby, name) && !lobby_add_game(lobby, inputs, name, err))
            return false;
    return true;
}

static bool add_player(struct lobby *lobby, struct inputs *inputs, const char *name,
                       const struct node *settings, struct error *err) {
    if (lobby_find_engine(lobby, name) < lobby->engine_count)
        return error_at(err, settings->place, "two engines are named \"%s\"", name);
    if (lobby->engine_count == LOBBY_MAX_ENGINES)
        return error_at(err, settings->place, "there are more than %d engines", LOBBY_MAX_ENGINES);
    bool plays = false;
    for (size_t i = lobby->game_count; i-- > 0;) {
        struct player player;
        if (player_read(name, settings, lobby->games[i].game, inputs, &player, err)) {
            lobby->games[i].players[lobby->engine_count] =
                arena_copy(inputs_arena(inputs), &player, sizeof player);
            plays = true;
        }
    }
    lobby->engine_names[lobby->engine_count++] = name;
    return plays;
}

bool lobby_add_engine(struct lobby *lobby, struct inputs *inputs, const char *yaml,
                      struct error *err) {
    struct arena *arena = inputs_arena(inputs);
    const struct node *entry = yaml_read(arena, "--engine", "", yaml, strlen(yaml), err);
    if (!entry || !node_expect(entry, NODE_MAP, "an engine", err))
        return false;
    struct node list = {NODE_LIST, entry->place, "", "", .count = 1, .items = &entry};
    const struct node *settings = roster_normalise(
        arena,
        node_with(arena, node_empty_map(arena, entry), node_scalar(arena, entry, "engines"), &list),
        err);
    const struct node *players = node_get(settings, "engines");
    for (size_t i = 0; players && i < players->count; i++)
        if (!add_player(lobby, inputs, players->keys[i]->text, players->items[i], err))
            return false;
    return players != NULL;
}

bool lobby_add_own_engines(struct lobby *lobby, struct inputs *inputs, struct error *err) {
    for (size_t i = 0; engine_types[i]; i++) {
        const struct engine_type *type = engine_types[i];
        if (type->outside || lobby_find_engine(lobby, type->name) < lobby->engine_count)
            continue;
        const char *yaml = arena_printf(inputs_arena(inputs), "{type: %s%s}", type->name,
                                        type->takes & TAKES_EVALUATION ? ", eval: positional" : "");
        if (!lobby_add_engine(lobby, inputs, yaml, err))
            return false;
    }
    return true;
}
