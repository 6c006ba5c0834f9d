#include "support/harness.h"

#include "games/engines/rig.h"
#include "games/rules/catalog.h"
#include "games/rules/perft.h"

#include <string.h>

#define NO_AIDS "table: false, quiescence: false, repetition: false"

/* Negamax as a textbook has it, through other parts of the game interface than the engines use. */
static int plain_value(const struct game *game, const struct position *position, int depth, int ply,
                       const struct evaluation *evaluation, bool quiet) {
    enum game_result result = game->ops.end(game, position).result;
    if (result != GAME_ONGOING)
        return result == GAME_DRAWN ? 0 : result == GAME_WON ? GAME_WIN - ply : ply - GAME_WIN;
    struct move_list list = {0};
    game->ops.moves(game, position, &list);
    bool leaf = depth <= 0 && !(quiet && list.moves[0].captures);
    int best = leaf ? game->ops.score(game, position, evaluation) : -2 * GAME_WIN;
    for (size_t i = 0; i < list.count && !leaf; i++) {
        struct position next;
        game->ops.play(game, position, &list.moves[i], &next);
        int value = -plain_value(game, &next, depth - 1, ply + 1, evaluation, quiet);
        best = value > best ? value : best;
    }
    move_list_free(&list);
    return best;
}

static int value_of_move(const struct rig *rig, const struct player *player, size_t move,
                         bool quiet) {
    const struct history *history = &rig->history;
    struct position next;
    history->game->ops.play(history->game, &history->position, &history->legal.moves[move], &next);
    return -plain_value(history->game, &next, (int)player->limits.depth - 1, 1, &player->evaluation,
                        quiet);
}

static void in_every_game(uint64_t positions, void (*check)(struct rig *rig)) {
    struct rig rig = {0};
    struct arena arena = {0};
    size_t games = 0;
    for (const char *name; (name = catalog_shipped(&arena, games)); games++) {
        rig_game(&rig, name);
        for (uint64_t trial = 0; trial < positions; trial++) {
            rig_wander(&rig, trial, trial * 120 / positions + 3);
            check(&rig);
        }
    }
    assert_true(games >= 29);
    arena_free(&arena);
    rig_free(&rig);
}

static const char *evaluation_of(const struct rig *rig) {
    return rig->trial % 2 ? "eval: positional" : "king_value: 3.3";
}

static void check_minimax(struct rig *rig) {
    struct player player =
        rig_player(rig, harness_printf("{type: minimax, depth: 3, %s}", evaluation_of(rig)));
    struct search_result result = rig_search(rig, &player);
    assert_int_equal(result.score, plain_value(rig->history.game, &rig->history.position, 3, 0,
                                               &player.evaluation, false));
    assert_int_equal(value_of_move(rig, &player, result.move, false), result.score);
}

static void minimax_equals_a_plain_search(void **state) {
    (void)state;
    in_every_game(8, check_minimax);
}

static void minimax_visits_what_perft_counts(void **state) {
    (void)state;
    static const char *const games[] = {"international", "english", "turkish", "othello"};
    struct rig rig = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const struct game *game = rig_game(&rig, games[i]);
        uint64_t leaves[6], nodes = 1;
        struct error err;
        require_ok(perft_count(&(struct perft){game, false, 1}, &game->start, 5, leaves, &err),
                   &err);
        for (int depth = 1; depth <= 5; depth++) {
            struct player player =
                rig_player(&rig, harness_printf("{type: minimax, depth: %d}", depth));
            struct search_result result = rig_search(&rig, &player);
            nodes += leaves[depth];
            assert_int_equal(result.leaves, leaves[depth]);
            assert_int_equal(result.nodes, nodes);
            assert_int_equal(result.depth, depth);
        }
    }
    rig_free(&rig);
}

