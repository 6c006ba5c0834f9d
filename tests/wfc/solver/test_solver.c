#include "base/avx512.h"
#include "base/rng_buffer.h"
#include "support/harness.h"
#include "wfc/fixture.h"
#include "wfc/model/weights.h"
#include "wfc/solver/plain.h"
#include "wfc/solver/random_problem.h"
#include "wfc/study/generator.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* What the compared trials came to, so that a test can insist that it met every case. */
struct tally {
    size_t outcomes[3], rescued_by_restart, rescued_by_backtrack, failed_at_start;
};

static void assert_same_run(const struct wfc_run *got, const struct wfc_run *want) {
    assert_int_equal(got->outcome, want->outcome);
    assert_int_equal(got->attempts, want->attempts);
    assert_int_equal(got->observations, want->observations);
    assert_int_equal(got->backtracks, want->backtracks);
    assert_int_equal(got->contradictions, want->contradictions);
    assert_int_equal(got->decided, want->decided);
    assert_int_equal(got->emptied, want->emptied);
}

static void ignore_board(void *context, const struct wfc_solver *solver, uint32_t emptied) {
    (void)context;
    (void)solver;
    (void)emptied;
}

static void assert_same_map(const struct wfc_problem *problem, const struct wfc_run *run,
                            const uint16_t *got, const uint16_t *want) {
    if (run->outcome == WFC_FINISHED)
        assert_memory_equal(got, want, wfc_cell_count(problem) * sizeof *want);
}

/* Makes maps side by side, and then each by itself. */
static void compare_batch(const struct wfc_problem *problem, struct wfc_solver *solver,
                          size_t count) {
    struct rng rngs[WFC_MAX_BATCH];
    struct wfc_run runs[WFC_MAX_BATCH], alone;
    for (size_t i = 0; i < count; i++)
        rngs[i] = rng_stream(5, RNG_MAP, count - 1 - i, 0, 0);
    require(wfc_solve_batch(solver, rngs, count, runs));
    size_t size = wfc_cell_count(problem) * sizeof(uint16_t);
    uint16_t *first = memcpy(mem_alloc(size, 1), wfc_solver_map(solver), size);
    for (size_t i = 0; i < count; i++) {
        require(wfc_solve(solver, rngs[i], NULL, &alone));
        assert_same_run(&runs[i], &alone);
        assert_same_map(problem, &alone, i ? wfc_solver_batch_map(solver, i) : first,
                        wfc_solver_map(solver));
    }
    free(first);
}

/* Each solver makes several maps, so that what one trial leaves behind would show in the next. */
static void compare_with_plain(const struct wfc_problem *problem, uint64_t trials,
                               struct tally *tally) {
    enum { BEST, AVX2, PORTABLE, PATHS };
    struct wfc_solver *solvers[PATHS];
    for (int path = 0; path < PATHS; path++) {
        setenv("BOARDLAB_NO_AVX512", path == AVX2 ? "1" : "0", 1);
        setenv("BOARDLAB_PORTABLE", path == PORTABLE ? "1" : "0", 1);
        solvers[path] = wfc_solver_for_batch(problem, WFC_MAX_BATCH);
        compare_batch(problem, solvers[path], path == BEST ? WFC_MAX_BATCH : 3);
    }
    unsetenv("BOARDLAB_NO_AVX512");
    unsetenv("BOARDLAB_PORTABLE");
    uint16_t *map = mem_alloc(wfc_cell_count(problem), sizeof *map);
    const struct wfc_watcher watcher = {.see = ignore_board, .interval = 3};
    for (uint64_t trial = 0; trial < trials; trial++) {
        struct rng rng = rng_stream(5, RNG_MAP, trial, 0, 0);
        struct wfc_run want = plain_solve(problem, rng, map), got;
        for (size_t i = 0; i < PATHS; i++) {
            require(wfc_solve(solvers[i], rng, (trial + i) % 2 ? &watcher : NULL, &got));
            assert_same_run(&got, &want);
            assert_same_map(problem, &want, wfc_solver_map(solvers[i]), map);
        }
        assert_true(want.outcome != WFC_FINISHED || plain_map_is_legal(problem, map));
        tally->outcomes[want.outcome]++;
        tally->rescued_by_restart += want.outcome == WFC_FINISHED && want.attempts > 1;
        tally->rescued_by_backtrack += want.outcome == WFC_FINISHED && want.backtracks > 0;
        tally->failed_at_start += want.observations == 0 && want.outcome == WFC_CONTRADICTION;
    }
    free(map);
    for (size_t i = 0; i < PATHS; i++)
        wfc_solver_free(solvers[i]);
}

