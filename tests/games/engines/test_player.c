#include "support/harness.h"

#include "games/engines/player.h"
#include "games/engines/rig.h"

#include <string.h>

/* Reads the files afresh. */
static const char *identity(const char *game, const char *settings) {
    struct rig rig = {0};
    rig_game(&rig, game);
    struct player player = rig_player(&rig, settings);
    struct text bytes = {0};
    player_identify(&player, &bytes);
    const char *hash = harness_printf("%s", hash_text(hash128(bytes.bytes, bytes.size)).text);
    text_free(&bytes);
    rig_free(&rig);
    return hash;
}

static void assert_all_differ(const char *const *settings, size_t count) {
    struct names seen = {0};
    for (size_t i = 0; i < count; i++)
        if (names_add(&seen, identity("international", settings[i])) != i)
            fail_msg("%s is taken for an earlier player", settings[i]);
    names_free(&seen);
}

static void every_setting_with_an_effect_tells_players_apart(void **state) {
    (void)state;
    static const char *const players[] = {
        "{type: random}",
        "{type: minimax, depth: 2}",
        "{type: alphabeta, depth: 2}",
        "{type: mcts, playouts: 2}",
        "{type: mcts, playouts: 3}",
        "{type: mcts, playouts: 2, exploration: 1}",
        "{type: pvs, depth: 2}",
        "{type: pvs, depth: 3}",
        "{type: pvs, nodes: 2}",
        "{type: pvs, nodes: 3}",
        "{type: pvs, move_time: 2}",
        "{type: pvs, move_time: 3}",
        "{type: pvs, clock: {time: 2}}",
        "{type: pvs, clock: {time: 3}}",
        "{type: pvs, clock: {time: 2, increment: 1}}",
        "{type: pvs, clock: {time: 2, margin: 1}}",
        "{type: pvs, depth: 2, eval: positional}",
        "{type: pvs, depth: 2, man_value: 2}",
        "{type: pvs, depth: 2, king_value: 3}",
        "{type: pvs, depth: 2, table_mb: 1}",
        "{type: pvs, depth: 2, table: false}",
        "{type: pvs, depth: 2, deepening: false}",
        "{type: pvs, depth: 2, null_window: false}",
        "{type: pvs, depth: 2, killers: false}",
        "{type: pvs, depth: 2, history: false}",
        "{type: pvs, depth: 2, quiescence: false}",
        "{type: pvs, depth: 2, repetition: false}",
        "{type: pvs, depth: 2, reductions: true}",
        "{type: pvs, depth: 2, futility: true}",
        "{type: strong, depth: 2}",
        "{type: strong, depth: 2, futility: false}",
    };
    assert_all_differ(players, COUNT_OF(players));
    assert_string_equal(identity("english", "{type: pvs, depth: 2}"),
                        identity("english", "{Table-MB: 8.0, king_value: 2.001, depth: 2, "
                                            "name: other, type: PVS, eval: Material}"));
}

/* Stored games are reused by this identity, which dates from before the switches of `strong`. */
static void a_switch_that_is_off_leaves_an_identity_as_it_was_released(void **state) {
    (void)state;
    assert_string_equal(identity("english", "{type: pvs, depth: 2, reductions: false}"),
                        "452e7248592ab824979dd2d239c1fe9f");
}

/* Plays a game, and sums up every answer. */
static uint64_t answers(struct rig *rig, const char *game, const char *settings) {
    rig_game(rig, game);
    struct player player = rig_player(rig, settings);
    uint64_t sum = 0;
    while (rig->history.result == GAME_ONGOING) {
        struct search_result answer = rig_search(rig, &player);
        sum = game_mix(game_mix(sum, (uint64_t)answer.nodes), (uint64_t)answer.score + answer.move);
        history_play(&rig->history, answer.move);
    }
    return sum;
}

static void a_setting_is_warned_of_and_left_out_just_where_it_changes_no_answer(void **state) {
    (void)state;
    static const char *const games[] = {"english", "breakthrough", "othello", "connect-four"};
    static const char *const settings[] = {"man_value: 3",      "king_value: 9",
                                           "table_mb: 1",       "quiescence: false",
                                           "repetition: false", "threats: true"};
    const char *plain = "{type: pvs, depth: 4, eval: positional, table: false";
    for (size_t g = 0; g < COUNT_OF(games); g++) {
        struct rig rig = {0};
        const char *before = harness_printf("%s}", plain);
        uint64_t usual = answers(&rig, games[g], before);
        assert_int_equal(inputs_warnings(rig.inputs)->count, 0);
        for (size_t s = 0; s < COUNT_OF(settings); s++) {
            rig_free(&rig);
            const char *after = harness_printf("%s, %s}", plain, settings[s]);
            bool idle = answers(&rig, games[g], after) == usual;
            if (inputs_warnings(rig.inputs)->count != idle ||
                (strcmp(identity(games[g], before), identity(games[g], after)) == 0) != idle)
                fail_msg("%s in %s has %s effect", settings[s], games[g], idle ? "no" : "an");
        }
        rig_free(&rig);
    }
}

