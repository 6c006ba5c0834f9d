#include "base/cpu.h"
#include "base/rng.h"
#include "base/wire.h"
#include "games/rules/draughts/draughts.h"
#include "games/rules/draughts/variant.h"
#include "games/rules/fixtures.h"
#include "games/rules/perft.h"
#include "games/rules/plain_draughts.h"

#include <stdlib.h>
#include <string.h>

enum { PLIES = 10 };

struct lists {
    struct move_list fast;
    struct plain_list plain;
    size_t long_captures, extra_routes; /* met so far */
};

static void lists_free(struct lists *lists) {
    move_list_free(&lists->fast);
    free(lists->plain.moves);
}

/* Up to `most` pieces a side, and every second piece a king. */
static struct position random_position(const struct game *game, size_t most, struct rng *rng) {
    const struct variant *variant = variant_of(game);
    struct position position = {.side = (uint16_t)rng_below(rng, 2)};
    size_t squares = game->board->square_count;
    bool kings = variant->rules.goal != GOAL_FIRST_KING;
    for (enum draughts_colour colour = WHITE; colour <= BLACK; colour++) {
        for (size_t left = 1 + rng_below(rng, most); left > 0; left--) {
            size_t square = rng_below(rng, squares);
            bool far = variant_has_bit(variant->far_row[colour].words, variant->bit_of[square]);
            if (variant_piece(game, &position, square).kind == PIECE_NONE && (kings || !far))
                variant_place(variant, &position, square, colour,
                              kings && (far || rng_below(rng, 2)));
        }
    }
    return position;
}

static bool same_move(const struct game *game, const struct position *position,
                      const struct move *move, const struct plain_move *plain) {
    struct route route;
    require(game->board->ops.route(game, position, move, 0, &route));
    bool same = plain_cell(game, route.path[0]) == plain->from &&
                plain_cell(game, route.path[route.path_count - 1]) == plain->to &&
                move->captures == plain->victim_count && move->crowns == plain->crowns &&
                route.victim_count == move->captures;
    for (size_t i = 0; same && i < route.victim_count; i++)
        same = memchr(plain->victims, plain_cell(game, route.victims[i]), route.victim_count);
    return same;
}

static void compare_lists(const struct game *game, const struct position *position,
                          const struct plain_position *plain, bool routes, struct lists *lists) {
    (routes ? game->ops.routes : game->ops.moves)(game, position, &lists->fast);
    plain_moves(game, plain, routes, &lists->plain);
    bool same = lists->fast.count == lists->plain.count;
    for (size_t i = 0; same && i < lists->fast.count; i++)
        same = same_move(game, position, &lists->fast.moves[i], &lists->plain.moves[i]);
    if (!same)
        fail_msg("%s %s, %s: %zu moves against the plain %zu: %s", game->name,
                 game->own_rules ? game->own_rules : "", fixture_fen(game, position),
                 lists->fast.count, lists->plain.count, fixture_moves(game, position));
}

static void compare_games(const struct game *game, int count, size_t most, struct lists *lists) {
    struct rng rng = rng_stream(1, RNG_TEST, game->board->square_count, 0, 0);
    for (int n = 0; n < count; n++) {
        struct position position = random_position(game, most, &rng);
        struct plain_position plain = plain_position_of(game, &position);
        for (int ply = 0; ply < PLIES; ply++) {
            compare_lists(game, &position, &plain, true, lists);
            size_t routes = lists->fast.count;
            compare_lists(game, &position, &plain, false, lists);
            size_t counted = lists->plain.count;
            assert_int_equal(game->ops.can_move(game, &position), counted > 0);
            if (counted == 0)
                break;
            size_t index = rng_below(&rng, counted);
            lists->extra_routes += routes - counted;
            lists->long_captures += lists->fast.moves[index].captures >= 4;
            game->ops.play(game, &position, &lists->fast.moves[index], &position);
            plain = plain_play(&plain, &lists->plain.moves[index]);
            struct plain_position played = plain_position_of(game, &position);
            assert_memory_equal(&played, &plain, offsetof(struct plain_position, streak_cell));
        }
    }
}

