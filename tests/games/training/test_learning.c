#include "games/engines/history.h"
#include "games/learned/plain_network.h"
#include "games/rules/fixtures.h"
#include "games/training/fit.h"

#include <math.h>

enum { MOST_STEPS = 400 };

static double points_of_score(int score) {
    return 1 / (1 + exp(-score / 100.0));
}

/* Connect Four has no captures, so each step gives a sample. */
static void check_targets(struct played_step *steps, size_t count, double look_ahead,
                          const double *wanted) {
    struct samples samples;
    struct position position = {0};
    samples_init(&samples, fixture_game("connect-four", NULL), count);
    assert_true(samples_add(&samples, &(struct played_game){steps, count}, look_ahead));
    assert_int_equal(samples.added, count);
    for (size_t i = 0; i < count; i++)
        assert_float_equal(samples_read(&samples, samples_at(&samples, i), &position), wanted[i],
                           1e-6);
    samples_free(&samples);
}

static void a_target_lies_between_its_search_and_the_end_of_the_game(void **state) {
    (void)state;
    struct played_step steps[] = {
        {0, STEP_CHOSEN, 30}, {1, STEP_CHOSEN, -80}, {2, STEP_CHOSEN, 200}};
    double a = points_of_score(30), b = points_of_score(-80), c = points_of_score(200);
    check_targets(steps, 3, 0, (double[]){a, b, c});
    check_targets(steps, 3, 1, (double[]){c, 1 - c, c});
    check_targets(steps, 3, 0.5, (double[]){a / 2 + (1 - b) / 4 + c / 4, b / 2 + (1 - c) / 2, c});
}

static void a_random_move_is_not_held_against_the_position_before_it(void **state) {
    (void)state;
    double a = points_of_score(30), b = points_of_score(60), c = points_of_score(-100);
    struct played_step stood[] = {
        {0, STEP_CHOSEN, 30}, {1, STEP_RANDOM, 60}, {2, STEP_CHOSEN, -100}};
    double surprise = (1 - c) - b;
    check_targets(stood, 3, 1, (double[]){a - surprise, 1 - c, c});
    struct played_step undone[] = {
        {0, STEP_CHOSEN, 30}, {1, STEP_TAKEN_BACK, 60}, {2, STEP_CHOSEN, -100}};
    check_targets(undone, 3, 1, (double[]){1 - c, b, c});
}

static void a_game_with_an_illegal_move_adds_nothing(void **state) {
    (void)state;
    struct samples samples;
    struct played_step steps[] = {{0, STEP_CHOSEN, 0}, {7, STEP_CHOSEN, 0}};
    samples_init(&samples, fixture_game("connect-four", NULL), 2);
    assert_false(samples_add(&samples, &(struct played_game){steps, 2}, 1));
    assert_int_equal(samples.added, 0);
    samples_free(&samples);
}

/* A made-up score, which the board's symmetries keep: pieces count more away from the side edges.
 */
static int teacher(const struct game *game, const struct position *position) {
    const struct board *board = game->board;
    int score = 0;
    for (size_t square = 0; square < board->square_count; square++) {
        struct piece piece = board->ops.piece(game, position, square);
        int x = board->squares[square].x, worth = x == 0 || x == board->width - 1 ? 10 : 40;
        if (piece.kind != PIECE_NONE)
            score += piece.side == position->side ? worth : -worth;
    }
    return score;
}

static void add_taught_games(struct samples *samples, uint64_t trial, size_t count) {
    const struct game *game = samples->game;
    struct rng rng = rng_stream(1, RNG_TEST, trial, 0, 0);
    struct history history = {0};
    struct played_step steps[MOST_STEPS];
    for (size_t end = samples->added + count; samples->added < end;) {
        struct played_game played = {steps};
        history_start(&history, game, &game->start);
        while (history.result == GAME_ONGOING && played.count < MOST_STEPS) {
            size_t move = rng_below(&rng, history.legal.count);
            history_play(&history, move);
            steps[played.count++] = (struct played_step){(uint16_t)move, STEP_CHOSEN,
                                                         (int16_t)teacher(game, &history.position)};
        }
        assert_true(samples_add(samples, &played, 0));
    }
    history_free(&history);
}

static double error_of_network(const struct network *network, const struct samples *samples,
                               size_t latest) {
    struct position position = samples->game->start;
    double squares = 0;
    for (size_t age = 0; age < latest; age++) {
        double target = samples_read(samples, samples_at(samples, age), &position);
        double miss =
            target - points_of_score(plain_network_score(samples->game, network, &position));
        squares += miss * miss;
    }
    return sqrt(squares / (double)latest);
}

/* The games differ in their symmetries, and so in how the worth of a square is shared out. */
static void the_fit_finds_a_known_score_and_its_network_keeps_it(void **state) {
    (void)state;
    enum { TAUGHT = 6000, UNSEEN = 500 };
    static const char *const games[] = {"international", "turkish", "english"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct samples samples;
        samples_init(&samples, fixture_game(games[i], NULL), TAUGHT);
        struct fit *fit = fit_new(samples.game);
        add_taught_games(&samples, 0, TAUGHT);
        double before = fit_error(fit, &samples, UNSEEN);
        fit_run(fit, &samples, TAUGHT, (size_t)4 * TAUGHT, 1, rng_stream(2, RNG_TEST, 0, 0, 0),
                NULL);
        add_taught_games(&samples, 1, UNSEEN);
        double after = fit_error(fit, &samples, UNSEEN);
        assert_true(after < before / 4);
        struct network *network = fit_network(fit);
        assert_float_equal(error_of_network(network, &samples, UNSEEN), after, 0.003);
        network_free(network);
        fit_free(fit);
        samples_free(&samples);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_lies_between_its_search_and_the_end_of_the_game),
        cmocka_unit_test(a_random_move_is_not_held_against_the_position_before_it),
        cmocka_unit_test(a_game_with_an_illegal_move_adds_nothing),
        cmocka_unit_test(the_fit_finds_a_known_score_and_its_network_keeps_it),
    };
    return harness_run(tests);
}
