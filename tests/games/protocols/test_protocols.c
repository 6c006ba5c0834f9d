/* UGI, GTP and DXP, the log, check-engine and the starter engines, through the program. */
#include "support/harness.h"

#include "base/file.h"
#include "games/engines/rig.h"
#include "games/protocols/dxp/message.h"
#include "games/protocols/ugi/line.h"
#include "games/rules/catalog.h"
#include "games/study/contest.h"
#include "process/socket.h"

#include <string.h>
#include <unistd.h>

#define FOLLOWER BUILD_DIR "/tests/games_protocols_follower"
#define RHINO "/usr/games/gtp-rhino"

/* Writes a UGI engine that runs `on_go` with the first move that it is sent in $move. */
static void write_engine(const char *on_go) {
    harness_write("e.sh",
                  harness_printf("while read -r line; do case $line in\n"
                                 "ugi) echo 'option name Big Hash type spin'; echo ugiok;;\n"
                                 "isready) echo readyok;;\nquit) exit;;\n"
                                 "go*) move=${line#*searchmoves }; move=${move%%%% *}; %s;;\n"
                                 "esac; done\n",
                                 on_go));
}

static const char *duel(const char *game, const char *guest, const char *more) {
    harness_ok("rm -rf run run.log");
    return harness_printf("kind: tournament\ntrials: 1\ngame: %s\n%s\n"
                          "engines: {guest: {%s}, host: random}\n",
                          game, more, guest);
}

static const char *endings(void) {
    return harness_ok("boardlab export run endings");
}

static void ugi_serves_the_games_of_the_engine_inside_in_every_game(void **state) {
    (void)state;
    struct arena arena = {0};
    struct text games = {0};
    const char *name;
    for (size_t i = 0; harness_long() && (name = catalog_shipped(&arena, i)); i++)
        text_printf(&games, "%s%s", i ? ", " : "", name);
    text_add(&games, harness_long() ? "" : "russian, othello, connect-four");
    const char *sweep = harness_printf("sweep: {game: [%s]}", games.bytes);
    const char *const guests[] = {"type: alphabeta, depth: 2",
                                  "type: ugi, command: [boardlab, ugi], options: {engine: "
                                  "alphabeta, eval: material}, depth: 2"};
    const char *played[2];
    for (size_t i = 0; i < 2; i++) {
        contest_run("run", duel("english", guests[i], sweep), "-j 1");
        played[i] = harness_ok("boardlab export run games --format pdn | grep -v '^\\['");
    }
    assert_string_equal(played[0], played[1]);
    assert_contains(played[1], " 20. ");
    text_free(&games);
    arena_free(&arena);
}

static void the_ugi_server_answers_queries_and_survives_bad_lines(void **state) {
    (void)state;
    harness_write("in",
                  "\xEF\xBB\xBFisready\r\nposition startpos moves a b a b a b\r\nquery p1turn\n"
                  "query gameover\nquery result\ngo depth 2\nquery result\n"
                  "position startpos moves a b a b a b a\nquery gameover\nquery result\n"
                  "query moves\ngo depth 1\nposition startpos moves z\nquery fen\n"
                  "position fen Y:Rd1:Y\nquery  fen\ngo depth x\nnonsense\nquery colour\n"
                  "setoption name seed value many\n");
    assert_string_equal(
        harness_ok("boardlab ugi --game connect-four < in | grep -v '^info depth' | cut -c 1-33"),
        "readyok\nresponse true\nresponse false\nresponse none\nbestmove a\nresponse none\n"
        "response true\nresponse p1win\nresponse\nbestmove 0000\n"
        "info string error: illegal move z\nresponse error the last position \n"
        "response Y:Rd1:Y\nbestmove 0000\ninfo string error: depth must be \n"
        "response error the questions are \ninfo string error: seed must be a\n");
    assert_string_equal(harness_ok("echo query next W:Wc3:Bd4 | boardlab ugi --game russian"),
                        "response open c3:e5 B:We5:B\n");
}