static void perft_equals_the_plain_generator_on_random_positions(void **state) {
    (void)state;
    static const char *const games[] = {"international", "brazilian", "english", "frisian"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const struct game *game = fixture_game(games[i], NULL);
        struct rng rng = rng_stream(2, RNG_TEST, i, 0, 0);
        for (int n = 0; n < 600; n++) {
            struct position position = random_position(game, 14, &rng);
            struct plain_position plain = plain_position_of(game, &position);
            int depth = n % 20 ? 1 + n % 2 : 4;
            uint64_t leaves[PERFT_MAX_DEPTH + 1];
            struct error err;
            require(
                perft_count(&(struct perft){game, .threads = 1}, &position, depth, leaves, &err));
            if (leaves[depth] != plain_perft(game, &plain, depth))
                fail_msg("%s %s, depth %d", game->name, fixture_fen(game, &position), depth);
        }
    }
}

static void every_variant_equals_the_plain_generator(void **state) {
    (void)state;
    struct lists lists = {0};
    const struct game *game;
    for (size_t i = 0; (game = fixture_shipped(i)); i++)
        if (game->board->ops.piece == variant_piece)
            compare_games(game, 300, 14, &lists);
    assert_true(lists.long_captures > 500 && lists.extra_routes > 500);
    lists_free(&lists);
}

static const char *pick(struct rng *rng, const char *choices) {
    size_t count = 1;
    for (const char *at = choices; (at = strchr(at, '|')); at++)
        count++;
    for (size_t skip = rng_below(rng, count); skip > 0; skip--)
        choices += strcspn(choices, "|") + 1;
    return harness_printf("%.*s", (int)strcspn(choices, "|"), choices);
}

static const char *pick_each(struct rng *rng, const char *const *settings, size_t count) {
    const char *rules = "";
    for (size_t i = 0; i < count; i++)
        rules = harness_printf("%s%s\n", rules, pick(rng, settings[i]));
    return rules;
}

static const char *random_board(struct rng *rng) {
    static const char *const settings[] = {
        "width: 4|width: 5|width: 8|width: 9|width: 10|width: 11|width: 13|width: 14",
        "height: 4|height: 7|height: 8|height: 10|height: 11|height: 12|height: 14",
        "mirrored: true|mirrored: false|geometry: orthogonal|geometry: orthogonal\ncross_steps: "
        "true",
        "cross_captures: true|cross_captures: false|cross_captures: false",
    };
    return pick_each(rng, settings, COUNT_OF(settings));
}

static const char *random_rules(struct rng *rng, const char *board) {
    static const char *const settings[] = {
        "first: white|first: black",
        "backward_capture: true|backward_capture: false",
        "men_capture_kings: true|men_capture_kings: false",
        "king: short|landing: any|landing: any|landing: next|landing: next-after-king",
        "crowning: end|crowning: stop|crowning: continue",
        "lifting: after|lifting: at-once|lifting: at-once\nturn_back: true",
        "king_streak: 0|king_streak: 1|king_streak: 2",
        "priority: free|priority: pieces|priority: earliest-kings|priority: [kings, value]|"
        "priority: [by-king, value, kings, pieces, earliest-kings]",
    };
    return harness_printf("rows: 1\nendings: []\n%s\n%s", board,
                          pick_each(rng, settings, COUNT_OF(settings)));
}

static void compare_random_rules(uint64_t seed) {
    struct lists lists = {0};
    struct rng rng = rng_stream(seed, RNG_TEST, 0, 0, 0);
    unsigned widths = 0;
    for (int i = 0; i < 150; i++) {
        const struct game *game =
            fixture_game("international", random_rules(&rng, random_board(&rng)));
        widths |= variant_of(game)->words;
        compare_games(game, 20, 7, &lists);
    }
    assert_int_equal(widths, 1 | 2 | 4);
    lists_free(&lists);
}

