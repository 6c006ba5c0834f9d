/* What the real studies count as the same work, and what keeps a result from being lost. */
#include "support/harness.h"

#include <string.h>

#define RUN "boardlab run --no-report "
#define FORMATS SOURCE_DIR "/tests/formats/"

static const char TILES[] = "tiles:\n  '1.1': {color: '#cc3333'}\n  '1.10': {color: '#3333cc'}\n";
static const char LADDER[] = "kind: tournament\ntrials: 4\ngame: english\n"
                             "engines: [{type: random}, {type: alphabeta, depth: [1, 2]}]\n";

/* Runs it, and returns what it says that it computed: "" or "24 games". */
static const char *computed(const char *arguments) {
    struct outcome outcome = harness_shell(RUN "%s", arguments);
    if (outcome.status != 0)
        harness_fail(__FILE__, __LINE__, outcome.err);
    const char *ran = strstr(outcome.err, ": ran ");
    return ran ? harness_printf("%.*s", (int)(strstr(ran, " in ") - ran - 6), ran + 6) : "";
}

static const char *refusal(const char *arguments) {
    struct outcome outcome = harness_shell(RUN "%s", arguments);
    assert_int_equal(outcome.status, 2);
    return outcome.err;
}

static const char *digest_of(const char *result) {
    return harness_ok("boardlab show '%s' --digest", result);
}

static void cases_that_differ_only_in_an_empty_list_are_two_points(void **state) {
    (void)state;
    harness_write("e.yaml", "kind: wfc\ntrials: 20\ntileset: carcassonne-roads\nsize: 8\n"
                            "cases: {bare: {clusters: [], networks: []}, measured: {}}\n");
    assert_string_equal(computed("e.yaml -o lists"), "40 maps");
    assert_string_equal(harness_ok("boardlab export lists clusters | cut -d, -f1 | uniq"),
                        "point\n1\n");
}

static void names_that_read_as_one_number_stay_apart(void **state) {
    (void)state;
    harness_write("t.yaml", TILES);
    harness_write("e.yaml", "kind: wfc\ntrials: 3\ntileset: t.yaml\nsize: 2\n"
                            "sweep: {border.tile: ['1.1', '1.10']}\n");
    assert_string_equal(computed("e.yaml -o names"), "6 maps");
    assert_string_equal(
        harness_ok("boardlab export names clusters --trial 2 | grep ',4$' | cut -d, -f1,3"),
        "0,1.1\n1,1.10\n");
    assert_string_equal(harness_ok("boardlab export names points"),
                        "point,border.tile\n0,1.1\n1,1.10\n");
}

static void one_value_in_two_spellings_is_refused(void **state) {
    (void)state;
    harness_write("t.yaml", TILES);
    harness_write("maps.yaml", "kind: wfc\ntileset: t.yaml\n");
    harness_write("ladder.yaml", LADDER);
    static const char *const twice[] = {
        "maps.yaml --set 'sweep.heuristic=[entropy, ENTROPY]'",
        "maps.yaml --set 'sweep.periodic=[true, yes]'",
        "maps.yaml --set 'sweep.tileset=[t.yaml, ./t.yaml]'",
        "ladder.yaml --set 'sweep.game=[english, English]'",
        "ladder.yaml --set 'sweep.engines.alphabeta-1.eval=[material, Material]'",
        "ladder.yaml --set 'sweep.adjudicate=[{max_plies: 50, win_score: 2}, {win-score: 2.0, "
        "max_plies: 50}]'",
    };
    for (size_t i = 0; i < COUNT_OF(twice); i++)
        assert_contains(refusal(twice[i]), " twice");
    assert_string_equal(
        computed("ladder.yaml -o anchors --set 'sweep.anchor=[random, alphabeta-1]'"), "24 games");
}

