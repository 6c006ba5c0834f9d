/* What tournaments and searches have in common: a game, its players and its openings. */
#pragma once

#include "games/match/openings.h"
#include "games/match/outside_game.h"
#include "games/match/roster.h"

/* The first member of a study's settings, filled by the rows below. */
struct match_settings {
    const struct node *game, *rules, *engines, *openings;
};

#define MATCH_DEFAULT_PLIES "6"

// clang-format off
#define MATCH_SETTINGS                                                                             \
    {"game", SETTING_NODE, offsetof(struct match_settings, game), .required = true,                \
     .form = "NAME, FILE or {command: [...]}",                                                     \
     .help = "A shipped game, a rule file, or in a tournament a program that knows the rules."},   \
    {"rules", SETTING_NODE, offsetof(struct match_settings, rules), .form = "{RULE: VALUE}",       \
     .help = "Rule settings that replace the game's own."},                                        \
    {"engines", SETTING_NODE, offsetof(struct match_settings, engines), .required = true,          \
     .form = "[{type: TYPE, ...}]",                                                                \
     .help = "The players. Set or sweep one of them as engines.NAME.SETTING."},                    \
    {"openings", SETTING_NODE, offsetof(struct match_settings, openings),                          \
     "{random_plies: " MATCH_DEFAULT_PLIES "}",                                                    \
     .form = "{random_plies: N}, {all_plies: N} or {file: FILE}",                                  \
     .help = "Where play starts. Each trial takes the next opening."}
// clang-format on

struct match_setup {
    const struct game *game;
    struct roster roster;
    const struct opening_set *openings;
    /* Both are NULL unless the rules are an outside program's. */
    const struct outside_rules *rules;
    const struct outside_openings *outside_openings;
    uint64_t seed, trials;
    size_t cycle;       /* the count of openings if the trials outnumber them, and otherwise 0 */
    bool outside;       /* whether a player or the rules are an outside program */
    const char *caveat; /* why a rerun may differ, or NULL */
};

const struct node *match_default_openings(struct arena *arena, const struct node *origin);

/* The setup lives as long as `inputs`. */
bool match_setup_read(const struct match_settings *settings, uint64_t seed, uint64_t trials,
                      struct inputs *inputs, struct match_setup *setup, struct error *err);

/* Adds what the game and the openings resolved to. */
void match_setup_identify(const struct match_setup *setup, struct text *out);

/* Adds a player's name and what it resolved to; returns whether its answers may differ from run to
 * run. */
bool match_setup_identify_player(const struct match_setup *setup, size_t index, struct text *out);

/* Fails for a trial beyond those that openings were found for. */
bool match_setup_covers(const struct match_setup *setup, uint64_t trial, struct error *err);

/* Sets `history` to the end of a trial's opening, in rules of ours, and returns the opening's
 * number. */
size_t match_setup_open(const struct match_setup *setup, uint64_t trial, struct history *history);