static void any_mix_of_rules_equals_the_plain_generator(void **state) {
    (void)state;
    compare_random_rules(2);
}

static void the_portable_kernels_equal_the_plain_generator(void **state) {
    (void)state;
    skip_if_sanitized();
    setenv("BOARDLAB_PORTABLE", "1", 1);
    compare_random_rules(3);
    unsetenv("BOARDLAB_PORTABLE");
}

/* All that a search or a record of the game can see of one position. */
static void compare_kernels(const struct game *const games[2], const struct position *position,
                            struct move_list lists[2]) {
    struct text seen[2] = {0};
    for (int k = 0; k < 2; k++) {
        const struct game *game = games[k];
        wire_put_int(&seen[k], game->ops.expand(game, position, &lists[k]));
        wire_put_int(&seen[k], game->ops.can_capture(game, position));
        wire_put_int(&seen[k], game->ops.threatened(game, position));
        for (const struct move *move = lists[k].moves; move < lists[k].moves + lists[k].count;
             move++) {
            struct position next = {0};
            struct evaluation material = {.man = 100, .king = 300};
            game->ops.play(game, position, move, &next);
            int score = game->ops.score_after(game, position, move, &material);
            assert_int_equal(score, game->ops.score(game, &next, &material));
            wire_put_int(&seen[k], score);
            wire_put_int(&seen[k], move_key(move));
            wire_put_bytes(&seen[k], &next, sizeof next);
            struct route route;
            for (size_t i = 0;
                 move->captures && i < 2 && game->board->ops.route(game, position, move, i, &route);
                 i++)
                wire_put_bytes(&seen[k], route.path, route.path_count);
        }
    }
    if (seen[0].size != seen[1].size || memcmp(seen[0].bytes, seen[1].bytes, seen[0].size) != 0)
        fail_msg("%s %s, %s", games[0]->name, games[0]->own_rules ? games[0]->own_rules : "",
                 fixture_fen(games[0], position));
    text_free(&seen[0]);
    text_free(&seen[1]);
}

static void compare_with_portable(const struct game *game, int count, struct rng *rng) {
    setenv("BOARDLAB_PORTABLE", "1", 1);
    const struct game *games[] = {game,
                                  draughts_unspecialised(inputs_arena(fixture_inputs()), game)};
    unsetenv("BOARDLAB_PORTABLE");
    assert_non_null(variant_of(game)->kernel->lines);
    assert_true(!variant_of(games[1])->kernel->lines && !variant_of(games[1])->kernel->fast);
    struct move_list lists[2] = {0};
    for (int n = 0; n < count; n++) {
        struct position position = random_position(game, n % 2 ? 3 : 10, rng);
        variant_of(game)->kernel->set_up(game, &position);
        for (int ply = 0; ply < PLIES; ply++) {
            compare_kernels(games, &position, lists);
            if (lists[0].count)
                game->ops.play(game, &position, &lists[0].moves[rng_below(rng, lists[0].count)],
                               &position);
        }
    }
    move_list_free(&lists[0]);
    move_list_free(&lists[1]);
}