static void check_alphabeta(struct rig *rig) {
    const char *rest =
        harness_printf("depth: %d, %s", 1 + (int)(rig->trial / 2 % 4), evaluation_of(rig));
    struct player full = rig_player(rig, harness_printf("{type: minimax, %s}", rest));
    struct player pruned = rig_player(rig, harness_printf("{type: alphabeta, %s}", rest));
    struct search_result want = rig_search(rig, &full), got = rig_search(rig, &pruned);
    assert_int_equal(got.score, want.score);
    assert_int_equal(got.move, want.move);
    assert_true(got.nodes <= want.nodes && got.leaves <= want.leaves);
}

static void alphabeta_gives_the_value_and_move_of_minimax(void **state) {
    (void)state;
    skip_if_sanitized();
    in_every_game(24, check_alphabeta);
}

/* Where every move is as good as any other, Knuth and Moore's minimal tree is all that is left. */
static void alphabeta_prunes_to_the_minimal_tree(void **state) {
    (void)state;
    struct rig rig = {0};
    rig_game(&rig, "connect-four");
    struct player player = rig_player(&rig, "{type: alphabeta, depth: 5}");
    assert_int_equal(rig_search(&rig, &player).leaves, 7 * 7 * 7 + 7 * 7 - 1);
    rig_free(&rig);
}

static void ties_and_random_moves_are_uniform(void **state) {
    (void)state;
    static const char *const players[] = {"{type: random}", "{type: alphabeta, depth: 2}",
                                          "{type: pvs, depth: 1, table: false}",
                                          "{type: mcts, playouts: 1}"};
    struct rig rig = {0};
    rig_game(&rig, "international");
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        struct player player = rig_player(&rig, players[i]);
        int counts[9] = {0};
        for (rig.trial = 0; rig.trial < 1800; rig.trial++)
            counts[rig_search(&rig, &player).move]++;
        double chi_square = 0;
        for (size_t move = 0; move < 9; move++)
            chi_square += (counts[move] - 200.0) * (counts[move] - 200.0) / 200;
        assert_true(chi_square < 26.1); /* the 99.9% point */
    }
    rig_free(&rig);
}

static void a_nearer_win_beats_a_farther_one(void **state) {
    (void)state;
    static const char *const players[] = {"{type: minimax, depth: 5}",
                                          "{type: alphabeta, depth: 7}", "{type: pvs, depth: 7}"};
    struct rig rig = {0};
    rig_game(&rig, "connect-four");
    for (const char *column = "334455"; *column; column++)
        rig_move(&rig, harness_printf("%c", *column));
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        struct player player = rig_player(&rig, players[i]);
        for (rig.trial = 0; rig.trial < 10; rig.trial++) {
            struct search_result result = rig_search(&rig, &player);
            assert_int_equal(result.score, GAME_WIN - 1);
            assert_true(result.move == 1 || result.move == 5);
        }
    }
    rig_free(&rig);
}

static void check_pvs(struct rig *rig) {
    static const char *const flags[] = {"false", "true"};
    uint64_t bits = rig->trial * 11 + strlen(rig->history.game->name);
    bool quiet = bits >> 4 & 1;
    struct player player = rig_player(
        rig, harness_printf("{type: pvs, depth: 3, %s, table: false, repetition: false, deepening: "
                            "%s, null_window: %s, killers: %s, history: %s, quiescence: %s}",
                            evaluation_of(rig), flags[bits & 1], flags[bits >> 1 & 1],
                            flags[bits >> 2 & 1], flags[bits >> 3 & 1], flags[quiet]));
    struct search_result result = rig_search(rig, &player);
    assert_int_equal(result.score, plain_value(rig->history.game, &rig->history.position, 3, 0,
                                               &player.evaluation, quiet));
    assert_int_equal(value_of_move(rig, &player, result.move, quiet), result.score);
}

static void pvs_equals_a_plain_search_under_any_switches(void **state) {
    (void)state;
    in_every_game(6, check_pvs);
}

