#include "games/trainer/round_match.h"

#include "base/wire.h"
#include "games/study/tournament.h"

static void count_pair(void *user, size_t point, uint64_t trial, const struct record *record) {
    (void)point, (void)trial;
    struct round_match *match = user;
    int64_t half_points = 0;
    for (unsigned swapped = 0; swapped < 2; swapped++) {
        const union value *game = record_row(record, 0, swapped);
        half_points += referee_for_side_0((enum game_result)game[GAMES_RESULT].integer, swapped);
        match->moves += game[GAMES_MOVES].integer + game[GAMES_MOVES + 1].integer;
    }
    match->outcomes[half_points]++;
}

/* The players are a training's own, which differ in nothing else. A tournament's identity lists
 * every setting of an engine, and would part a later release from this one's journal. */
static void identify(const void *point, size_t part, struct part_identity *out) {
    (void)part;
    const struct match_setup *setup = &((const struct tournament *)point)->setup;
    wire_put_uint(&out->values, setup->seed);
    match_setup_identify(setup, &out->values);
    for (size_t i = 0; i < setup->roster.count; i++) {
        wire_put_int(&out->values, setup->roster.players[i].limits.nodes);
        wire_put_bytes(&out->values, &setup->roster.players[i].weights, sizeof(struct hash128));
    }
}

bool round_match_play(const struct training *training, struct batch_runner *runner,
                      struct round_match *match, struct error *err) {
    const struct opening_set *openings = openings_read(
        training->openings, training->game, match->seed, match->pairs, training->inputs, err);
    if (!openings)
        return false;
    if (match->pairs > openings->count)
        match->pairs = openings->count;
    struct tournament tournament = {.setup = {.game = training->game,
                                              .roster = {.players = match->players, .count = 2},
                                              .openings = openings,
                                              .seed = match->seed,
                                              .trials = match->pairs},
                                    .pairings = &(const struct pairing){0, 1},
                                    .pairing_count = 1};
    struct study study = tournament_study;
    study.identify = identify;
    const struct trial_batch batch = {.study = &study,
                                      .points = &(struct batch_point){&tournament, .items = 2},
                                      .point_count = 1,
                                      .count = match->pairs,
                                      .take = count_pair,
                                      .user = match};
    return adjudication_read(NULL, &tournament.adjudication, err) && batch_run(runner, &batch, err);
}

/* Between equals a pair's lead is as likely to have either sign, so the sum of the leads has the
 * sum of their squares as its variance. Whole numbers give every machine the same verdict. */
bool round_match_shows_worse(const uint64_t outcomes[PAIR_OUTCOMES]) {
    enum { Z_SQUARED_IN_THOUSANDTHS = 2706 };
    int64_t sum = 0, squares = 0;
    for (int64_t lead = -2; lead <= 2; lead++) {
        sum += lead * (int64_t)outcomes[lead + 2];
        squares += lead * lead * (int64_t)outcomes[lead + 2];
    }
    return sum < 0 && 1000 * sum * sum > Z_SQUARED_IN_THOUSANDTHS * squares;
}
