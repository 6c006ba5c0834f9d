#include "games/book.h"
#include "games/fixtures.h"
#include "games/pdn/read.h"
#include "games/pdn_write.h"

#include <string.h>

/* The words of each record's main line, with a bar after each record. */
static const char *words_of(const char *pdn) {
    struct pdn_file file;
    struct error err;
    require_ok(pdn_read("a.pdn", pdn, strlen(pdn), &file, &err), &err);
    const char *words = "";
    for (const struct pdn_record *record = file.records; record < file.records + file.count;
         record++) {
        for (size_t i = 0; i < record->step_count; i++)
            words = harness_printf("%s%s ", words, record->steps[i].text);
        words = harness_printf("%s%s|", words, record->fault ? record->fault : "");
    }
    pdn_file_free(&file);
    return words;
}

static void only_the_main_line_is_kept_however_it_is_written(void **state) {
    (void)state;
    const char *forms[] = {
        "1. 32-28 19-23 2. 28x19",
        "1.32-28 1...19-23 2.28x19*",
        "1. 32-28\r\n1. ... 19-23\r\n2. 28x19 1-0\r\n",
        "% a note\n[White \"a \\\" ] b\"]\n[Black \"caf\xe9\"] 32-28 ; more\n19-23 28x19",
        "[Event \"the \"open\" one\"][Site \"C:\\\"]\n32-28!? 19-23(?) 28x19 $7 +- *",
        "{first [see\n[Event \"x\"] )} 32-28 (31-27 {)} (1-0) 17-21 *) 19-23* 28x19+ 2-0 {last}",
        "1. 32- 28 19 - 23 2. 28 x\n19 1/2-1/2",
        "1. 32\u201328\u00a01\u2026 19\u221223 2. 28\u00d719 \u00bd-\u00bd",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(words_of(forms[i]), "32-28 19-23 28x19 |");
}

static void a_game_ends_at_any_result_or_at_the_next_tags(void **state) {
    (void)state;
    const char *ends[] = {"1-0",           "0-1",   "1/2-1/2",        "2-0",     "0-2",   "1-1",
                          "0-0",           "*",     "0.5-0.5",        "0,5-0,5", "1 - 0", "1:0",
                          "\u00bd-\u00bd", "1-0 *", "\n[Round \"2\"]"};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        assert_string_equal(words_of(harness_printf("1. 1-06 %s 1. 10-15", ends[i])),
                            "1-06 |10-15 |");
    assert_string_equal(words_of("[Event \"a\"] [FEN \"W:W9\"] [Event \"b\"] [FEN \"W:W8\"]"),
                        "||");
}

static void broken_syntax_costs_one_game_only(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"9-13 {oh\n[Event \"b\"] 9-14 {fine}", "9-13 this comment is never closed|9-14 |"},
        {"9-13 {oh\n[Event \"b\"] 9-14", "9-13 this comment is never closed|9-14 |"},
        {"9-13 (9-14\n[Event \"b\"] 9-14", "9-13 this variation is never closed|9-14 |"},
        {"9-13 ) * 9-14", "9-13 this bracket closes nothing|9-14 |"},
        {"[Event a]\n9-13 * 9-14", "9-13 a tag is written [Name \"value\"]|9-14 |"},
        {"[Event \"a\n9-13 *\n[Event \"b\"] 9-14", "9-13 a tag is written [Name \"value\"]|9-14 |"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(words_of(cases[i][0]), cases[i][1]);
}

static struct outcome check(const char *pdn, const char *options) {
    return harness_shell("boardlab pdn %s %s", harness_write("a.pdn", pdn), options);
}

static void the_game_is_found_from_tags_or_else_from_the_moves(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"1. 32-28 19-23", "2 plies (international)"},
        {"1. 11-15 23-19", "2 plies (english)"},
        {"1. 21-17 12-16", "2 plies (italian)"},
        {"1. c3-d4 f6-g5", "2 plies (russian)"},
        {"1. e3-e4 e6-e5", "2 plies (turkish)"},
        {"1. f5 d6", "2 plies (othello)"},
        {"[GameType \"20\"] 1. 32-28 * [FEN \"W:WK32,40:B25,K3\"] 1. 40-35 3-8", "(international)"},
        {"[GameType \"27\"] 1. 43-37", "(canadian)"},
        {"[GameType \"27\"] 1. 11-15", "(pool)"},
        {"[GameType \"32\"] 1. c3-d4", "(english)"},
        {"[GameType \"777\"] 1. 32-28", "(international)"},
        {"[GameType \"20,W,10,10,N1,0\"] 1. 32-28", "(international)"},
        {"[GameType \"20,W,6,6,N2,0\"] 1. 13-10", "(international)"},
        {"[GameType \"23,W,8,8,A0,0\"] [FEN \"W:Wc3:Bf6\"] 1. c3-d4", "(pool)"},
        {"[Variant \"Frysk!\"] 1. 46-41", "(frysk)"},
        {"1. 11-15 23-19 * 1. 32-28 *", "(english, international)"},
        {"1. 32-28 /FEN \"W:W28:B23\"/ 28x19", "1 ply (international)"},
        {"[GameType \"21\"] [FEN \"B:W14,22:B10\"] 1. 10x17 17x26", "1 ply (english)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome outcome = check(cases[i][0], "");
        assert_string_equal(outcome.err, "");
        assert_contains(outcome.out, cases[i][1]);
    }
}