/* In these games a position can arise at one ply only, so the table may change no value. */
static void the_table_saves_nodes_and_keeps_the_value(void **state) {
    (void)state;
    static const char *const games[] = {"connect-four", "othello"};
    struct rig rig = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        rig_game(&rig, games[i]);
        struct player plain =
            rig_player(&rig, "{type: pvs, depth: 6, eval: positional, " NO_AIDS "}");
        struct player large = rig_player(&rig, "{type: pvs, depth: 6, eval: positional}");
        struct player tiny =
            rig_player(&rig, "{type: pvs, depth: 6, eval: positional, table_mb: 0.001}");
        int64_t saved = 0;
        for (uint64_t trial = 0; trial < 30; trial++) {
            rig_wander(&rig, trial, trial);
            struct search_result want = rig_search(&rig, &plain), got = rig_search(&rig, &large);
            assert_int_equal(got.score, want.score);
            assert_int_equal(rig_search(&rig, &tiny).score, want.score);
            saved += want.nodes - got.nodes;
        }
        assert_true(saved > 0);
    }
    rig_free(&rig);
}

static void pvs_with_nothing_switched_on_is_alphabeta(void **state) {
    (void)state;
    struct rig rig = {0};
    rig_game(&rig, "russian");
    struct player plain = rig_player(&rig, "{type: alphabeta, depth: 6}");
    struct player bare =
        rig_player(&rig, "{type: pvs, depth: 6, deepening: false, null_window: false, "
                         "killers: false, history: false, " NO_AIDS "}");
    for (uint64_t trial = 0; trial < 40; trial++) {
        rig_wander(&rig, trial, trial);
        struct search_result want = rig_search(&rig, &plain), got = rig_search(&rig, &bare);
        assert_int_equal(got.move, want.move);
        assert_int_equal(got.nodes, want.nodes);
        assert_int_equal(got.leaves, want.leaves);
    }
    rig_free(&rig);
}

static void a_losing_pvs_heads_for_repetition(void **state) {
    (void)state;
    static const char *const moves[] = {"1-5", "32-28", "5-1", "28-32"};
    struct rig rig = {0};
    rig_game(&rig, "english");
    rig_fen(&rig, "B:WK30,K31,K32:BK1");
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        rig_move(&rig, moves[i]);
    static const char *const aware[] = {"{type: pvs, depth: 3}", "{type: strong, depth: 8}"};
    for (size_t i = 0; i < COUNT_OF(aware); i++) {
        struct player player = rig_player(&rig, aware[i]);
        struct search_result result = rig_search(&rig, &player);
        assert_int_equal(result.score, 0);
        assert_string_equal(rig_move_text(&rig, result.move), "1-5");
    }
    struct player blind = rig_player(&rig, "{type: pvs, depth: 3, repetition: false}");
    assert_int_equal(rig_search(&rig, &blind).score, -400);
    rig_free(&rig);
}

static void the_best_line_is_legal_and_leads_to_the_score(void **state) {
    (void)state;
    struct rig rig = {0};
    const struct game *game = rig_game(&rig, "international");
    struct player player =
        rig_player(&rig, "{type: pvs, depth: 5, eval: positional, table: false}");
    for (uint64_t trial = 0; trial < 20; trial++) {
        rig_wander(&rig, trial, trial);
        struct search_result result = rig_search(&rig, &player);
        history_play(&rig.history, result.move);
        for (size_t i = 0; i < result.reply_count; i++) {
            require(result.replies[i] < rig.history.legal.count);
            history_play(&rig.history, result.replies[i]);
        }
        int score = game->ops.score(game, &rig.history.position, &player.evaluation);
        assert_true(result.reply_count >= 4);
        assert_int_equal(result.reply_count % 2 ? score : -score, result.score);
    }
    rig_free(&rig);
}

static void mcts_takes_a_win_and_blocks_a_loss(void **state) {
    (void)state;
    struct rig rig = {0};
    rig_game(&rig, "connect-four");
    struct player player = rig_player(&rig, "{type: mcts, playouts: 1000}");
    for (const char *column = "27272"; *column; column++)
        rig_move(&rig, harness_printf("%c", *column));
    for (rig.trial = 0; rig.trial < 5; rig.trial++)
        assert_string_equal(rig_move_text(&rig, rig_search(&rig, &player).move), "b");
    rig_move(&rig, "7");
    struct search_result result = rig_search(&rig, &player);
    assert_string_equal(rig_move_text(&rig, result.move), "b");
    assert_int_equal(result.leaves, 1000);
    rig_free(&rig);
}

