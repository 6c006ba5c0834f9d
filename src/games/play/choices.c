#include "games/play/choices.h"

#include "config/yaml.h"
#include "games/match/roster.h"
#include "games/protocols/engine_types.h"
#include "games/rules/catalog.h"

#include <string.h>

const struct offered_game *choices_find_game(const struct choices *choices, const char *name) {
    for (size_t i = 0; i < choices->game_count; i++)
        if (strcmp(choices->games[i].game->name, name) == 0)
            return &choices->games[i];
    return NULL;
}

size_t choices_find_engine(const struct choices *choices, const char *name) {
    size_t i = 0;
    while (i < choices->engine_count && strcmp(choices->engine_names[i], name) != 0)
        i++;
    return i;
}

bool choices_add_game(struct choices *choices, struct inputs *inputs, const char *name,
                      struct error *err) {
    const struct game *game = catalog_open_name(inputs, name, err);
    if (!game)
        return false;
    if (choices_find_game(choices, game->name))
        return error_set(err, ERROR_INPUT, "two games are named \"%s\"", game->name);
    if (choices->game_count == CHOICES_MAX_GAMES)
        return error_set(err, ERROR_INPUT, "there are more than %d games", CHOICES_MAX_GAMES);
    choices->games[choices->game_count++].game = game;
    return true;
}

bool choices_add_shipped_games(struct choices *choices, struct inputs *inputs, struct error *err) {
    const char *name;
    for (size_t i = 0; (name = catalog_shipped(inputs_arena(inputs), i)); i++)
        if (!choices_find_game(choices, name) && !choices_add_game(choices, inputs, name, err))
            return false;
    return true;
}

static bool add_player(struct choices *choices, struct inputs *inputs, const char *name,
                       const struct node *settings, struct error *err) {
    if (choices_find_engine(choices, name) < choices->engine_count)
        return error_at(err, settings->place, "two engines are named \"%s\"", name);
    if (choices->engine_count == CHOICES_MAX_ENGINES)
        return error_at(err, settings->place, "there are more than %d engines",
                        CHOICES_MAX_ENGINES);
    bool plays = false;
    for (size_t i = choices->game_count; i-- > 0;) {
        struct player player;
        if (player_read(name, settings, choices->games[i].game, inputs, &player, err)) {
            choices->games[i].players[choices->engine_count] =
                arena_copy(inputs_arena(inputs), &player, sizeof player);
            plays = true;
        }
    }
    choices->engine_names[choices->engine_count++] = name;
    return plays;
}

bool choices_add_engine(struct choices *choices, struct inputs *inputs, const char *yaml,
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
        if (!add_player(choices, inputs, players->keys[i]->text, players->items[i], err))
            return false;
    return players != NULL;
}

bool choices_add_own_engines(struct choices *choices, struct inputs *inputs, struct error *err) {
    for (size_t i = 0; engine_types[i]; i++) {
        const struct engine_type *type = engine_types[i];
        if (type->outside || choices_find_engine(choices, type->name) < choices->engine_count)
            continue;
        const char *yaml = arena_printf(
            inputs_arena(inputs), "{type: %s%s}", type->name,
            type->takes & TAKES_EVALUATION && !type->usual_eval ? ", eval: positional" : "");
        if (!choices_add_engine(choices, inputs, yaml, err))
            return false;
    }
    return true;
}
