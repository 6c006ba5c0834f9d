#include "stats/standings.h"

#include "base/mem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void standings_init(struct standings *standings, size_t players, const struct pairing *pairings,
                    size_t pairing_count, size_t cycle) {
    *standings = (struct standings){.players = players,
                                    .pairing_count = pairing_count,
                                    .pairings = pairings,
                                    .tallies = mem_alloc(pairing_count, sizeof(struct tally)),
                                    .round = mem_alloc(players + 1, sizeof(double))};
    for (size_t i = 0; i < pairing_count; i++)
        clusters_init(&standings->tallies[i].points, 1, cycle);
    clusters_init(&standings->totals, players + 1, cycle);
}

void standings_free(struct standings *standings) {
    for (size_t i = 0; i < standings->pairing_count; i++)
        clusters_free(&standings->tallies[i].points);
    clusters_free(&standings->totals);
    free(standings->tallies);
    free(standings->round);
}

void standings_add(struct standings *standings, const struct pair_result *results) {
    double *round = standings->round;
    memset(round, 0, (standings->players + 1) * sizeof *round);
    for (size_t i = 0; i < standings->pairing_count; i++) {
        struct tally *tally = &standings->tallies[i];
        int points = results[i].as_first + results[i].as_second;
        tally->games[results[i].as_first]++;
        tally->games[results[i].as_second]++;
        tally->pairs[points]++;
        clusters_add(&tally->points, &(double){points});
        round[standings->pairings[i].player] += points;
        round[standings->pairings[i].opponent] += 4 - points;
        round[standings->players] += results[i].as_first + 2 - results[i].as_second;
    }
    clusters_add(&standings->totals, round);
}

struct score_sample standings_sample(const struct standings *standings, size_t pairing) {
    const struct tally *tally = &standings->tallies[pairing];
    struct score_sample sample = score_sample_clustered(&tally->points, 0, 4);
    sample.game_variance = score_sample_of(tally->pairs, 5).game_variance;
    return sample;
}

struct score_sample standings_first_mover(const struct standings *standings) {
    return score_sample_clustered(&standings->totals, standings->players,
                                  4 * (double)standings->pairing_count);
}

double standings_llr(const struct standings *standings, size_t pairing, const struct sprt *test) {
    const struct tally *tally = &standings->tallies[pairing];
    uint64_t rounds = tally->points.count, openings = clusters_used(&tally->points);
    if (rounds == 0)
        return 0;
    double llr = sprt_llr(test, tally->pairs, 5);
    if (openings == rounds)
        return llr;
    /* Few openings measure the inflation too poorly: then each counts once. */
    double independent = score_sample_of(tally->pairs, 5).mean_variance;
    if (independent == 0 || openings < CLUSTERS_MANY)
        return llr * (double)openings / (double)rounds;
    return llr / fmax(1, standings_sample(standings, pairing).mean_variance / independent);
}

struct rating_field standings_field(const struct standings *standings, size_t anchor,
                                    struct arena *arena) {
    size_t n = standings->players;
    double rounds = (double)standings->totals.count;
    struct rating_match *matches = arena_alloc(arena, standings->pairing_count, sizeof *matches);
    for (size_t i = 0; i < standings->pairing_count; i++) {
        const uint64_t *games = standings->tallies[i].games;
        matches[i] = (struct rating_match){.player = standings->pairings[i].player,
                                           .opponent = standings->pairings[i].opponent,
                                           .games = 2 * rounds,
                                           .points = (double)games[2] + (double)games[1] / 2};
    }
    double *covariance = arena_alloc(arena, n * n, sizeof *covariance);
    for (size_t a = 0; a < n; a++)
        for (size_t b = 0; b < n; b++) /* of totals, where a win is 1 */
            covariance[a * n + b] =
                clusters_covariance(&standings->totals, a, b) * rounds * rounds / 4;
    return (struct rating_field){.players = n,
                                 .anchor = anchor,
                                 .matches = matches,
                                 .match_count = standings->pairing_count,
                                 .covariance = covariance,
                                 .clusters = clusters_used(&standings->totals)};
}