static void a_tileset_is_known_by_what_it_resolves_to(void **state) {
    (void)state;
    harness_write("t.yaml", TILES);
    harness_write("e.yaml", "kind: wfc\ntrials: 5\ntileset: t.yaml\nsize: 4\n");
    assert_string_equal(computed("e.yaml -o tiles"), "5 maps");
    harness_ok("echo '# a comment' >>t.yaml && sed -i s/cc3333/ff0000/ t.yaml && mkdir -p sub && "
               "cp t.yaml sub/u.yaml");
    assert_string_equal(computed("e.yaml -o tiles"), "");
    assert_string_equal(computed("sub/../e.yaml -o tiles --set tileset=sub/u.yaml"), "");
    assert_string_equal(computed("e.yaml -o tiles --set 'weights={\"1.1\": 1}' --set width=4"), "");
    harness_ok("sed -i 's/{color/{weight: 2, color/' t.yaml");
    assert_contains(refusal("e.yaml -o tiles"), "the contents of t.yaml have changed");
}

/* A setting that the key left out would make two points one. */
static void every_setting_that_changes_a_trial_changes_the_work(void **state) {
    (void)state;
    harness_write(
        "maps.yaml",
        "kind: wfc\ntrials: 1\ntileset: carcassonne-roads\nsize: 4\ncases:\n  a: {}\n"
        "  b: {width: 5}\n  c: {height: 5}\n  d: {periodic: true}\n  e: {heuristic: mrv}\n"
        "  f: {on_contradiction: restart}\n  g: {budget: 3}\n  h: {border: {tile: grass}}\n"
        "  i: {pins: [{x: 1, y: 1, tile: grass}]}\n  j: {pins: [{x: 1, y: 2, tile: grass}]}\n"
        "  k: {weights.grass: 3}\n  l: {weight_per: tile}\n  m: {affinity.grass.grass: 2}\n"
        "  n: {affinity.grass.grass: 2, neighbourhood: 8}\n  o: {affinity.grass.curve: 2}\n"
        "  p: {profile.grass.x: [[0, 1], [1, 2]]}\n  q: {profile.grass.x: [[0, 1], [1, 3]]}\n"
        "  r: {clusters: [grass]}\n  s: {networks: []}\n  t: {shares_by: row}\n"
        "  u: {keep_maps: 0}\n  v: {tileset: carcassonne}\n");
    assert_contains(harness_ok(RUN "maps.yaml --dry-run"), "22 points x 1 trials: 22 maps");
    harness_write(
        "games.yaml",
        "kind: tournament\ntrials: 1\ngame: english\n"
        "engines: {x: {type: pvs, depth: 1}, y: {type: random}}\ncases:\n  a: {}\n"
        "  b: {game: russian}\n  c: {rules.king: flying}\n  d: {rules.priority: [kings]}\n"
        "  e: {rules.endings: [{strong: 3, weak: 1, plies: 9}]}\n"
        "  f: {rules.endings: [{strong: 2, weak: 1, plies: 9}]}\n  g: {game: othello}\n"
        "  h: {game: othello, rules.size: 6}\n  i: {openings.random_plies: 4}\n"
        "  j: {openings: {all_plies: 4}}\n  k: {openings: {file: english-middlegames}}\n"
        "  l: {openings: {file: english-middlegames, shuffle: true}}\n"
        "  m: {adjudicate.max_plies: 50}\n  n: {adjudicate.win_score: 3}\n"
        "  o: {engines.x.depth: 2}\n  p: {engines.x.king_value: 3}\n");
    assert_contains(harness_ok(RUN "games.yaml --dry-run"), "16 points x 1 trials: 32 games");
}