static void compare_on_model(struct rng *rng, struct wfc_model *model, uint32_t most_side,
                             struct tally *tally) {
    struct arena arena = {0};
    for (int i = 0; i < 3; i++) {
        struct wfc_problem problem = random_problem(rng, &arena, model, most_side);
        compare_with_plain(&problem, 3, tally);
    }
    arena_free(&arena);
    wfc_model_free(model);
}

static void assert_met_every_case(const struct tally *tally) {
    assert_true(tally->outcomes[WFC_FINISHED] > 20);
    assert_true(tally->outcomes[WFC_CONTRADICTION] > tally->failed_at_start);
    assert_true(tally->outcomes[WFC_OVER_BUDGET] > 0);
    assert_true(tally->rescued_by_restart > 0);
    assert_true(tally->rescued_by_backtrack > 0);
}

static void equals_the_plain_solver_on_one_word_tilesets(void **state) {
    (void)state;
    struct rng rng = rng_stream(1, RNG_TEST, 0, 0, 0);
    struct tally tally = {0};
    for (size_t i = 0; i < 128; i++)
        compare_on_model(&rng, random_tiled_model(&rng, 1 + i % 64), 10, &tally);
    assert_met_every_case(&tally);
    assert_true(tally.failed_at_start > 0);
}

static void equals_the_plain_solver_on_wider_tilesets(void **state) {
    (void)state;
    static const size_t sizes[] = {65, 100, 128, 129, 256, 257};
    struct rng rng = rng_stream(2, RNG_TEST, 0, 0, 0);
    struct tally tally = {0};
    for (size_t i = 0; i < 6 * COUNT_OF(sizes); i++)
        compare_on_model(&rng, random_tiled_model(&rng, sizes[i % COUNT_OF(sizes)]), 7, &tally);
    assert_met_every_case(&tally);
}

/* Up to 512 patterns follow their losses, and more count their faces. */
static void equals_the_plain_solver_on_large_samples(void **state) {
    (void)state;
    struct rng rng = rng_stream(3, RNG_TEST, 0, 0, 0);
    struct tally tally = {0};
    for (int followed = 0; followed < 6;) {
        struct wfc_model *model = random_overlapping_model(&rng, 7, 3);
        followed += model->words == 8;
        compare_on_model(&rng, model, 6, &tally);
    }
    assert_met_every_case(&tally);
    for (int counted = 0; harness_long() && counted < 20;) {
        struct wfc_model *model = random_overlapping_model(&rng, 9, 3);
        counted += model->words > 8;
        compare_on_model(&rng, model, 5, &tally);
    }
}

/* Under `entropy` and without profiles, each width of a sample has a kernel of its own. */
static void equals_the_plain_solver_on_samples_of_every_width(void **state) {
    (void)state;
    struct rng rng = rng_stream(7, RNG_TEST, 0, 0, 0);
    size_t met[13] = {0}, wanted = harness_long() ? 40 : 2;
    struct tally tally = {0};
    for (int i = 0; MIN(MIN(met[1], met[2]), MIN(MIN(met[4], met[8]), met[12])) < wanted; i++) {
        require(i < 10000);
        struct wfc_model *model = random_overlapping_model(&rng, 3 + i % 7, 3);
        if (model->words <= 12 && met[model->words]++ < wanted) {
            struct arena arena = {0};
            struct wfc_problem problem = random_problem(&rng, &arena, model, 6);
            problem.heuristic = WFC_ENTROPY;
            problem.width = problem.height = model->words > 8 ? 4 : 6;
            problem.profile_count = problem.restriction_count = 0;
            problem.policy = (enum wfc_policy)rng_below(&rng, WFC_REPAIR + 1);
            compare_with_plain(&problem, 2, &tally);
            arena_free(&arena);
        }
        wfc_model_free(model);
    }
    assert_true(tally.outcomes[WFC_FINISHED] > 0);
}