static void the_ugi_server_keeps_to_searchmoves_under_any_line_ends(void **state) {
    (void)state;
    /* The first column wins at once. */
    harness_write("in", "position startpos moves a b a b a b\rgo searchmoves g nodes 50\r\n"
                        "go nodes 500 searchmoves f a\rquery moves\rgo searchmoves z depth 1\r");
    static const char *const engines[] = {"pvs", "alphabeta", "mcts"};
    for (size_t i = 0; i < (harness_long() ? COUNT_OF(engines) : 1); i++)
        assert_string_equal(
            harness_ok("boardlab ugi --game connect-four --engine %s <in | "
                       "sed -n 's/^info depth.* pv \\(.\\).*/\\1/; p' | uniq | cut -c 1-33",
                       engines[i]),
            "g\nbestmove g\na\nbestmove a\nresponse a b c d e f g\nbestmove 0000\n"
            "info string error: illegal move z\n");
}

static void scores_and_limits_come_back_from_ugi_lines(void **state) {
    (void)state;
    static const struct {
        const char *line;
        int score;
    } scores[] = {{" score cp -107", -107},
                  {" score mate 1", GAME_WIN - 1},
                  {" score mate 3", GAME_WIN - 5},
                  {" score mate -2", 4 - GAME_WIN}};
    struct text text = {0};
    struct ugi_info info;
    for (size_t i = 0; i < COUNT_OF(scores); i++, text_truncate(&text, 0)) {
        ugi_write_score(scores[i].score, &text);
        assert_string_equal(text.bytes, scores[i].line);
        assert_true(ugi_read_info(text.bytes, &info) && info.scored);
        assert_int_equal(info.score, scores[i].score);
    }
    assert_true(
        ugi_read_info((char[]){"seldepth 9 pv a b score cp 1e9 nodes 5 string depth 7"}, &info));
    assert_string_equal(info.line, "a b");
    assert_string_equal(info.nodes, "5");
    assert_int_equal(info.score, GAME_MAX_EVAL);
    assert_null(info.depth);
    assert_false(ugi_read_info((char[]){"depth 3 multipv 2 score cp 5"}, &info));

    struct limits sent = {.depth = 3, .clock = {.time = 10, .increment = 0.5, .moves = 7}}, read;
    ugi_write_limits(&sent, &(struct time_control){.time = 2}, 1, &text);
    assert_string_equal(text.bytes,
                        " p1time 2000 p2time 10500 p1inc 0 p2inc 500 movestogo 7 depth 3");
    bool infinite;
    struct error err;
    require_ok(ugi_read_limits(text.bytes, 1, &read, &infinite, &err), &err);
    assert_memory_equal(&read, &sent, sizeof read);
    text_free(&text);
}

static void an_engine_without_rules_plays_and_every_line_is_logged(void **state) {
    (void)state;
    write_engine("echo hmm >&2; echo info nodes 9; echo bestmove $move");
    const char *guest = "type: ugi, command: [sh, e.sh], send_moves: true, options: {big_hash: 5}, "
                        "clock: {moves: 40, time: 600}";
    harness_write("book", "W:Wc3,a1:Bd4,b4,h8\n");
    assert_null(strstr(contest_run("run", duel("russian", guest, "openings: {file: ./book}"),
                                   "-j 1 --log run.log"),
                       "forfeit"));
    assert_string_equal(
        harness_ok(
            "grep -cvE '^20[-0-9]{8}T[0-9:.]{15}Z guest\\[[0-9]+\\] [<>!] ' run.log || true"),
        "0\n");
    const char *log = harness_ok("cut -d ' ' -f 3- run.log | grep -v '^!'");
    assert_contains(log, "< ugiok\n> setoption name Big Hash value 5\n> isready\n< readyok\n"
                         "> uginewgame\n");
    assert_contains(log,
                    "> position fen W:Wc3,a1:Bh8,b4,d4\n> go p1time 600000 p2time 600000 p1inc 0 "
                    "p2inc 0 movestogo 40 searchmoves c3:a5 c3:e5\n< info nodes 9\n"
                    "< bestmove c3:a5\n> position fen W:Wc3,a1:Bh8,b4,d4 moves c3:a5 ");
    assert_contains(harness_read("run.log"), "] ! hmm\n");

    struct outcome outcome =
        harness_shell("boardlab run run.yaml -o run --log run/results.journal");
    assert_contains(outcome.err, "is no log of boardlab's");
    assert_int_equal(outcome.status, 2);
    contest_refused(
        duel("russian", "type: ugi, command: [sh, e.sh], options: {hush: 1}, depth: 1", ""), "", 2,
        "has no option \"hush\"");
    contest_refused(
        duel("russian", "type: ugi, command: [boardlab, ugi], options: {eval: fine}, depth: 1", ""),
        "", 3, "it said info string error");
}