static void one_more_engine_plays_only_its_own_pairings(void **state) {
    (void)state;
    harness_write("ladder.yaml", LADDER);
    assert_string_equal(computed("ladder.yaml -o ladder"), "24 games");
    assert_string_equal(computed("ladder.yaml -o ladder --set anchor=alphabeta-2"), "");
    harness_ok("sed -i 's/depth: .1, 2./depth: [1, 3, 2]/' ladder.yaml");
    assert_string_equal(computed("ladder.yaml -o ladder"), "24 games");
    assert_string_equal(computed("ladder.yaml -o afresh"), "48 games");
    assert_string_equal(digest_of("ladder"), digest_of("afresh"));
    assert_contains(refusal("ladder.yaml -o ladder --set engines.alphabeta-3.king_value=5"),
                    "engines.alphabeta-3.king_value was not set and is now 5");
}

static void tests_that_share_their_games_each_stop_and_verify_by_themselves(void **state) {
    (void)state;
    harness_write("sprt.yaml", "kind: tournament\ntrials: 500\ngame: english\nschedule: sprt\n"
                               "engines: [{type: alphabeta, depth: [2, 1]}]\n");
    harness_ok(RUN
               "-q sprt.yaml -o both --set 'sweep.sprt.elo1=[150, 50]' && boardlab verify -q both");
    for (int point = 0; point < 2; point++)
        assert_string_equal(harness_ok("boardlab export both games --point %d | wc -l", point),
                            harness_ok(RUN "-q sprt.yaml -o one --force --set sprt.elo1=%d "
                                           ">/dev/null && boardlab export one games | wc -l",
                                       point ? 50 : 150));
}

static void no_output_replaces_a_result_or_a_journal(void **state) {
    (void)state;
    harness_write("ladder.yaml", LADDER);
    const char *before =
        harness_ok(RUN "-q ladder.yaml -o A >/dev/null && ln -s A/results.h5 link.csv && "
                       "cp A/results.journal copy.csv && cksum A/* copy.csv");
    static const char *const commands[] = {"compare A A", "export A games --format csv",
                                           "export A games --format pdn", "new wfc"};
    static const char *const paths[] = {"A/results.h5", "A/results.journal", "A/forced.journal",
                                        "link.csv", "copy.csv"};
    for (size_t c = 0; c < COUNT_OF(commands); c++)
        for (size_t p = 0; p < COUNT_OF(paths); p++)
            assert_int_equal(harness_shell("boardlab %s -o %s", commands[c], paths[p]).status, 2);
    assert_string_equal(harness_ok("cksum A/* copy.csv"), before);
}

/* Its games, their times and its summary come back from the file. */
static void a_result_without_its_journal_is_extended_unless_it_was_altered(void **state) {
    (void)state;
    harness_write("ladder.yaml", LADDER);
    const char *times =
        harness_ok(RUN "-q ladder.yaml -o bare >/dev/null && rm bare/results.journal && "
                       "cp -r bare altered && boardlab export bare timing/games");
    assert_string_equal(computed("ladder.yaml -o bare --set trials=6"), "12 games");
    assert_contains(harness_ok("boardlab export bare timing/games"), times);
    computed("ladder.yaml -o whole --set trials=6");
    assert_string_equal(harness_ok("boardlab export bare games"),
                        harness_ok("boardlab export whole games"));
    harness_ok(
        "%s -c \"import h5py; h5py.File('altered/results.h5', 'r+')['games/result'][3] ^= 1\"",
        harness_python());
    assert_contains(refusal("ladder.yaml -o altered"), "its trials do not give its digest");
}

static void a_folder_of_the_first_release_is_extended_and_its_journal_left_alone(void **state) {
    (void)state;
    harness_write("ladder.yaml", LADDER);
    harness_ok("cp -r " FORMATS "1/ladder first && cp -r first begun && rm begun/results.h5");
    struct outcome outcome = harness_shell(RUN "ladder.yaml -o first --set trials=5");
    assert_contains(outcome.err, "first/results.journal is the journal of an earlier boardlab");
    assert_contains(outcome.err, "ran 6 games");
    assert_contains(refusal("ladder.yaml -o begun"),
                    "begun/results.journal is the journal of an earlier");
    assert_contains(harness_shell("boardlab show begun").err,
                    "begun/results.journal is the journal of an earlier");
    assert_string_equal(computed("ladder.yaml -o begun --force"), "24 games");
    assert_string_equal(computed("ladder.yaml -o begun"), "");
    harness_ok("for f in first begun; do cmp $f/results.journal " FORMATS
               "1/ladder/results.journal || exit 1; done");
}