static void a_wrong_move_is_named_and_the_next_game_is_read(void **state) {
    (void)state;
    const char *pdn = "1. 32-28 19-23 *\n[Event \"\u00e9\"] 1. 32-28 19-23 2. 31-27 *\n1. 33-28 *";
    struct outcome outcome = check(pdn, "");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "a.pdn:2:31: game 2 (international), move 2: illegal move 31-27: "
                                 "White must capture with 28x19\n");
    assert_string_equal(outcome.out, "a.pdn: 3 games, 1 refused, 3 plies (international)\n");
    assert_contains(check(pdn, "--game english").out, "3 refused");
    assert_int_equal(check("{nothing}", "").status, 2);
    outcome = check("1. 32-28", "absent.pdn a.pdn");
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.out, "total: 2 games, 0 refused");
}

static void an_ambiguous_move_is_taken_only_if_later_moves_settle_it(void **state) {
    (void)state;
    const char *start = "[GameType \"21\"] [FEN \"B:W14,15,22,23:B10\"] 1. 10x26";
    struct outcome outcome = check(harness_printf("%s 14-9", start), "");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "only 10x19x26 fits");
    outcome = check(start, "");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "move 1: ambiguous move 10x26");
}

static void a_record_cannot_make_the_reader_open_a_file(void **state) {
    (void)state;
    harness_write("mine.yaml", "extends: english\n");
    struct outcome outcome = check("[" PDN_RULES_TAG " \"{extends: mine.yaml}\"] 1. 11-15", "");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "unknown rule \"extends\"");
}

static void a_game_is_written_as_pdn_3(void **state) {
    (void)state;
    const struct game *game = fixture_game("english", NULL);
    struct position start = fixture_position(game, "W:W14,15,22,23,32:B6,7,10");
    uint16_t moves[] = {7, 1};
    struct pdn_export record = {"Test", "3", {"a", "b"}, "ply-limit", GAME_DRAWN, &start, moves, 2};
    struct text text = {0};
    struct error err;
    require_ok(pdn_write(&text, game, &record, &err), &err);
    assert_string_equal(text.bytes,
                        "[Event \"Test\"]\n[Round \"3\"]\n[Black \"a\"]\n[White \"b\"]\n"
                        "[Result \"1/2-1/2\"]\n[GameType \"21,B,8,8,N1,0\"]\n"
                        "[Termination \"ply-limit\"]\n[PlyCount \"2\"]\n"
                        "[FEN \"W:W14,15,22,23,32:B6,7,10\"]\n\n"
                        "1... 32-28 2. 10x19x26 *\n\n");
    moves[1] = 2;
    assert_false(pdn_write(&text, game, &record, &err));
    text_free(&text);
}