static void every_variant_has_a_kernel_for_its_board_that_equals_the_portable_one(void **state) {
    (void)state;
    if (CPU_HAS_FAST_PATH && !cpu_fast_path())
        skip();
    struct rng rng = rng_stream(4, RNG_TEST, 0, 0, 0);
    const struct game *game;
    for (size_t i = 0; (game = fixture_shipped(i)); i++)
        if (game->board->ops.piece == variant_piece)
            compare_with_portable(game, harness_long() ? 1000 : 20, &rng);
    const char *fixed[] = {"international", "english", "brazilian",
                           "antidraughts",  "russian", "turkish"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        assert_non_null(variant_of(fixture_game(fixed[i], NULL))->kernel->only);
}

static void the_kernel_for_a_board_plays_any_rules(void **state) {
    (void)state;
    if (CPU_HAS_FAST_PATH && !cpu_fast_path())
        skip();
    static const char *const boards[] = {
        "size: 10",
        "size: 12",
        "size: 14",
        "size: 10\ncross_captures: true",
        "width: 8\nheight: 14\ngeometry: orthogonal\ncross_steps: true",
        "size: 8\ngeometry: orthogonal\ncross_steps: true",
    };
    struct lists lists = {0};
    struct rng rng = rng_stream(5, RNG_TEST, 0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(boards) * (harness_long() ? 300 : 10); i++) {
        const struct game *game =
            fixture_game("international", random_rules(&rng, boards[i % COUNT_OF(boards)]));
        compare_games(game, 15, 7, &lists);
        compare_with_portable(game, 4, &rng);
    }
    lists_free(&lists);
}

/* Results store indices into these lists, so a change here changes the meaning of old files. */
static void the_order_of_moves_never_changes(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"international", NULL, "31-26 32-27 33-28 34-29 35-30 31-27 32-28 33-29 34-30"},
        {"english", NULL, "9-13 10-14 11-15 12-16 9-14 10-15 11-16"},
        {"turkish", "B:Wa1:Bc6,g6", "c6-b6 g6-f6 c6-d6 g6-h6 c6-c5 g6-g5"},
        {"russian", "W:WKa1,Kh6,d4:Bg7,a7", "h6:f8"},
        {"russian", "W:WKa1,Kg1,d4:Bh8", "d4-c5 d4-e5 a1-c3 a1-b2 g1-e3 g1-f2 g1-h2"},
        {"english", "B:W14,15,22,23,16:B10,11", "10x17x26 10x19x26 11x20 11x25 11x27"},
        {"othello", NULL, "d3 c4 f5 e6"},
        {"connect-four", NULL, "a b c d e f g"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct game *game = fixture_game(cases[i][0], NULL);
        struct position position = fixture_position(game, cases[i][1]);
        assert_string_equal(fixture_moves(game, &position), cases[i][2]);
    }
}

/* A king among men on every second square has more captures than any fixed list would hold. */
static void a_list_grows_to_hold_thousands_of_captures(void **state) {
    (void)state;
    const struct game *game = fixture_game("canadian", "{priority: free, notation: algebraic}");
    const char *fen = "W:WKa1:B";
    for (int x = 1; x < 10; x += 2)
        for (int y = 1; y < 10; y += 2)
            fen = harness_printf("%s%c%d,", fen, 'a' + x, y + 1);
    struct position position = fixture_position(game, fen);
    struct plain_position plain = plain_position_of(game, &position);
    struct lists lists = {0};
    game->ops.moves(game, &position, &lists.fast);
    plain_moves(game, &plain, false, &lists.plain);
    assert_true(lists.plain.count > 1000);
    assert_int_equal(lists.fast.count, lists.plain.count);
    for (size_t i = 0; i < lists.fast.count; i += 200)
        assert_true(same_move(game, &position, &lists.fast.moves[i], &lists.plain.moves[i]));
    lists_free(&lists);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft_equals_the_plain_generator_on_random_positions),
        cmocka_unit_test(every_variant_equals_the_plain_generator),
        cmocka_unit_test(any_mix_of_rules_equals_the_plain_generator),
        cmocka_unit_test(the_portable_kernels_equal_the_plain_generator),
        cmocka_unit_test(every_variant_has_a_kernel_for_its_board_that_equals_the_portable_one),
        cmocka_unit_test(the_kernel_for_a_board_plays_any_rules),
        cmocka_unit_test(the_order_of_moves_never_changes),
        cmocka_unit_test(a_list_grows_to_hold_thousands_of_captures),
    };
    return harness_run(tests);
}
