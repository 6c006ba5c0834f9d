/* The switches that make pvs into `strong`. */
#include "support/harness.h"

#include "games/engines/rig.h"
#include "games/rules/board.h"

#include <stdlib.h>

static const char *const games[] = {"international", "english", "turkish",     "antidraughts",
                                    "breakthrough",  "othello", "connect-four"};

/* Negamax with no window, in which a single reply costs no depth and a threat at the horizon gets
 * one answer, which can only lower the score. */
static int extended_value(const struct player *player, const struct position *position, int depth,
                          int ply) {
    const struct game *game = player->game;
    int still = game->ops.score(game, position, &player->evaluation);
    if (game->ops.end(game, position).result != GAME_ONGOING)
        return still > 0 ? still - ply : still < 0 ? still + ply : 0;
    bool captures = game->ops.can_capture(game, position), horizon = depth <= 0 && !captures;
    if (horizon && (depth < 0 || !game->ops.threatened(game, position)))
        return still;
    struct move_list list = {0};
    game->ops.moves(game, position, &list);
    if (horizon || (depth > 0 && (list.count > 1 || ply == 0)))
        depth--;
    int best = -GAME_WIN;
    for (size_t i = 0; i < list.count; i++) {
        struct position next;
        game->ops.play(game, position, &list.moves[i], &next);
        int value = -extended_value(player, &next, depth, ply + 1);
        best = value > best ? value : best;
    }
    move_list_free(&list);
    return horizon && still < best ? still : best;
}

static void switches_that_prune_nothing_keep_the_value_of_a_plain_search(void **state) {
    (void)state;
    struct rig rig = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        rig_game(&rig, games[i]);
        struct player player = rig_player(
            &rig,
            harness_printf(
                "{type: strong, depth: %d, eval: positional, table: false, repetition: false, "
                "reductions: false, futility: false}",
                i == 2 ? 2 : 4));
        for (uint64_t trial = 0; trial < (harness_long() ? 40 : 4); trial++) {
            rig_wander(&rig, trial, 3 + trial * 13 % 45);
            assert_int_equal(
                rig_search(&rig, &player).score,
                extended_value(&player, &rig.history.position, (int)player.limits.depth, 0));
        }
    }
    rig_free(&rig);
}

/* Puts the game `plies` before the end of a random one. */
static void near_the_end(struct rig *rig, uint64_t trial, size_t plies) {
    rig_wander(rig, trial, GAME_MAX_PLIES);
    size_t length = rig->history.move_count;
    history_rewind(&rig->history, length > plies ? length - plies : 0);
}

/* Pruning may miss the shortest win, so the full search may find a shorter one. */
static void a_result_that_is_called_proven_is_true(void **state) {
    (void)state;
    struct rig rig = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        rig_game(&rig, games[i]);
        struct player strong = rig_player(&rig, "{type: strong, nodes: 3000, table_mb: 0.1}");
        struct player full = rig_player(&rig, "{type: alphabeta, depth: 1}");
        int checked = 0;
        for (uint64_t trial = 0; trial < (harness_long() ? 600 : 40); trial++) {
            near_the_end(&rig, trial, trial % 9);
            int score = rig_search(&rig, &strong).score;
            full.limits.depth = GAME_WIN - abs(score);
            if (full.limits.depth > 8)
                continue;
            int truth = rig_search(&rig, &full).score;
            assert_true(score > 0 ? truth >= score : truth <= score);
            checked++;
        }
        assert_true(checked >= 10);
    }
    rig_free(&rig);
}

static void no_short_win_is_pruned_away(void **state) {
    (void)state;
    struct rig rig = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        rig_game(&rig, games[i]);
        struct player strong = rig_player(&rig, "{type: strong, nodes: 50000, table_mb: 0.1}");
        struct player full = rig_player(&rig, "{type: alphabeta, depth: 5}");
        int wins = 0;
        for (uint64_t trial = 0; trial < (harness_long() ? 200 : 20); trial++) {
            near_the_end(&rig, trial, 2 + trial % 4);
            if (rig_search(&rig, &full).score < ENGINE_PROVEN)
                continue;
            assert_true(rig_search(&rig, &strong).score >= ENGINE_PROVEN);
            wins++;
        }
        assert_true(wins > 0);
    }
    rig_free(&rig);
}