static void check_engine_says_what_is_wrong(void **state) {
    (void)state;
    write_engine("case $move in *:*) echo no captures yet >&2; move=a1-h8;; esac; "
                 "echo info depth 5; echo bestmove $move");
    struct outcome outcome =
        harness_shell("boardlab check-engine --game russian --set send_moves=true -- sh e.sh");
    assert_int_equal(outcome.status, 1);
    static const char *const parts[] = {
        "ok       handshake\nFAILED   depth: 2\n",
        "it searched to depth 5\nok       nodes",
        "FAILED   captures\n           it played the illegal move a1-h8",
        "position: ",
        "legal moves: ",
        "its last line: bestmove a1-h8\n",
        "standard error: no captures yet\n",
        "skipped  passes"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(outcome.out, parts[i]);
    outcome = harness_shell("boardlab check-engine -- sh -c 'echo usage: x; exit 4'");
    assert_contains(outcome.out,
                    "exited with status 4 before saying \"ugiok\"; its last line was: usage");
    assert_int_equal(outcome.status, 1);
    assert_int_equal(harness_shell("boardlab check-engine --protocol gtp --game thai -- sh").status,
                     2);
}

/* The checks of time are left out, since a busy machine can fail them. */
static void assert_checks_pass(const char *arguments) {
    assert_string_equal(harness_ok("boardlab check-engine %s | grep -E '^FAILED|whole game' | "
                                   "grep -vE 'clock|move_time|stop'",
                                   arguments),
                        "ok       a whole game\n");
}

static void check_engine_tries_stop_and_passes_our_own_engines(void **state) {
    (void)state;
    skip_unless_long();
    write_engine("case $line in *infinite*) ;; *) echo bestmove $move;; esac");
    assert_contains(
        harness_shell("boardlab check-engine --set send_moves=true --set timeout=2 -- sh e.sh").out,
        "FAILED   stop\n");
    assert_checks_pass("--protocol hub -- boardlab hub");
    assert_checks_pass("--game othello -- boardlab ugi");
}

static void the_starters_play_the_same_games_and_beat_chance(void **state) {
    (void)state;
    harness_ok("boardlab new engine -o py");
    assert_int_equal(harness_shell("boardlab new engine --language c -o py").status, 2);
    assert_false(file_exists("py/engine.c"));
    const char *play = "-o same --force -j 1 --no-report --set trials=1 >/dev/null && "
                       "boardlab export same games --format csv";
    const char *games = harness_ok("boardlab run py/engine.yaml %s", play);
    assert_contains(games, "mine,rival,2,no-");
    assert_contains(games, "rival,mine,0,no-");
    if (!harness_long())
        return;
    harness_ok(
        "boardlab new engine --language c -o c && cc -Wall -Wextra -Werror -o c/engine c/engine.c");
    assert_string_equal(harness_ok("boardlab run c/engine.yaml %s", play), games);
    harness_ok("boardlab run c/engine.yaml -o c/run --no-report --require-pass");
    assert_checks_pass("--game frisian -- c/engine");
    assert_checks_pass("--game connect-four -- c/engine");
    assert_checks_pass("--game othello -- python3 py/engine.py");
}

/* Its board is its own, so one move that it had not been told of would end in an illegal one. */
static void gtp_rhino_plays_whole_games(void **state) {
    (void)state;
    if (!file_exists(RHINO))
        skip();
    const char *guest =
        "type: gtp, command: [" RHINO ", -m, 1, -e, 1, -w, 1, -b, 0], clock: {time: 900}";
    contest_run("run", duel("othello", guest, ""),
                harness_printf("-j 1 --log run.log --set trials=%d --max-forfeits 0",
                               harness_long() ? 20 : 1));
    const char *log = harness_ok("cut -d ' ' -f 3- run.log");
    assert_contains(log, "> time_settings 900 0 0\n");
    assert_contains(log, "> time_left black 900 0\n");
    if (!harness_long())
        return;
    assert_contains(log, "> play white pass\n");
    assert_contains(harness_shell("boardlab check-engine --protocol gtp -- " RHINO " -l 1").out,
                    "ok       passes\n");
    harness_write("book", "W:Bd5,e4,e5,f5:Wd4\n");
    contest_run("run", duel("othello", guest, "openings: {file: ./book}"), "-j 1 --max-forfeits 0");
}

static void a_gtp_engine_may_resign_or_refuse(void **state) {
    (void)state;
    harness_write("g.sh", "while read -r word rest; do case $word in\n"
                          "$1) printf '%s\\r\\n\\r\\n' \"$2\";;\nquit) exit;;\n"
                          "*) printf 'chatter\\n=\\n\\n';; esac; done\n");
    static const char *const cases[][3] = {
        {"genmove, '=7 resign'", "resignation,2", ""},
        {"genmove, = A1", "illegal-move,2", "played the illegal move A1"},
        {"play, '? no'", "illegal-move,2", "refused \"\"play black"}};
    for (size_t i = 0; i < (harness_long() ? COUNT_OF(cases) : 2); i++) {
        const char *guest = harness_printf("type: gtp, command: [sh, g.sh, %s]", cases[i][0]);
        contest_run("run", duel("othello", guest, ""), "-j 1");
        assert_contains(endings(), cases[i][1]);
        assert_contains(harness_ok("boardlab export run timing/games"), cases[i][2]);
    }
    const char *guest = "type: gtp, command: [sh, g.sh, level, '? unknown command']";
    contest_refused(duel("othello", guest, ""), "--set engines.guest.options.level=3", 3,
                    "it said ? unknown command in answering \"level 3\"");
    contest_refused(duel("othello", guest, ""), "--set engines.guest.nodes=3", 2, "only of time");
    harness_write("book", "W:Bd5,e4,e5,f5:Wd4\n");
    contest_refused(duel("othello", guest, "openings: {file: ./book}"), "", 2,
                    "cannot be given a position");
}

/* The first message is one that MobyDam accepted. */
static void dxp_messages_have_their_fixed_layout(void **state) {
    (void)state;
    struct rig rig = {0};
    const struct game *game = rig_game(&rig, "international");
    struct text text = {0};
    dxp_write_request(game, &game->start, &(struct time_control){.time = 3}, &text);
    assert_string_equal(text.bytes, "R01boardlab                        W.05000BW"
                                    "zzzzzzzzzzzzzzzzzzzzeeeeeeeeeewwwwwwwwwwwwwwwwwwww\n");
    static const struct {
        double seconds;
        const char *fields;
    } times[] = {{0.1, ".01075"}, {59.9, ".99075"}, {60, "001075"},
                 {90, "1.5075"},  {630, "010075"},  {1e6, "999075"}};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        text_truncate(&text, 0);
        dxp_write_request(game, &game->start,
                          &(struct time_control){.time = times[i].seconds, .moves = 75}, &text);
        assert_memory_equal(text.bytes + 36, times[i].fields, 6);
    }
    rig_fen(&rig, "W:W28:B23,13");
    static const char *const moves[] = {"M00122808022313",
                                        "M00002808021323",
                                        "M000028080123",
                                        "M00002808022399",
                                        "M0000280802",
                                        "M",
                                        ""};
    for (size_t i = 0, index; i < COUNT_OF(moves); i++) {
        struct error err;
        assert_int_equal(dxp_notation.read_move(game, &rig.history.position, &rig.history.legal,
                                                moves[i], (struct place){0}, &index, &err),
                         i < 2);
    }
    text_free(&text);
    rig_free(&rig);
}