static void a_buffered_stream_has_the_words_of_the_plain_one(void **state) {
    (void)state;
    for (uint64_t skipped = 0; skipped < 6; skipped++) {
        struct rng rng = rng_stream(UINT64_MAX - skipped, RNG_TEST, skipped << 40, 7, UINT64_MAX);
        for (uint64_t i = 0; i < skipped; i++)
            rng_next(&rng);
        struct rng_buffer buffer = {.avx512 = cpu_avx512_path()};
        rng_buffer_start(&buffer, rng);
        for (size_t i = 0; i < 1000; i++) {
            const uint64_t *pair = rng_buffer_pair(&buffer);
            require(pair[0] == rng_next(&rng));
            require(pair[1] == rng_next(&rng));
        }
    }
}

/* Some of these trials end in a contradiction, which must be reported for the right one. */
static void a_generator_gives_the_same_maps_in_any_order(void **state) {
    (void)state;
    struct fixture fixture = fixture_open(
        "tileset: carcassonne\nsize: 16\nperiodic: true\n"
        "on_contradiction: fail\nweights: {gate: 0, gate-pennant: 0, cap-junction: 0}");
    const struct wfc_problem *problem = &fixture.point->problem;
    struct wfc_generator generator = {.point = fixture.point, .problem = *problem};
    struct wfc_solver *solver = wfc_solver_new(problem);
    size_t failed = 0, batched = 0;
    for (uint64_t i = 0; i < 120; i++) {
        uint64_t trial = i < 50 ? i : i < 70 ? 100 - i : i;
        struct wfc_run run;
        struct error err;
        const uint16_t *map = wfc_generate(&generator, trial, &err);
        require(wfc_solve(solver, wfc_trial_stream(fixture.point, trial), NULL, &run));
        require((map != NULL) == (run.outcome == WFC_FINISHED));
        assert_same_map(problem, &run, map, wfc_solver_map(solver));
        failed += !map;
        batched += generator.count > 1;
    }
    assert_true(failed > 0 && batched > 60 && batched < 100);
    wfc_solver_free(solver);
    wfc_generator_free(&generator);
    fixture_close(&fixture);
}

static void a_generator_makes_just_the_promised_maps_side_by_side(void **state) {
    (void)state;
    struct fixture fixture = fixture_open("tileset: carcassonne-roads\nsize: 70");
    const struct wfc_problem *problem = &fixture.point->problem;
    struct wfc_generator generator = {
        .point = fixture.point, .problem = *problem, .promised_end = 16};
    struct wfc_solver *solver = wfc_solver_new(problem);
    for (uint64_t trial = 5; trial < 18; trial++) {
        struct wfc_run run;
        struct error err;
        const uint16_t *map = wfc_generate(&generator, trial, &err);
        require(map && wfc_solve(solver, wfc_trial_stream(fixture.point, trial), NULL, &run));
        assert_same_map(problem, &run, map, wfc_solver_map(solver));
        assert_int_equal(generator.count, trial < 13 ? 8 : trial < 16 ? 3 : 1);
    }
    wfc_solver_free(solver);
    wfc_generator_free(&generator);
    fixture_close(&fixture);
}