static void a_design_that_an_earlier_release_drew_otherwise_is_not_replaced(void **state) {
    (void)state;
    harness_write("design.yaml", "kind: wfc\ntrials: 1\ntileset: carcassonne-roads\nsize: 4\n"
                                 "design: {type: latin, samples: 4}\n"
                                 "sweep: {weights.grass: {from: 1, to: 9, step: 2}}\n");
    harness_ok("mkdir drawn && cp " FORMATS "1/design.h5 drawn/results.h5");
    assert_contains(refusal("design.yaml -o drawn"), "drew other samples");
}

static void stored_journals_open_and_carry_on(void **state) {
    (void)state;
    static const char *const kinds[] = {"wfc", "tournament", "search"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        harness_ok("rm -rf kept && mkdir kept && cp " FORMATS
                   "journals/%s.journal kept/results.journal && "
                   "boardlab show kept --experiment >kept.yaml",
                   kinds[i]);
        assert_string_equal(computed("kept.yaml -o kept"), "");
        assert_contains(harness_read(FORMATS "journals/digests.txt"), digest_of("kept"));
    }
}

/* The command must take all its batches from the stored journal, and add none. */
static const char *resume_batches(const char *kind, const char *command) {
    harness_ok("mkdir -p %1$s/batches && cp " FORMATS
               "batches/%1$s.journal %1$s/batches/batches.journal",
               kind);
    const char *out =
        harness_ok("boardlab %s " FORMATS "batches/%s.yaml --no-report", command, kind);
    harness_ok("cmp " FORMATS "batches/%1$s.journal %1$s/batches/batches.journal", kind);
    return out;
}

static void stored_tunings_and_trainings_resume_to_their_answers(void **state) {
    (void)state;
    assert_contains(resume_batches("tuning", "tune -o tuning"), "king_value=0.7219\n");
    assert_contains(harness_ok("boardlab show tuning"), "14d9a2b347331833a2dbf95ef32b2d16");
    resume_batches("training", "train -o again.weights --folder training");
    harness_ok("cmp again.weights " FORMATS "weights/1.weights");
}

static void stored_weights_give_the_scores_that_they_gave(void **state) {
    (void)state;
    harness_ok(RUN FORMATS "weights/match.yaml -o weighed");
    /* Without the last column, which is the time. */
    assert_contains(harness_ok("boardlab export weighed positions | sed 's/,[^,]*$//' | cksum"),
                    "3962358990 12191");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_that_differ_only_in_an_empty_list_are_two_points),
        cmocka_unit_test(names_that_read_as_one_number_stay_apart),
        cmocka_unit_test(one_value_in_two_spellings_is_refused),
        cmocka_unit_test(a_tileset_is_known_by_what_it_resolves_to),
        cmocka_unit_test(every_setting_that_changes_a_trial_changes_the_work),
        cmocka_unit_test(one_more_engine_plays_only_its_own_pairings),
        cmocka_unit_test(tests_that_share_their_games_each_stop_and_verify_by_themselves),
        cmocka_unit_test(no_output_replaces_a_result_or_a_journal),
        cmocka_unit_test(a_result_without_its_journal_is_extended_unless_it_was_altered),
        cmocka_unit_test(a_folder_of_the_first_release_is_extended_and_its_journal_left_alone),
        cmocka_unit_test(a_design_that_an_earlier_release_drew_otherwise_is_not_replaced),
        cmocka_unit_test(stored_journals_open_and_carry_on),
        cmocka_unit_test(stored_tunings_and_trainings_resume_to_their_answers),
        cmocka_unit_test(stored_weights_give_the_scores_that_they_gave),
    };
    return harness_run(tests);
}