static const char *follower(const char *end, const char *vice, const char *more) {
    return duel("international",
                harness_printf("type: dxp, command: ['" FOLLOWER "', %s, '{port}', %s], "
                               "clock: {time: 600, moves: 7}, %s",
                               end, vice, more),
                "");
}

static void dxp_gives_the_same_games_from_either_end(void **state) {
    (void)state;
    contest_run("run", follower("connect", "none", ""), "-j 2 --max-forfeits 0 --log run.log");
    const char *games = harness_ok("boardlab export run games --format csv");
    assert_contains(harness_read("run.log"), "] < Cthinking, slowly\n");
    contest_run("run", follower("listen", "none", "role: connect"), "-j 2");
    assert_string_equal(harness_ok("boardlab export run games --format csv"), games);
    contest_run("run", follower("connect", "claim", ""), "-j 1");
    assert_string_equal(harness_ok("boardlab export run games --format csv"), games);

    struct endpoint free_port;
    struct error err;
    require_ok(endpoint_open(&free_port, "127.0.0.1", 0, false, &err), &err);
    const char *guest =
        harness_printf("type: dxp, role: connect, port: %d, clock: {time: 600}", free_port.port);
    int claim = endpoint_claim("127.0.0.1", free_port.port);
    contest_refused(duel("international", guest, ""), "", 2, "run with -j 1");
    close(claim);
    harness_write("run.yaml", duel("international", guest, ""));
    harness_ok("'" FOLLOWER
               "' listen %d none & boardlab run run.yaml -o run -j 1 --no-report && wait $!",
               free_port.port);
    assert_string_equal(harness_ok("boardlab export run games --format csv"), games);
}

