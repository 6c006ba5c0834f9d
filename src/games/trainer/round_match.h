/* The short matches of a round, as batches of a tournament. */
#pragma once

#include "games/trainer/training.h"
#include "runner/batch.h"

enum { PAIR_OUTCOMES = 5 };

struct round_match {
    struct player players[2];
    uint64_t seed;
    uint64_t pairs; /* lowered if there are fewer openings */

    uint64_t outcomes[PAIR_OUTCOMES]; /* pairs, by the first player's half points in them */
    int64_t moves;                    /* that the players searched for */
};

bool round_match_play(const struct training *training, struct batch_runner *runner,
                      struct round_match *match, struct error *err);

/* Whether the first player is shown to be the worse, one-sided at 95%. */
bool round_match_shows_worse(const uint64_t outcomes[PAIR_OUTCOMES]);
