/* The play page and the report's viewer, used in a browser as a person would. */
#include "base/file.h"
#include "web/browser.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Started by the first test that needs them, since Chromium takes a while. */
static struct browser browser;
static struct site site;

static void start_browser(void) {
    if (!browser.pid)
        browser_start(&browser);
}

static const char *text_of(const char *selector) {
    return browser_value(&browser,
                         harness_printf("document.querySelector('%s').textContent", selector));
}

static void await_text(const char *selector, const char *part) {
    browser_await(
        &browser,
        harness_printf("document.querySelector('%s').textContent.includes('%s')", selector, part));
}

static const char *labels_of(const char *selector) {
    return browser_value(
        &browser,
        harness_printf("[...document.querySelectorAll('%s')].map(e => e.dataset.label)", selector));
}

static const char *square(const char *label) {
    return harness_printf("[data-label='%s']", label);
}

static void open_page(const char *address) {
    start_browser();
    if (!site.pid)
        site =
            site_start(harness_write("tiny.yaml", "extends: english\nsize: 6\nking_plies: 10\n"));
    browser_open(&browser, harness_printf("%s#%s", site.url, address));
    browser_await(&browser, "document.querySelector('.square') != null");
}

static void await_plies(int plies) {
    browser_await(&browser,
                  harness_printf("document.querySelectorAll('#moves span').length == %d", plies));
}

static void a_person_plays_a_whole_game_and_downloads_it(void **state) {
    (void)state;
    open_page("");
    browser_type(&browser, "#seconds", "0.005");
    assert_string_equal(labels_of(".movable"), "4,5,6");
    for (int plies = 0; strcmp(text_of("#status"), "Black to move") == 0; plies += 2) {
        browser_click(&browser, ".movable");
        while (*labels_of(".chosen") && strcmp(browser_value(&browser, "loading"), "false") == 0 &&
               strtol(browser_value(&browser, "state.moves.length"), NULL, 10) == plies)
            browser_click(&browser, ".target");
        browser_await(&browser,
                      harness_printf("/Black to move|wins|Drawn/.test(byId('status').textContent) "
                                     "&& state.moves.length > %d",
                                     plies));
    }
    assert_string_equal(text_of("#error"), "");
    assert_string_equal(text_of("#thinker"), "pvs as White");
    assert_true(strtol(text_of("#nodes"), NULL, 10) > 0 && strlen(text_of("#line")) >= 3);

    browser_send(&browser, "Page.setDownloadBehavior",
                 harness_printf("{\"behavior\":\"allow\",\"downloadPath\":\"%s\"}",
                                harness_ok("printf %%s \"$PWD\"")));
    browser_click(&browser, "#pdn");
    for (int waited = 0; waited < 3000 && !file_exists("tiny.pdn"); waited++)
        usleep(10000);
    assert_contains(harness_ok("boardlab pdn tiny.pdn"),
                    harness_printf("1 game, 0 refused, %s plies",
                                   browser_value(&browser, "state.moves.length")));
    assert_contains(harness_read("tiny.pdn"), "[Termination");
}

static void a_capture_is_entered_square_by_square_where_routes_differ(void **state) {
    (void)state;
    open_page("game=english&player1=");
    browser_type(&browser, "#fen", "B:W14,15,22,23,24,32:B10");
    browser_press(&browser, "Enter");
    browser_await(&browser, "document.querySelectorAll('.piece').length == 7");
    browser_tap(&browser, square("10"));
    browser_await(&browser, "document.querySelector('.chosen') != null");
    assert_string_equal(labels_of(".target"), "17,19");
    browser_tap(&browser, square("19"));
    browser_await(&browser, "document.querySelectorAll('.chosen').length == 2");
    assert_string_equal(labels_of(".target"), "26,28");
    assert_string_equal(labels_of(".taken"), "15");
    browser_tap(&browser, square("26"));
    await_text("#moves", "10x19x26");
    assert_string_equal(labels_of(".white"), "14,22,24,32");
}

