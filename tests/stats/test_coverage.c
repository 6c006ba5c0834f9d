/* Simulated tournaments whose true ratings are known. Run by itself, it prints the rates that
 * docs/statistics.md quotes. */
#include "support/harness.h"

#include "base/rng.h"
#include "stats/standings.h"

#include <math.h>

enum { MOST_PLAYERS = 4, MOST_PAIRINGS = 6, MOST_OPENINGS = 200, RUNS = 2000 };

struct world {
    const char *name;
    size_t players;
    double elo[MOST_PLAYERS];
    double first_move; /* Elo */
    double draws;      /* 0 to 1: how many of the games that could be drawn are */
    double likeness;   /* the chance that a game takes its luck from its opening */
    size_t rounds, cycle;
};

static double expected(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

/* Points whose mean is `score` whenever `luck` is uniform, however luck is shared. */
static uint8_t points_for(double score, double draws, double luck) {
    double band = draws * fmin(score, 1 - score);
    return luck < score - band ? 2 : luck < score + band ? 1 : 0;
}

static size_t list_pairings(size_t players, struct pairing *pairings) {
    size_t count = 0;
    for (size_t a = 0; a < players; a++)
        for (size_t b = 0; b < a; b++)
            pairings[count++] = (struct pairing){a, b};
    return count;
}

/* An opening may favour a colour, and it may suit the player listed later. */
struct opening_luck {
    double colour, style;
};

static double luck_of(const struct world *world, const struct opening_luck *opening, bool first,
                      struct rng *rng) {
    double source = rng_unit(rng) / world->likeness;
    if (source < 0.5)
        return opening->style;
    return source >= 1 ? rng_unit(rng) : first ? opening->colour : 1 - opening->colour;
}

static void play_round(const struct world *world, const struct opening_luck *opening,
                       struct rng *rng, struct standings *standings) {
    struct pair_result results[MOST_PAIRINGS];
    for (size_t i = 0; i < standings->pairing_count; i++) {
        const struct pairing *pairing = &standings->pairings[i];
        double lead = world->elo[pairing->player] - world->elo[pairing->opponent];
        results[i].as_first = points_for(expected(lead + world->first_move), world->draws,
                                         luck_of(world, opening, true, rng));
        results[i].as_second = points_for(expected(lead - world->first_move), world->draws,
                                          luck_of(world, opening, false, rng));
    }
    standings_add(standings, results);
}

static struct opening_luck new_opening(struct rng *rng) {
    double colour = rng_unit(rng);
    return (struct opening_luck){colour, rng_unit(rng)};
}

/* A missing end is no limit. */
static bool covers(struct interval interval, double truth) {
    return !(truth < interval.low) && !(truth > interval.high);
}

struct coverage {
    double pairing, rating, first_move;
};

static struct coverage measure(const struct world *world, bool clustered) {
    struct pairing pairings[MOST_PAIRINGS];
    size_t count = list_pairings(world->players, pairings), last = world->players - 1;
    double lead = world->elo[1] - world->elo[0];
    double score = (expected(lead + world->first_move) + expected(lead - world->first_move)) / 2;
    struct coverage hits = {0};
    for (uint64_t run = 0; run < RUNS; run++) {
        struct rng rng = rng_stream(1, RNG_TEST, run, 0, 0);
        struct standings standings;
        standings_init(&standings, world->players, pairings, count, clustered ? world->cycle : 0);
        struct opening_luck openings[MOST_OPENINGS];
        size_t distinct = world->cycle ? world->cycle : world->rounds;
        for (size_t round = 0; round < world->rounds; round++) {
            if (round < distinct)
                openings[round] = new_opening(&rng);
            play_round(world, &openings[round % distinct], &rng, &standings);
        }
        struct arena arena = {0};
        struct rating_field field = standings_field(&standings, 0, &arena);
        struct interval ratings[MOST_PLAYERS];
        ratings_fit(&field, ratings);
        struct score_sample match = standings_sample(&standings, 0);
        struct score_sample first = standings_first_mover(&standings);
        hits.pairing += covers(elo_estimate(&match), elo_of_score(score));
        hits.rating += covers(ratings[last], world->elo[last] - world->elo[0]);
        hits.first_move +=
            covers(ratings_first_move(&field, score_estimate(&first)), world->first_move);
        arena_free(&arena);
        standings_free(&standings);
    }
    struct coverage rate = {hits.pairing / RUNS, hits.rating / RUNS, hits.first_move / RUNS};
    print_message("%-44s pairing %.1f%%  rating %.1f%%  first move %.1f%%\n", world->name,
                  100 * rate.pairing, 100 * rate.rating, 100 * rate.first_move);
    return rate;
}

static void intervals_cover_93_to_97_percent(void **state) {
    (void)state;
    static const struct world worlds[] = {
        {"2 players, no draws, 100 openings", 2, {0, 30}, 0, 0, 0.01, 100, 0},
        {"2 players, 80% draws, 200 openings", 2, {0, 15}, 0, 0.85, 0.3, 200, 0},
        {"2 players, 20 openings", 2, {0, 60}, 0, 0.4, 0.3, 20, 0},
        {"2 players 500 Elo apart, 100 openings", 2, {0, 500}, 0, 0.6, 0.3, 100, 0},
        {"4 players, shared openings, first mover +35", 4, {0, 80, 200, 350}, 35, 0.5, 0.6, 100, 0},
        {"3 players, 25 openings cycled 4 times", 3, {0, 50, 150}, 20, 0.4, 0.8, 100, 25},
        {"2 players, 9 openings cycled 10 times", 2, {0, 40}, 0, 0.4, 0.6, 90, 9},
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        struct coverage rate = measure(&worlds[i], true);
        assert_near(rate.pairing, 0.95, 0.02);
        assert_near(rate.rating, 0.95, 0.02);
        assert_near(rate.first_move, 0.95, 0.02);
    }
}

static void ignoring_the_cycle_would_not_cover(void **state) {
    (void)state;
    const struct world world = {
        "9 openings cycled, taken as independent", 2, {0, 40}, 0, 0.4, 0.6, 90, 9};
    assert_true(measure(&world, false).pairing < 0.85);
}

static double pass_rate(double elo, const struct sprt *test) {
    enum { TESTS = 400 };
    const struct world world = {.players = 2, .elo = {0, elo}, .draws = 0.4, .likeness = 0.3};
    const struct pairing pairing = {1, 0};
    int passes = 0;
    for (uint64_t run = 0; run < TESTS; run++) {
        struct rng rng = rng_stream(2, RNG_TEST, run, 0, 0);
        struct standings standings;
        standings_init(&standings, 2, &pairing, 1, 0);
        enum sprt_verdict verdict = SPRT_UNDECIDED;
        while (verdict == SPRT_UNDECIDED) {
            struct opening_luck opening = new_opening(&rng);
            play_round(&world, &opening, &rng, &standings);
            verdict = sprt_judge(test, standings_llr(&standings, 0, test));
        }
        passes += verdict == SPRT_PASS;
        standings_free(&standings);
    }
    print_message("SPRT [%g, %g] at %g Elo passes %.1f%%\n", test->elo0, test->elo1, elo,
                  100.0 * passes / TESTS);
    return (double)passes / TESTS;
}

static void the_sprt_errs_as_often_as_it_was_told(void **state) {
    (void)state;
    const struct sprt test = {0, 30, 0.05, 0.05, SPRT_LOGISTIC};
    assert_near(pass_rate(0, &test), 0.05, 0.025);
    assert_near(pass_rate(30, &test), 0.95, 0.025);
}

static void replaying_the_same_games_adds_no_evidence(void **state) {
    (void)state;
    const struct sprt test = {0, 10, 0.05, 0.05, SPRT_NORMALIZED};
    const struct pairing pairing = {1, 0};
    for (size_t cycle = 10; cycle <= 100; cycle *= 10) {
        struct standings standings;
        standings_init(&standings, 2, &pairing, 1, cycle);
        double once = 0;
        for (size_t round = 0; round < 20 * cycle; round++) {
            size_t opening = round % cycle;
            standings_add(&standings, &(struct pair_result){opening % 3, opening % 5 ? 2 : 0});
            if (round + 1 == cycle)
                once = standings_llr(&standings, 0, &test);
        }
        assert_true(once > 0.1);
        assert_near(standings_llr(&standings, 0, &test), once, 0.01 * once);
        standings_free(&standings);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_93_to_97_percent),
        cmocka_unit_test(ignoring_the_cycle_would_not_cover),
        cmocka_unit_test(the_sprt_errs_as_often_as_it_was_told),
        cmocka_unit_test(replaying_the_same_games_adds_no_evidence),
    };
    return harness_run(tests);
}
