#include "games/play/site.h"

/* The body of the answer, a space and its status. */
static const char *fetch(struct site site, const char *path, const char *options) {
    return harness_ok("curl -sS --noproxy '*' --path-as-is -m 30 -w ' %%{http_code}' %s '%s%s'",
                      options, site.url, path);
}

static const char *call(struct site site, const char *name, const char *form) {
    return fetch(site, harness_printf("api/%s", name), harness_printf("--data-binary '%s'", form));
}

static void a_wrong_request_gets_its_cause_and_the_next_is_served(void **state) {
    (void)state;
    harness_write("mine.yaml", "extends: english\n");
    struct site site = site_start("--max-seconds 2");
    const char *cases[][3] = {
        {"state", "game=english&moves=9-13+9-14", "illegal move 9-14: White can play"},
        {"state", "game=english&fen=B:W14:B10&moves=10x17+1-5", "the game is over"},
        {"state", "game=english&fen=W:W99", "english has no square 99"},
        {"state", "game=mine.yaml", "unknown game"},
        {"state", "", "unknown game"},
        {"state", "{\"game\": \"english\"}", "malformed request"},
        {"state", "game=english&=x", "malformed request"},
        {"state", "game=caf%E9", "unknown game \\\"café"},
        {"state", "game=english%00x", "holds a NUL"},
        {"search", "game=english&engine=pvs&command=ls", "malformed request"},
        {"search", "game=english&engine=hub", "no engine"},
        {"search", "game=english&engine=pvs&seconds=3", "seconds must be from 0.001 to 2"},
        {"search", "game=english&engine=pvs&seconds=nan", "seconds must be"},
        {"search", "game=english&engine=pvs&depth=0", "depth must be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *answer = call(site, cases[i][0], cases[i][1]);
        assert_contains(answer, cases[i][2]);
        assert_contains(answer, "} 400");
    }
    harness_ok("head -c 300000 /dev/zero | tr '\\0' a > large");
    assert_contains(fetch(site, "api/state", "--data-binary @large"), "too large\"} 413");
    assert_contains(fetch(site, "api/state", ""), " 405");
    assert_contains(fetch(site, "../mine.yaml", ""), " 404");
    assert_contains(call(site, "state", "game=english&moves=c3d4"), "\"moves\":[\"11-15\"]");
    assert_int_equal(site_stop(site), 128 + 15);
}

static void a_form_is_read_whatever_its_type_and_however_it_is_cut_up(void **state) {
    (void)state;
    struct site site = site_start("");
    const char *types[] = {"", " text/plain", " application/x-www-form-urlencoded;charset=UTF-8"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        assert_contains(
            fetch(site, "api/state",
                  harness_printf("-H 'Content-Type:%s' -d 'game=dumm&game=english&moves=9-13&fen='",
                                 types[i])),
            "\"moves\":[\"9-13\"]");
    harness_ok("{ printf 'game=english&first=Zo%%%%C3%%%%AB&second=&moves=9-13'; "
               "printf '%%%%20+%%.0s' $(seq 50000); printf 22-18; } >long");
    assert_contains(fetch(site, "api/pdn", "--data-binary @long"), "1. 9-13 22-18 *");
    assert_contains(fetch(site, "api/pdn", "--data-binary @long"), "[Black \\\"Zoë");
    site_stop(site);
}

static void only_the_servers_own_page_is_answered(void **state) {
    (void)state;
    struct site site = site_start("");
    const char *cases[][2] = {
        {"", " 200"},
        {"-H 'Host: localhost:9' -H 'Origin: http://localhost:9'", " 200"},
        {"-H 'Host: example.test'", " 403"},
        {"-H 'Host: localhost.example.test'", " 403"},
        {"-H 'Origin: http://example.test'", " 403"},
        {"-H 'Origin: http://127.0.0.1:9'", " 403"},
        {"-H 'Origin: null'", " 403"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(fetch(site, "api/lobby", harness_printf("-d '' %s", cases[i][0])),
                        cases[i][1]);
    const char *port = harness_ok("echo %s | cut -d: -f3 | tr -dc 0-9", site.url);
    harness_ok("grep -q \"0100007F:$(printf %%04X %s) 00000000:0000 0A\" /proc/net/tcp", port);
    struct outcome second = harness_shell("boardlab play --port %s", port);
    assert_int_equal(second.status, 3);
    assert_contains(second.err, "cannot listen");
    site_stop(site);
}

static void every_engine_moves_and_an_outside_one_comes_from_the_command_line(void **state) {
    (void)state;
    struct site site = site_start("--engine '{name: other, type: hub, command: [\"" BUILD_DIR
                                  "/boardlab\", hub]}'");
    const char *engines[] = {"other",     "other", "random", "minimax",
                             "alphabeta", "pvs",   "strong", "mcts"};
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        assert_contains(
            call(site, "search",
                 harness_printf(
                     "game=international&moves=32-28+19-23&seconds=0.02&depth=2&engine=%s",
                     engines[i])),
            "\"line\":[\"28x19\"");
    assert_contains(call(site, "search", "game=international&engine=pvs&depth=3&seconds=20"),
                    "{\"depth\":3,");
    assert_contains(call(site, "search", "game=english&engine=other"), "no engine");
    site_stop(site);
    struct outcome outcome =
        harness_shell("boardlab play --port 0 --engine '{type: pvs, dept: 3}'");
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "did you mean \"depth\"");
}

static void a_long_search_holds_up_neither_other_requests_nor_a_signal(void **state) {
    (void)state;
    struct site site = site_start("--max-seconds 3600");
    harness_ok("curl -s --noproxy '*' -d 'game=dumm&engine=minimax&seconds=3600' %sapi/search "
               ">/dev/null 2>&1 & sleep 0.2",
               site.url);
    assert_contains(call(site, "state", "game=dumm"), " 200");
    assert_int_equal(site_stop(site), 128 + 15);
}

static void an_outside_engine_shows_its_line_and_can_be_hurried(void **state) {
    (void)state;
    struct site site =
        site_start("--max-seconds 3600 --engine '{name: other, type: hub, command: [\"" BUILD_DIR
                   "/boardlab\", hub]}'");
    const char *three_moves = "grep -E '\"line\":.(\"[0-9x-]+\",){2}'";
    harness_ok(
        "post() { curl -s --noproxy '*' -m 100 -d \"$2\" %1$sapi/$1; }; "
        "post search 'game=international&engine=other&seconds=3600' >answer & "
        "timeout=$((SECONDS + 100)); until post progress | %2$s || ((SECONDS > timeout)); do sleep "
        "0.02; done; "
        "post hurry && wait $! && grep '\"line\":.\"3[1-5]-' answer && ((SECONDS <= timeout))",
        site.url, three_moves);
    site_stop(site);
}

static void a_search_with_an_id_is_its_callers_alone_and_ends_if_that_hangs_up(void **state) {
    (void)state;
    struct site site = site_start("--max-seconds 3600");
    harness_ok("set -e; post() { curl -s --noproxy '*' -m 100 -d \"$2\" %1$sapi/$1; }; "
               "await() { until post progress id=a | grep -q $1; do ((SECONDS < 100)); done; }; "
               "curl -s --noproxy '*' -m 100 -d 'game=international&engine=pvs&seconds=3600&id=a' "
               "%1$sapi/search >/dev/null & await line; "
               "[[ $(post progress id=b) == {} && $(post progress) == {} ]]; "
               "post hurry id=b; post hurry; "
               "post search 'game=english&engine=pvs&depth=2&id=b' | grep line; "
               "post progress id=a | grep line; kill $!; await '^{}$'",
               site.url);
    assert_int_equal(site_stop(site), 128 + 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_request_gets_its_cause_and_the_next_is_served),
        cmocka_unit_test(a_form_is_read_whatever_its_type_and_however_it_is_cut_up),
        cmocka_unit_test(only_the_servers_own_page_is_answered),
        cmocka_unit_test(every_engine_moves_and_an_outside_one_comes_from_the_command_line),
        cmocka_unit_test(a_long_search_holds_up_neither_other_requests_nor_a_signal),
        cmocka_unit_test(an_outside_engine_shows_its_line_and_can_be_hurried),
        cmocka_unit_test(a_search_with_an_id_is_its_callers_alone_and_ends_if_that_hangs_up),
    };
    return harness_run(tests);
}
