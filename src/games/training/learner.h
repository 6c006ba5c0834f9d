/* Learning in rounds. A learner says what self-play it needs next, is given those games, and
 * answers with new weights. It runs no games itself, and holds nothing that the same games would
 * not rebuild, so a training resumes by being given them again. */
#pragma once

#include "games/learned/network.h"
#include "games/training/self_play.h"

struct learning_plan {
    uint64_t seed;
    int64_t rounds;
    int64_t positions; /* about how many are searched in all rounds together */
    int64_t nodes;     /* for each of them in the last rounds; the first take fewer */
};

/* The self-play of one round. Trials are numbered on from round to round. */
struct round_plan {
    uint64_t first_trial, games;
    int64_t nodes;
};

struct round_fit {
    struct network *network; /* the caller's, to release with network_free */
    size_t samples;          /* that the round added */
    /* On those samples, as fit_error gives it. The error before is that on unseen positions. */
    double error_before, error_after;
};

struct learner *learner_new(const struct game *game, const struct learning_plan *plan);
void learner_free(struct learner *learner);

/* What plays the first round: it scores every position 0. Release with network_free. */
struct network *learner_first_network(const struct learner *learner);

struct round_plan learner_next_round(const struct learner *learner);

/* Takes the round's games in the order of their trials. False if one's moves are not legal. */
bool learner_add_game(struct learner *learner, const struct played_game *game);

/* Ends the round. Fails only if the context is cancelled. */
bool learner_fit(struct learner *learner, const struct context *context, struct round_fit *fitted,
                 struct error *err);
