#include "games/protocols/engine_types.h"

extern const struct engine_type random_engine, minimax_engine, alphabeta_engine, pvs_engine,
    strong_engine, mcts_engine, hub_engine, ugi_engine, gtp_engine, dxp_engine;

const struct engine_type *const engine_types[] = {
    &random_engine, &minimax_engine, &alphabeta_engine, &pvs_engine, &strong_engine, &mcts_engine,
    &hub_engine,    &ugi_engine,     &gtp_engine,       &dxp_engine, NULL,
};

const struct engine_type *engine_type_find(const struct node *name, struct error *err) {
    if (!node_expect(name, NODE_SCALAR, "an engine's type", err))
        return NULL;
    struct names known = {0};
    const struct engine_type *const *type = engine_types;
    for (; *type && !text_same_keyword((*type)->name, name->text); type++)
        names_add(&known, (*type)->name);
    if (!*type) {
        error_at(err, name->place, "unknown engine type \"%.80s\"", name->text);
        error_suggest(err, name->text, known.items, known.count);
    }
    names_free(&known);
    return *type;
}

bool player_read(const char *name, const struct node *settings, const struct game *game,
                 struct inputs *inputs, struct player *player, struct error *err) {
    const struct node *type_name = node_setting(settings, "type");
    if (!type_name)
        return error_at(err, settings->place, "engine \"%.80s\" has no type", name);
    const struct engine_type *type = engine_type_find(type_name, err);
    return type && player_read_as(type, name, settings, game, inputs, player, err);
}
