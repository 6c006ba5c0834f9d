/* The running results of a tournament. In each round, every pairing plays the same opening with
 * both colours. Memory does not grow with the rounds unless their openings cycle. */
#pragma once

#include "base/arena.h"
#include "stats/elo.h"
#include "stats/ratings.h"
#include "stats/sprt.h"

struct pairing {
    size_t player, opponent;
};

/* The player's points, 0 to 2, in the game that it starts and in the other. */
struct pair_result {
    uint8_t as_first, as_second;
};

struct standings {
    size_t players, pairing_count;
    const struct pairing *pairings;
    struct tally {
        uint64_t games[3], pairs[5]; /* by the player's points */
        struct clusters points;
    } * tallies;
    struct clusters totals; /* each player's points in a round, then all first movers' */
    double *round;
};

/* Round r plays opening r % cycle, or with a cycle of 0 a new one. `pairings` is not copied. */
void standings_init(struct standings *standings, size_t players, const struct pairing *pairings,
                    size_t pairing_count, size_t cycle);
void standings_free(struct standings *standings);

/* Adds a round: one result for each pairing. */
void standings_add(struct standings *standings, const struct pair_result *results);

struct score_sample standings_sample(const struct standings *standings, size_t pairing);

/* The score of whoever moved first, over all games. */
struct score_sample standings_first_mover(const struct standings *standings);

/* A pairing's log-likelihood ratio. Where openings have cycled, it is divided by how much their
 * likeness inflates the variance, so that replaying the same games is no new evidence. */
double standings_llr(const struct standings *standings, size_t pairing, const struct sprt *test);

struct rating_field standings_field(const struct standings *standings, size_t anchor,
                                    struct arena *arena);