static void an_outside_engine_goes_by_the_contents_of_its_files(void **state) {
    (void)state;
    harness_ok("mkdir a b && for f in program script weights book data; do "
               "echo $f > a/$f; echo $f > b/$f-copy; done");
    const char *first =
        "{type: hub, depth: 1, command: [a/program, a/script, --weights=a/weights, hub], "
        "options: {own_book: a/book, ponder: TRUE}, files: a/data}";
    const char *second =
        "{type: hub, depth: 1, directory: b, command: [./program-copy, script-copy, "
        "--weights=weights-copy, hub], options: {Own-Book: book-copy, ponder: true}, "
        "files: [data-copy]}";
    assert_string_equal(identity("killer", first), identity("killer", second));
    static const char *const files[] = {"program", "script", "weights", "book", "data"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *before = identity("killer", second);
        harness_write(harness_printf("b/%s-copy", files[i]), "changed");
        assert_string_not_equal(identity("killer", second), before);
    }

    static const char *const players[] = {
        "{type: hub, depth: 1, command: a/program}",
        "{type: hub, depth: 1, command: [a/program, '']}",
        "{type: hub, depth: 1, command: [a/program, a]}",
        "{type: hub, depth: 1, command: [a/program, b]}",
        "{type: hub, depth: 1, command: [a/program, /dev/zero]}",
        "{type: hub, depth: 1, command: [a/program, --x=a/data]}",
        "{type: hub, depth: 1, command: [a/program, --y=a/data]}",
        "{type: hub, depth: 1, command: a/program, options: {x: 1.1}}",
        "{type: hub, depth: 1, command: a/program, options: {x: 1.10}}",
        "{type: hub, depth: 1, command: a/program, options: {y: 1.1}}",
        "{type: hub, depth: 1, command: ../a/program, directory: a}",
        "{type: hub, depth: 1, command: ../a/program, directory: b}",
    };
    assert_all_differ(players, COUNT_OF(players));
}

static const char *outside(const char *settings) {
    return identity("international", harness_printf("{type: hub, depth: 1, %s}", settings));
}

static void a_directory_goes_by_what_it_holds(void **state) {
    (void)state;
    harness_write("eng/data/weights", "1");
    const char *first = outside("command: sh, directory: eng");
    harness_ok("cp -r eng copy && cd copy && mkdir .git __pycache__ run && ln -s . loop && "
               "touch .git/a __pycache__/a a.log run/results.journal run/report.html");
    const char *const spellings[] = {"./eng", "eng/", "copy", harness_ok("printf %%s $PWD/eng")};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(outside(harness_printf("command: sh, directory: '%s'", spellings[i])),
                            first);
    harness_write("eng/data/weights", "2");
    assert_string_not_equal(outside("command: sh, directory: eng"), first);
    assert_string_equal(outside("command: sh, directory: ."), outside("command: sh"));
}

static void a_script_that_a_shell_starts_counts_and_what_is_written_does_not(void **state) {
    (void)state;
    const char *settings = "command: [sh, -c, 'exec ./e.sh 2> errors', --log=e.log, ./out/trace], "
                           "options: {games: e.pdn}, writes: [out/, '*.pdn']";
    harness_write("e.sh", "1");
    const char *first = outside(settings);
    harness_ok("mkdir out && touch errors e.log out/trace e.pdn");
    assert_string_equal(outside(settings), first);
    harness_write("e.sh", "2");
    assert_string_not_equal(outside(settings), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_with_an_effect_tells_players_apart),
        cmocka_unit_test(a_switch_that_is_off_leaves_an_identity_as_it_was_released),
        cmocka_unit_test(a_setting_is_warned_of_and_left_out_just_where_it_changes_no_answer),
        cmocka_unit_test(an_outside_engine_goes_by_the_contents_of_its_files),
        cmocka_unit_test(a_directory_goes_by_what_it_holds),
        cmocka_unit_test(a_script_that_a_shell_starts_counts_and_what_is_written_does_not),
    };
    return harness_run(tests);
}