/* The Haarlem shot wins two men by sacrifices, each of which looks bad to a shallow search. */
static void a_shot_is_found(void **state) {
    (void)state;
    static const char *const moves[] = {"32-28", "18-23", "37-32"};
    struct rig rig = {0};
    rig_game(&rig, "international");
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        rig_move(&rig, moves[i]);
    struct player strong = rig_player(&rig, "{type: strong, nodes: 20000, eval: material}");
    for (rig.trial = 0; rig.trial < 5; rig.trial++) {
        struct search_result result = rig_search(&rig, &strong);
        assert_string_equal(rig_move_text(&rig, result.move), "23-29");
        assert_true(result.score >= 200);
    }
    rig_free(&rig);
}

static void a_forced_move_takes_no_time(void **state) {
    (void)state;
    struct rig rig = {0};
    rig_game(&rig, "international");
    rig_move(&rig, "32-28");
    rig_move(&rig, "19-23");
    require(rig.history.legal.count == 1);
    struct player timed = rig_player(&rig, "{type: strong, move_time: 1000, nodes: 100000}");
    assert_in_range(rig_search(&rig, &timed).nodes, 1, 5000);
    struct player counted = rig_player(&rig, "{type: strong, nodes: 10000}");
    assert_in_range(rig_search(&rig, &counted).nodes, 9900, 10000);
    rig_free(&rig);
}

static void a_threat_is_a_capture_that_the_other_side_would_have(void **state) {
    (void)state;
    static const char *const variants[] = {"international", "english", "turkish", "canadian",
                                           "italian"};
    struct rig rig = {0};
    struct text fen = {0};
    int threats = 0;
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        const struct game *game = rig_game(&rig, variants[i]);
        for (uint64_t trial = 0; trial < 60; trial++) {
            rig_wander(&rig, trial, trial);
            bool threatened = game->ops.threatened(game, &rig.history.position);
            text_free(&fen);
            game->board->ops.write_position(game, &rig.history.position, &fen);
            rig_fen(&rig, harness_printf("%c%s", *text_string(&fen) == 'W' ? 'B' : 'W',
                                         text_string(&fen) + 1));
            assert_int_equal(threatened, game->ops.can_capture(game, &rig.history.position));
            threats += threatened;
        }
    }
    assert_in_range(threats, 20, 280);
    const struct game *four = rig_game(&rig, "connect-four");
    for (const char *column = "272722"; *column; column++) {
        rig_move(&rig, harness_printf("%c", *column));
        assert_int_equal(four->ops.threatened(four, &rig.history.position),
                         rig.history.move_count == 5);
    }
    text_free(&fen);
    rig_free(&rig);
}

static void nothing_passes_from_one_game_to_the_next(void **state) {
    (void)state;
    struct rig rig = {0}, used = {0};
    rig_game(&rig, "english");
    rig_game(&used, "english");
    static const char *const players[] = {"{type: strong, nodes: 5000}",
                                          "{type: pvs, nodes: 5000, futility: true}",
                                          "{type: pvs, nodes: 5000}"};
    for (size_t i = 0; i < 2 * COUNT_OF(players); i++) {
        struct player player = rig_player(&rig, players[i / 2]);
        engine_free(&rig.engine);
        struct search_result want = rig_search(&rig, &player), got = rig_search(&used, &player);
        assert_int_equal(got.leaves, want.leaves);
        assert_int_equal(got.score, want.score);
    }
    rig_free(&rig);
    rig_free(&used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switches_that_prune_nothing_keep_the_value_of_a_plain_search),
        cmocka_unit_test(a_result_that_is_called_proven_is_true),
        cmocka_unit_test(no_short_win_is_pruned_away),
        cmocka_unit_test(a_shot_is_found),
        cmocka_unit_test(a_forced_move_takes_no_time),
        cmocka_unit_test(a_threat_is_a_capture_that_the_other_side_would_have),
        cmocka_unit_test(nothing_passes_from_one_game_to_the_next),
    };
    return harness_run(tests);
}