static void equals_the_plain_solver_on_hexagons_and_cubes(void **state) {
    (void)state;
    static const size_t sizes[] = {2, 9, 20, 24, 30, 40, 64, 65, 129, 257};
    struct rng rng = rng_stream(6, RNG_TEST, 0, 0, 0);
    struct tally tally = {0};
    for (size_t i = 0; i < (harness_long() ? 1500 : 40); i++) {
        struct arena arena = {0};
        struct wfc_model *model = random_model_on(&rng, sizes[i % COUNT_OF(sizes)], six_sided(i));
        for (size_t j = 0; j < (model->words > 1 ? 1 : 3); j++) {
            struct wfc_problem problem = random_problem(&rng, &arena, model,
                                                        model->words > 1 ? 6
                                                        : j              ? 8
                                                                         : 13);
            problem.heuristic = (enum wfc_heuristic)rng_below(&rng, WFC_ANTI_ENTROPY + 1);
            problem.choice =
                j == 2 ? (enum wfc_choice)rng_below(&rng, WFC_RAREST + 1) : WFC_WEIGHTED;
            problem.policy = (enum wfc_policy)rng_below(&rng, WFC_REPAIR + 1);
            compare_with_plain(&problem, 2, &tally);
        }
        arena_free(&arena);
        wfc_model_free(model);
    }
    assert_met_every_case(&tally);
}

/* Returns the maps that were finished after contradictions. */
static size_t compare_settings(struct rng *rng, struct wfc_model *model, uint32_t most_side,
                               enum wfc_policy policy) {
    struct arena arena = {0};
    struct tally tally = {0};
    struct wfc_problem problem = random_problem(rng, &arena, model, most_side);
    problem.heuristic = (enum wfc_heuristic)rng_below(rng, WFC_ANTI_ENTROPY + 1);
    if (model->words > 1) { /* wide models seldom contradict otherwise */
        problem.width = problem.height = most_side;
        problem.heuristic = WFC_RANDOM;
        problem.periodic = true;
    }
    problem.choice = (enum wfc_choice)rng_below(rng, WFC_RAREST + 1);
    problem.policy = policy;
    problem.budget = 2 * wfc_cell_count(&problem);
    compare_with_plain(&problem, 2, &tally);
    arena_free(&arena);
    wfc_model_free(model);
    return tally.rescued_by_backtrack + tally.rescued_by_restart;
}

static void equals_the_plain_solver_under_every_order_choice_and_policy(void **state) {
    (void)state;
    static const enum wfc_policy policies[] = {WFC_BACKJUMP, WFC_REPAIR, WFC_RESTART,
                                               WFC_BACKTRACK};
    static const size_t wide[] = {100, 200, 257};
    struct rng rng = rng_stream(6, RNG_TEST, 0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(policies); i++) {
        size_t rounds = (i < 2 ? 3 : 1) * (harness_long() ? 40 : 1), narrow = 0, wider = 0;
        for (size_t j = 0; j < 10 * rounds; j++)
            narrow += compare_settings(&rng, random_tiled_model(&rng, 6 + j % 16), 14, policies[i]);
        for (size_t j = 0; j < rounds; j++) {
            wider += compare_settings(&rng, random_tiled_model(&rng, wide[j % 3]), 5, policies[i]);
            wider += compare_settings(&rng, random_overlapping_model(&rng, 7, 3), 4, policies[i]);
        }
        assert_true(narrow > 3 && (i >= 2 || wider > 1));
    }
}

/* Its cliffs cannot end, so repairs follow one another across the map. */
static void equals_the_plain_solver_where_repairs_travel_and_grow(void **state) {
    (void)state;
    static const char *const settings[] = {"size: 22", "width: 24\nheight: 10\nperiodic: true"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct fixture fixture = fixture_open(
            "tileset: terraces\nheuristic: random\non_contradiction: repair\n%s", settings[i]);
        struct tally tally = {0};
        compare_with_plain(&fixture.point->problem, 2, &tally);
        assert_int_equal(tally.rescued_by_backtrack, 2);
        fixture_close(&fixture);
    }
}

/* More than 1,024 cells need two levels of ties. */
static void equals_the_plain_solver_on_large_grids(void **state) {
    (void)state;
    static const char *const settings[] = {
        "tileset: carcassonne-roads\nsize: 34\nperiodic: true",
        "tileset: carcassonne-roads\nwidth: 70\nheight: 19\nheuristic: random",
        "tileset: ores\nsize: 36\nneighbourhood: 8",
        "tileset: carcassonne\nsize: 12\nborder: {edge: field}\non_contradiction: backtrack",
    };
    struct tally tally = {0};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct fixture fixture = fixture_open("%s", settings[i]);
        compare_with_plain(&fixture.point->problem, 1, &tally);
        fixture_close(&fixture);
    }
    assert_int_equal(tally.outcomes[WFC_FINISHED], COUNT_OF(settings));
}