static const char *const searchers[] = {"minimax", "alphabeta", "pvs", "strong", "mcts"};

static void a_node_limit_is_used_and_never_passed(void **state) {
    (void)state;
    struct rig rig = {0};
    rig_game(&rig, "international");
    for (size_t i = 0; i < COUNT_OF(searchers); i++)
        for (int limit = 100; limit < 30000; limit = limit * 3 + 1) {
            struct player player =
                rig_player(&rig, harness_printf("{type: %s, nodes: %d}", searchers[i], limit));
            assert_in_range(rig_search(&rig, &player).nodes, limit - 20, limit);
            player.limits.nodes = 1;
            assert_in_range(rig_search(&rig, &player).move, 0, 8);
        }
    rig_free(&rig);
}

static void a_search_cut_short_gives_its_last_whole_depth(void **state) {
    (void)state;
    struct rig rig = {0};
    rig_game(&rig, "english");
    struct player limited = rig_player(&rig, "{type: alphabeta, nodes: 3000}");
    for (uint64_t trial = 0; trial < 20; trial++) {
        rig_wander(&rig, trial, trial);
        struct search_result got = rig_search(&rig, &limited);
        struct player fixed =
            rig_player(&rig, harness_printf("{type: alphabeta, depth: %d}", got.depth));
        struct search_result want = rig_search(&rig, &fixed);
        assert_true(got.depth >= 4);
        assert_int_equal(got.move, want.move);
        assert_int_equal(got.score, want.score);
    }
    rig_free(&rig);
}

/* With no other limit, only the time can end these searches. */
static void a_time_limit_ends_a_search(void **state) {
    (void)state;
    static const char *const limits[] = {"move_time: 0.005",
                                         "clock: {time: 0.1, increment: 0.001}"};
    struct rig rig = {0};
    rig_game(&rig, "international");
    for (size_t i = 0; i < 2 * COUNT_OF(searchers); i++) {
        struct player player =
            rig_player(&rig, harness_printf("{type: %s, %s}", searchers[i / 2], limits[i % 2]));
        assert_in_range(rig_search(&rig, &player).move, 0, 8);
    }
    rig_free(&rig);
}

/* Enough games that the table's stamps run out and start again. */
static void nothing_passes_from_one_game_to_the_next(void **state) {
    (void)state;
    skip_if_sanitized();
    struct rig rig = {0};
    rig_game(&rig, "english");
    struct player player =
        rig_player(&rig, "{type: pvs, depth: 3, eval: positional, table_mb: 0.01}");
    struct search_result first = rig_search(&rig, &player);
    for (int game = 0; game < 30000; game++)
        assert_int_equal(rig_search(&rig, &player).nodes, first.nodes);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minimax_equals_a_plain_search),
        cmocka_unit_test(minimax_visits_what_perft_counts),
        cmocka_unit_test(alphabeta_gives_the_value_and_move_of_minimax),
        cmocka_unit_test(alphabeta_prunes_to_the_minimal_tree),
        cmocka_unit_test(ties_and_random_moves_are_uniform),
        cmocka_unit_test(a_nearer_win_beats_a_farther_one),
        cmocka_unit_test(pvs_equals_a_plain_search_under_any_switches),
        cmocka_unit_test(the_table_saves_nodes_and_keeps_the_value),
        cmocka_unit_test(pvs_with_nothing_switched_on_is_alphabeta),
        cmocka_unit_test(a_losing_pvs_heads_for_repetition),
        cmocka_unit_test(the_best_line_is_legal_and_leads_to_the_score),
        cmocka_unit_test(mcts_takes_a_win_and_blocks_a_loss),
        cmocka_unit_test(a_node_limit_is_used_and_never_passed),
        cmocka_unit_test(a_search_cut_short_gives_its_last_whole_depth),
        cmocka_unit_test(a_time_limit_ends_a_search),
        cmocka_unit_test(nothing_passes_from_one_game_to_the_next),
    };
    return harness_run(tests);
}