static bool read_book(const char *game, const char *text, struct book *book, struct error *err) {
    struct input file = {.path = "book", .bytes = text, .size = strlen(text)};
    return book_read(fixture_game(game, NULL), &file, book, err);
}

static void books_are_fen_lists_or_pdn(void **state) {
    (void)state;
    const char *books[] = {
        "# two\r\nW:W21:B1 ; first\r\n\r\n\"B:W22,23:B2\"",
        "[FEN \"W:W21:B1\"] * [FEN \"W:W22,27:B2\"] 1... 27-23 *",
    };
    const struct game *game = fixture_game("english", NULL);
    struct book book;
    struct error err;
    for (size_t i = 0; i < COUNT_OF(books); i++) {
        require_ok(read_book("english", books[i], &book, &err), &err);
        require(book.count == 2);
        assert_string_equal(fixture_fen(game, &book.lines[0].end), "W:W21:B1");
        assert_string_equal(fixture_fen(game, &book.lines[1].end), "B:W22,23:B2");
        book_free(&book);
    }
    const char *wrong[][2] = {{"W:W21:B1\nW:W40:B1", "book:2:1: impossible FEN"},
                              {"9-13 * 9-12", "book:1:8: game 2 (english), move 1: illegal"},
                              {"# nothing\n\n", "holds no position"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(read_book("english", wrong[i][0], &book, &err));
        assert_contains(err.message, wrong[i][1]);
        book_free(&book);
    }
}

static void real_books_are_read(void **state) {
    (void)state;
    struct book book;
    struct error err;
    const char *list = harness_read(harness_shared("games/international_2move.fen"));
    require_ok(read_book("international", list, &book, &err), &err);
    assert_int_equal(book.count, 79);
    book_free(&book);
    const char *ballots = harness_ok("tail -n +2 '%s' | cut -d, -f2 | sed 's/$/ */'",
                                     harness_shared("games/english_3move_acf.csv"));
    require_ok(read_book("english", ballots, &book, &err), &err);
    assert_int_equal(book.count, 174);
    book_free(&book);
}

/* docs/notation.md says what is wrong with each. */
static void of_the_real_records_only_the_seven_wrong_ones_are_refused(void **state) {
    (void)state;
    struct outcome outcome =
        harness_shell("cd '%s' && boardlab pdn */*.pdn", harness_shared("games/pdn"));
    assert_contains(outcome.out, "total: 1365 games, 7 refused, 44925 plies");
    const char *refused[] = {
        "2005.pdn:753:", "beginner.pdn:78:", "bridges.pdn:124:", "lpc.pdn:286:",
        "lpc.pdn:502:",  "lpc.pdn:518:",     "lpc.pdn:582:"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_contains(outcome.err, refused[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_main_line_is_kept_however_it_is_written),
        cmocka_unit_test(a_game_ends_at_any_result_or_at_the_next_tags),
        cmocka_unit_test(broken_syntax_costs_one_game_only),
        cmocka_unit_test(the_game_is_found_from_tags_or_else_from_the_moves),
        cmocka_unit_test(a_wrong_move_is_named_and_the_next_game_is_read),
        cmocka_unit_test(an_ambiguous_move_is_taken_only_if_later_moves_settle_it),
        cmocka_unit_test(a_record_cannot_make_the_reader_open_a_file),
        cmocka_unit_test(a_game_is_written_as_pdn_3),
        cmocka_unit_test(books_are_fen_lists_or_pdn),
        cmocka_unit_test(real_books_are_read),
        cmocka_unit_test(of_the_real_records_only_the_seven_wrong_ones_are_refused),
    };
    return harness_run(tests);
}