static void the_keyboard_plays_and_an_illegal_move_leaves_the_game_as_it_was(void **state) {
    (void)state;
    open_page("game=turkish&player1=");
    browser_value(&browser, "document.querySelector('.movable').focus()");
    const char *keys[] = {"ArrowRight", "Enter", "ArrowUp", "Enter"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        browser_press(&browser, keys[i]);
    await_text("#moves", "b3-b4");
    browser_type(&browser, "#move", "a6-a4");
    browser_press(&browser, "Enter");
    await_text("#error", "illegal move a6-a4: Black can play");
    browser_type(&browser, "#move", "a6-a5");
    browser_press(&browser, "Enter");
    await_plies(2);
    assert_string_equal(text_of("#error"), "");
}

static void undo_and_flip_work_while_an_engine_thinks(void **state) {
    (void)state;
    open_page("game=international");
    browser_type(&browser, "#seconds", "60");
    browser_click(&browser, square("32"));
    browser_click(&browser, square("28"));
    await_text("#status", "pvs is thinking");
    browser_await(&browser, "byId('reached').textContent > 3 && state.moves.length == 1");
    const char *place = "document.querySelector('.square').style.gridArea";
    assert_contains(browser_value(&browser, place), "1 / 2");
    browser_click(&browser, "#flip");
    assert_contains(browser_value(&browser, place), "10 / 9");
    browser_click(&browser, "#undo");
    await_plies(0);
    browser_click(&browser, square("33"));
    browser_click(&browser, square("29"));
    await_text("#status", "pvs is thinking");
    browser_await(&browser, "(byId('hurry').click(), state.moves.length == 2)");
    browser_click(&browser, "#undo");
    await_plies(0);
}

static void discs_are_dropped_placed_and_passed(void **state) {
    (void)state;
    open_page("game=connect-four&player1=");
    browser_click(&browser, square("d5"));
    await_plies(1);
    assert_string_equal(labels_of(".red"), "d1");
    open_page("game=othello&player1=&fen=B:Bb1,d4,e4,d5,e5:Wa1");
    browser_click(&browser, "#pass");
    await_plies(1);
    assert_string_equal(labels_of(".target"), "c1");
}

static void two_engines_play_each_other_to_the_end(void **state) {
    (void)state;
    open_page("game=breakthrough&player0=random&player1=mcts&fen=B:W12:B20");
    await_text("#status", "White wins (first king)");
}

static void a_report_shows_the_maps_of_each_point(void **state) {
    (void)state;
    harness_write("set.yaml", "tiles: {red: {color: '#ff0000'}, blue: {color: '#0000ff'}}");
    harness_write("maps.yaml",
                  "kind: wfc\ntrials: 5\ntileset: set.yaml\nwidth: 3\nheight: 2\ncases:\n"
                  "  '</script>': {weights.blue: 0, pins: [{x: 0, y: 0, tile: red}]}\n"
                  "  sea: {weights.red: 0, keep_maps: 0}\n");
    harness_ok("boardlab run maps.yaml -o maps -q");
    start_browser();
    browser_open(&browser,
                 harness_printf("file://%s/maps/report.html", harness_ok("printf %%s \"$PWD\"")));
    const char *corners =
        "[...document.querySelectorAll('#gallery canvas')].map((c) => "
        "c.getContext('2d').getImageData(c.width - 1, c.height - 1, 1, 1).data[2]).join()";
    await_text("#gallery p", "maps of point 0");
    assert_contains(text_of("#gallery select"), "</script>");
    assert_string_equal(browser_value(&browser, corners), "0,0,0,0");
    browser_value(&browser, "(e => (e.value = 1, e.dispatchEvent(new Event('input'))))"
                            "(document.querySelector('#gallery input'))");
    await_text("#gallery p", "maps of point 1");
    assert_string_equal(browser_value(&browser, corners), "255,255,255,255");
}

static void a_report_steps_through_its_sample_games(void **state) {
    (void)state;
    harness_write(
        "duel.yaml",
        "kind: tournament\nseed: 1\ntrials: 2\ngame: english\n"
        "engines: [{type: random, name: '</script><b>&'}, {type: alphabeta, depth: 3}]\n");
    harness_ok("boardlab run duel.yaml -o duel -q");
    start_browser();
    browser_open(&browser,
                 harness_printf("file://%s/duel/report.html", harness_ok("printf %%s \"$PWD\"")));
    assert_string_equal(browser_value(&browser, "document.querySelector('#viewer select').length"),
                        "4");
    assert_contains(text_of("#viewer p"), "</script><b>&");
    assert_string_equal(labels_of(".black"), "1,2,3,4,5,6,7,8,9,10,11,12");
    browser_click(&browser, "[data-plies='Infinity']");
    const char *plies = harness_ok(
        "boardlab export duel games --format pdn | grep PlyCount | tail -n 1 | tr -dc 0-9");
    await_text("#viewer p", harness_printf("Ply %s of %s", plies, plies));
    assert_string_not_equal(labels_of(".black"), "1,2,3,4,5,6,7,8,9,10,11,12");
    browser_press(&browser, "ArrowLeft");
    await_text("#viewer p", harness_printf("Ply %ld of", strtol(plies, NULL, 10) - 1));
}

static void the_server_and_the_browser_end_cleanly(void **state) {
    (void)state;
    if (browser.pid)
        browser_stop(&browser);
    if (!site.pid)
        skip();
    assert_int_equal(site_stop(site), 128 + 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_person_plays_a_whole_game_and_downloads_it),
        cmocka_unit_test(a_capture_is_entered_square_by_square_where_routes_differ),
        cmocka_unit_test(the_keyboard_plays_and_an_illegal_move_leaves_the_game_as_it_was),
        cmocka_unit_test(undo_and_flip_work_while_an_engine_thinks),
        cmocka_unit_test(discs_are_dropped_placed_and_passed),
        cmocka_unit_test(two_engines_play_each_other_to_the_end),
        cmocka_unit_test(a_report_steps_through_its_sample_games),
        cmocka_unit_test(a_report_shows_the_maps_of_each_point),
        cmocka_unit_test(the_server_and_the_browser_end_cleanly),
    };
    return harness_run(tests);
}