#define STUCK                                                                                      \
    "tileset: carcassonne\nperiodic: true\nweights: {gate: 0, gate-pennant: 0, cap-junction: "     \
    "0}\non_contradiction: "

/* Some of these keep their shortlists throughout, and others give them up. The portable path, which
 * the other tests hold to the plain solver, goes by its trees alone. */
static void large_maps_are_the_same_on_the_portable_path(void **state) {
    (void)state;
    static const char *const settings[] = {
        "tileset: carcassonne-roads\nweights: {grass: 12}",
        "tileset: carcassonne\nheuristic: mrv\nchoice: rarest",
        "tileset: ores",
        "tileset: terraces\nperiodic: true\non_contradiction: repair",
        "tileset: carcassonne-roads\nconstraints: [{type: max_run, tiles: grass, length: 3}]",
        STUCK "restart",
        STUCK "backtrack",
        STUCK "backjump",
    };
    uint64_t contradictions = 0;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct fixture fixture =
            fixture_open("width: %d\nheight: 65\nbudget: %d\n%s", harness_long() ? 300 : 67,
                         harness_long() ? 60000 : 9000, settings[i]);
        const struct wfc_problem *problem = &fixture.point->problem;
        size_t count = wfc_best_batch(problem) > 1 ? 3 : 1;
        struct wfc_solver *best = wfc_solver_for_batch(problem, count);
        setenv("BOARDLAB_PORTABLE", "1", 1);
        struct wfc_solver *portable = wfc_solver_new(problem);
        unsetenv("BOARDLAB_PORTABLE");
        for (uint64_t round = 0; round < 2; round++) {
            struct rng rngs[3];
            struct wfc_run got[3], want;
            for (size_t j = 0; j < count; j++)
                rngs[j] = wfc_trial_stream(fixture.point, 3 * round + j);
            require(wfc_solve_batch(best, rngs, count, got));
            for (size_t j = 0; j < count; j++) {
                require(wfc_solve(portable, rngs[j], NULL, &want));
                assert_same_run(&got[j], &want);
                assert_same_map(problem, &want, wfc_solver_batch_map(best, j),
                                wfc_solver_map(portable));
                contradictions += want.contradictions;
            }
        }
        wfc_solver_free(best);
        wfc_solver_free(portable);
        fixture_close(&fixture);
    }
    assert_true(contradictions > 10);
}

/* Too large for the plain solver. But with no rules and the `random` heuristic, each step takes
 * the k-th of the cells that are left and one of two equal tiles, which is easy to follow. */
static void observes_the_kth_tied_cell_through_three_levels_of_ties(void **state) {
    (void)state;
    harness_write("free.yaml", "tiles: {a: {}, b: {}}");
    struct fixture fixture = fixture_open("tileset: free.yaml\nsize: 190\nheuristic: random");
    struct wfc_solver *solver = wfc_solver_new(&fixture.point->problem);
    struct rng rng = wfc_trial_stream(fixture.point, 0);
    struct wfc_run run;
    require(wfc_solve(solver, rng, NULL, &run));
    size_t count = wfc_cell_count(&fixture.point->problem);
    uint16_t *left = mem_alloc(count, sizeof *left);
    for (size_t cell = 0; cell < count; cell++)
        left[cell] = cell;
    for (; count > 0; count--) {
        size_t k = rng_below(&rng, count);
        assert_int_equal(wfc_solver_map(solver)[left[k]], rng_below(&rng, 2));
        memmove(left + k, left + k + 1, (count - k - 1) * sizeof *left);
    }
    free(left);
    wfc_solver_free(solver);
    fixture_close(&fixture);
}

