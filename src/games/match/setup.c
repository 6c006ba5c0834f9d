#include "games/match/setup.h"

#include "base/wire.h"
#include "games/engines/player.h"
#include "games/rules/catalog.h"

#include <inttypes.h>

const struct node *match_default_openings(struct arena *arena, const struct node *origin) {
    return node_with(arena, node_empty_map(arena, origin),
                     node_scalar(arena, origin, "random_plies"),
                     node_scalar(arena, origin, MATCH_DEFAULT_PLIES));
}

#define NODES_CAVEAT "; its node counts are those of its last info line, so lower bounds"

static void note_caveats(struct match_setup *setup) {
    bool timed = false;
    for (size_t i = 0; i < setup->roster.count; i++) {
        setup->outside |= setup->roster.players[i].type->outside;
        timed |= limits_are_timed(&setup->roster.players[i].limits);
    }
    if (setup->outside)
        setup->caveat =
            timed ? "an outside engine plays, and searches are limited by time" NODES_CAVEAT
                  : "an outside engine plays" NODES_CAVEAT;
    else if (timed)
        setup->caveat = "searches are limited by time";
}

static bool read_outside_game(const struct match_settings *settings, const struct node *openings,
                              struct inputs *inputs, struct match_setup *setup, struct error *err) {
    if (settings->rules)
        return error_at(err, settings->rules->place,
                        "`rules` changes a rule file; set a program's with game.options");
    const struct outside_rules *rules = setup->rules =
        outside_rules_read(settings->game, inputs, err);
    if (!rules || !outside_game_check_engines(rules, settings->engines, err) ||
        !roster_read(settings->engines, &rules->game, inputs, &setup->roster, err) ||
        !(setup->outside_openings =
              outside_openings_read(openings, rules, setup->seed, inputs, err)))
        return false;
    setup->game = &rules->game;
    setup->openings = &setup->outside_openings->set;
    note_caveats(setup);
    setup->outside = true;
    if (!setup->caveat)
        setup->caveat = "the rules are an outside program's";
    if (!setup->outside_openings->random_plies && setup->openings->count < setup->trials) {
        setup->cycle = setup->openings->count;
        openings_warn_of_cycling(setup->openings, setup->game, setup->trials, openings->place,
                                 inputs);
    }
    return true;
}

bool match_setup_read(const struct match_settings *settings, uint64_t seed, uint64_t trials,
                      struct inputs *inputs, struct match_setup *setup, struct error *err) {
    *setup = (struct match_setup){.seed = seed, .trials = trials};
    const struct node *openings = settings->openings;
    if (!openings)
        openings = match_default_openings(inputs_arena(inputs), settings->game);
    if (settings->game->kind == NODE_MAP)
        return read_outside_game(settings, openings, inputs, setup, err);
    setup->game = catalog_open(inputs, settings->game, settings->rules, err);
    if (!setup->game || !roster_read(settings->engines, setup->game, inputs, &setup->roster, err))
        return false;
    note_caveats(setup);
    setup->openings = openings_read(openings, setup->game, seed, trials, inputs, err);
    if (setup->openings && setup->openings->count < trials)
        setup->cycle = setup->openings->count;
    return setup->openings != NULL;
}

void match_setup_identify(const struct match_setup *setup, struct text *out) {
    wire_put_bytes(out, &setup->game->rules_hash, sizeof(struct hash128));
    wire_put_bytes(out, &setup->openings->hash, sizeof(struct hash128));
}

bool match_setup_identify_player(const struct match_setup *setup, size_t index, struct text *out) {
    const struct player *player = &setup->roster.players[index];
    wire_put_text(out, player->name);
    player_identify(player, out);
    return setup->rules || player->type->outside || limits_are_timed(&player->limits);
}

bool match_setup_covers(const struct match_setup *setup, uint64_t trial, struct error *err) {
    return trial < setup->trials ||
           error_set(err, ERROR_INPUT, "there is no trial %" PRIu64 "; they run from 0 to %" PRIu64,
                     trial, setup->trials - 1);
}

size_t match_setup_open(const struct match_setup *setup, uint64_t trial, struct history *history) {
    size_t opening = trial % setup->openings->count;
    opening_set_play(setup->openings, opening, setup->game, history);
    return opening;
}