static void a_dxp_engine_may_resign_or_forfeit(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"resign", "resignation,2", ""},
        {"illegal", "illegal-move,2", "played the illegal move M0000015000"},
        {"stubborn", "illegal-move,2", "ended the game and made no move"},
        {"refuse", "illegal-move,2", "refused the game"},
        {"drop", "crash,2", "exited with status 5"}};
    for (size_t i = 0; i < (harness_long() ? COUNT_OF(cases) : 2); i++) {
        contest_run("run", follower("connect", cases[i][0], ""), "-j 1");
        assert_contains(endings(), cases[i][1]);
        assert_contains(harness_ok("boardlab export run timing/games"), cases[i][2]);
    }
    const char *guest =
        "type: dxp, command: [sh, -c, 'echo no book; exit 1', '{port}'], clock: {time: 9}";
    contest_refused(duel("international", guest, ""), "", 3, "of 127.0.0.1; it wrote: no book");
    contest_refused(duel("international", guest, ""), "--set engines.guest.move_time=1", 2,
                    "only of a clock");
    contest_refused(duel("english", guest, ""), "", 2, "10x10");
    contest_refused(duel("international", "type: dxp, command: [sh, {port}], clock: {time: 9}", ""),
                    "", 2, "in quotes");
}

/* Python closes every other descriptor in a process that it starts, and here in itself too. */
static void an_engine_behind_a_wrapper_dies_with_boardlab(void **state) {
    (void)state;
    write_engine("echo $$ > pid; exec sleep 100");
    harness_write("run.yaml",
                  duel("russian",
                       "type: ugi, depth: 1, command: [python3, -c, 'import os, subprocess; "
                       "os.closerange(3, 999); subprocess.run([\"sh\", \"e.sh\"])']",
                       ""));
    harness_ok("boardlab run run.yaml -o run -j 1 & n=0; until test -s pid; do sleep 0.02; "
               "n=$((n + 1)); test $n -lt 2000 || exit 1; done; kill -KILL $!; n=0; "
               "while grep -qs 'State:.[RSD]' /proc/$(cat pid)/status; do sleep 0.02; "
               "n=$((n + 1)); test $n -lt 1000 || exit 1; done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ugi_serves_the_games_of_the_engine_inside_in_every_game),
        cmocka_unit_test(the_ugi_server_answers_queries_and_survives_bad_lines),
        cmocka_unit_test(the_ugi_server_keeps_to_searchmoves_under_any_line_ends),
        cmocka_unit_test(scores_and_limits_come_back_from_ugi_lines),
        cmocka_unit_test(an_engine_without_rules_plays_and_every_line_is_logged),
        cmocka_unit_test(check_engine_says_what_is_wrong),
        cmocka_unit_test(check_engine_tries_stop_and_passes_our_own_engines),
        cmocka_unit_test(the_starters_play_the_same_games_and_beat_chance),
        cmocka_unit_test(gtp_rhino_plays_whole_games),
        cmocka_unit_test(a_gtp_engine_may_resign_or_refuse),
        cmocka_unit_test(dxp_messages_have_their_fixed_layout),
        cmocka_unit_test(dxp_gives_the_same_games_from_either_end),
        cmocka_unit_test(a_dxp_engine_may_resign_or_forfeit),
        cmocka_unit_test(an_engine_behind_a_wrapper_dies_with_boardlab),
    };
    return harness_run(tests);
}