static void the_quick_entropy_equals_the_defined_one(void **state) {
    (void)state;
    struct rng rng = rng_stream(4, RNG_TEST, 0, 0, 0);
    for (size_t i = 0; i < 2000000; i++) {
        uint64_t weight = 1 + (rng_next(&rng) >> (3 + rng_below(&rng, 61)));
        double nats = i % 8 ? 9 * rng_unit(&rng) : 2e-6 * rng_unit(&rng);
        double surprise = (double)weight * (nats - log((double)weight / WFC_WEIGHT_UNIT));
        struct wfc_mass mass = {weight, (uint64_t)fmin(fmax(surprise, 0), 0x1p62)};
        require(wfc_quick_entropy(mass) == wfc_entropy(mass));
    }
}

static void assert_same_maps(const char *first, const char *second) {
    struct fixture a = fixture_open("%s", first), b = fixture_open("%s", second);
    struct wfc_solver *one = wfc_solver_new(&a.point->problem);
    struct wfc_solver *other = wfc_solver_new(&b.point->problem);
    size_t finished = 0;
    for (uint64_t trial = 0; trial < 40; trial++) {
        struct wfc_run want, got;
        require(wfc_solve(one, wfc_trial_stream(a.point, trial), NULL, &want));
        require(wfc_solve(other, wfc_trial_stream(b.point, trial), NULL, &got));
        assert_same_run(&got, &want);
        finished += want.outcome == WFC_FINISHED;
        assert_memory_equal(wfc_solver_map(one), wfc_solver_map(other),
                            wfc_cell_count(&a.point->problem) * sizeof(uint16_t));
    }
    assert_true(finished > 30);
    wfc_solver_free(one);
    wfc_solver_free(other);
    fixture_close(&a);
    fixture_close(&b);
}

static void scaling_all_weights_changes_no_map(void **state) {
    (void)state;
    static const double factors[] = {3, 0.1, 7e-9, 1.3e11};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        double f = factors[i];
        assert_same_maps("tileset: carcassonne-roads\nweights: {grass: 2.7, curve: 0.3}",
                         harness_printf("tileset: carcassonne-roads\nscale: {road: %g, grass: %g}\n"
                                        "weights: {grass: 2.7, curve: 0.3}",
                                        f, f));
        assert_same_maps(
            "tileset: ores",
            harness_printf("tileset: ores\nscale: {ore: %g, stone: %g, dirt: %g}", f, f, f));
    }
}

static void an_affinity_of_one_changes_no_map(void **state) {
    (void)state;
    assert_same_maps("tileset: carcassonne", "tileset: carcassonne\naffinity: {city: {road: 1}}");
}

/* Counts a tile over some maps, each of which must finish and be legal. */
static size_t count_tile(const char *settings, const char *tile) {
    struct fixture fixture = fixture_open("%s", settings);
    const struct wfc_problem *problem = &fixture.point->problem;
    struct wfc_solver *solver = wfc_solver_new(problem);
    size_t count = 0;
    for (uint64_t trial = 0; trial < 20; trial++) {
        struct wfc_run run;
        require(wfc_solve(solver, wfc_trial_stream(fixture.point, trial), NULL, &run));
        assert_int_equal(run.outcome, WFC_FINISHED);
        assert_true(plain_map_is_legal(problem, wfc_solver_map(solver)));
        for (size_t cell = 0; cell < wfc_cell_count(problem); cell++)
            count +=
                strcmp(wfc_state_name(problem->model, wfc_solver_map(solver)[cell]), tile) == 0;
    }
    wfc_solver_free(solver);
    fixture_close(&fixture);
    return count;
}

static void only_a_weight_of_zero_bans_a_tile(void **state) {
    (void)state;
    const char *roads =
        "tileset: carcassonne-roads\non_contradiction: backtrack\nheuristic: random\nsize: 6\n";
    assert_int_equal(count_tile(harness_printf("%sweights: {monastery: 0}", roads), "monastery"),
                     0);
    assert_true(count_tile(harness_printf("%sweights: {monastery: 1e-30}", roads), "monastery") >
                0);
}

