/* The engine that `boardlab hub` serves, as the parameters that a GUI can see and set. */
#pragma once

#include "engine/engine.h"

struct hub_identity {
    struct inputs *inputs; /* owns all the rest */
    const struct game *game;
    const struct node *settings; /* the player's */
    struct player player;
    uint64_t seed;
};

/* pvs with the positional evaluation, playing `game`: a shipped name or a rule file. */
bool hub_identity_init(struct hub_identity *identity, struct inputs *inputs, const char *game,
                       struct error *err);

/* Sets `variant`, `engine`, `seed` or one of the engine's settings. A failure changes nothing. */
bool hub_identity_set(struct hub_identity *identity, const char *name, const char *value,
                      struct error *err);

/* Adds the lines `id` and `param`. */
void hub_identity_declare(const struct hub_identity *identity, struct text *out);
