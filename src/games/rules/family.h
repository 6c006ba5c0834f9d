/* A family of games that share their code and differ by settings. To add one, give it a folder
 * here, a line in catalog.c and a rule file in configs/games. */
#pragma once

#include "config/settings.h"
#include "games/rules/game.h"

struct family {
    const char *name;
    const struct setting *settings;
    /* Builds a game in `arena`, but for its name. `rules` is a map of the family's settings. */
    struct game *(*open)(struct arena *arena, const struct node *rules, struct error *err);
    /* Optional. Adds, for a hash, the resolved rules beyond the size of the board. */
    void (*identify)(const struct game *game, struct text *out);
    /* Optional. The same for the rules of moving and winning alone. Files of weights hold that
     * hash, so what is added for existing rules must never change. */
    void (*identify_play)(const struct game *game, struct text *out);
    /* Optional. Why the setting of this name can change nothing in the game, or NULL if it can. */
    const char *(*why_no_effect)(const struct game *game, const char *setting);
};