static void backtracking_proves_that_an_odd_torus_has_no_chequering(void **state) {
    (void)state;
    harness_write("chess.yaml", "tiles: {black: {neighbours: white}, white: {neighbours: black}}");
    static const struct {
        const char *policy;
        enum wfc_outcome outcome;
        uint64_t attempts, observations, backtracks;
    } cases[] = {
        {"fail", WFC_CONTRADICTION, 1, 1, 0},
        {"restart", WFC_OVER_BUDGET, 7, 7, 0},
        {"backtrack", WFC_CONTRADICTION, 1, 1, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fixture fixture =
            fixture_open("tileset: chess.yaml\nsize: 5\nperiodic: true\nbudget: 7\n"
                         "on_contradiction: %s",
                         cases[i].policy);
        struct wfc_solver *solver = wfc_solver_new(&fixture.point->problem);
        struct wfc_run run;
        require(wfc_solve(solver, wfc_trial_stream(fixture.point, 0), NULL, &run));
        assert_int_equal(run.outcome, cases[i].outcome);
        assert_int_equal(run.attempts, cases[i].attempts);
        assert_int_equal(run.observations, cases[i].observations);
        assert_int_equal(run.backtracks, cases[i].backtracks);
        wfc_solver_free(solver);
        fixture_close(&fixture);
    }
}

static void cancel_after_the_start(void *flag, const struct wfc_solver *solver, uint32_t emptied) {
    (void)emptied;
    if (bits_count(wfc_solver_domain(solver, 0), 1) == 1)
        *(atomic_int *)flag = 1;
}

static void a_cancelled_solver_stops_and_then_makes_the_same_map(void **state) {
    (void)state;
    struct fixture fixture = fixture_open("tileset: carcassonne-roads\nheuristic: scanline");
    atomic_int flag = 0;
    struct wfc_problem problem = fixture.point->problem;
    problem.context = &(struct context){.cancel = &flag};
    struct wfc_solver *solver = wfc_solver_new(&problem);
    struct rng rng = wfc_trial_stream(fixture.point, 0);
    struct wfc_run run;
    assert_false(
        wfc_solve(solver, rng, &(struct wfc_watcher){cancel_after_the_start, &flag, 5}, &run));
    flag = 0;
    require(wfc_solve(solver, rng, NULL, &run));
    uint16_t map[24 * 24];
    struct wfc_run want = plain_solve(&problem, rng, map);
    assert_same_run(&run, &want);
    assert_memory_equal(wfc_solver_map(solver), map, sizeof map);
    wfc_solver_free(solver);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_plain_solver_on_one_word_tilesets),
        cmocka_unit_test(equals_the_plain_solver_on_wider_tilesets),
        cmocka_unit_test(a_generator_makes_just_the_promised_maps_side_by_side),
        cmocka_unit_test(equals_the_plain_solver_on_hexagons_and_cubes),
        cmocka_unit_test(equals_the_plain_solver_on_large_samples),
        cmocka_unit_test(equals_the_plain_solver_on_samples_of_every_width),
        cmocka_unit_test(a_buffered_stream_has_the_words_of_the_plain_one),
        cmocka_unit_test(a_generator_gives_the_same_maps_in_any_order),
        cmocka_unit_test(equals_the_plain_solver_under_every_order_choice_and_policy),
        cmocka_unit_test(equals_the_plain_solver_where_repairs_travel_and_grow),
        cmocka_unit_test(equals_the_plain_solver_on_large_grids),
        cmocka_unit_test(large_maps_are_the_same_on_the_portable_path),
        cmocka_unit_test(observes_the_kth_tied_cell_through_three_levels_of_ties),
        cmocka_unit_test(the_quick_entropy_equals_the_defined_one),
        cmocka_unit_test(scaling_all_weights_changes_no_map),
        cmocka_unit_test(an_affinity_of_one_changes_no_map),
        cmocka_unit_test(only_a_weight_of_zero_bans_a_tile),
        cmocka_unit_test(backtracking_proves_that_an_odd_torus_has_no_chequering),
        cmocka_unit_test(a_cancelled_solver_stops_and_then_makes_the_same_map),
    };
    return harness_run(tests);
}
