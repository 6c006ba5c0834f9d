/* scripts/bench.sh, with stand-ins for the benchmarks. */
#include "support/harness.h"

static void stand_in(const char *name, const char *body) {
    harness_ok("chmod +x '%s'", harness_write(harness_printf("a build/%s", name),
                                              harness_printf("#!/bin/sh\n%s\n", body)));
}

static struct outcome bench(const char *peers, const char *names) {
    return harness_shell("env -u MOBYDAM -u WFC_CORPUS BUILD='a build' PAGE=page.md %s '" SOURCE_DIR
                         "/scripts/bench.sh' %s",
                         peers, names);
}

static void start_page(void) {
    harness_write("page.md", "Before\n<!-- figures -->\n<!-- /figures -->\nAfter\n");
}

static void figures_go_to_their_rows_and_the_other_rows_are_kept(void **state) {
    (void)state;
    start_page();
    stand_in("bench_perft",
             "echo figure perft_start 9; [ \"$2\" != '/a peer' ] || echo figure perft 1.75");
    stand_in("bench_serial", "echo figure serial 0.5");
    assert_int_equal(bench("MOBYDAM='/a peer'", "perft").status, 0);
    assert_contains(harness_read("page.md"), "MobyDam | 1.75x as fast | `perft` | 2");
    assert_contains(harness_read("page.md"), "`carcassonne-priors` | | `serial` | Not yet |\n");

    harness_ok("sed -i 's/`perft` | .*/`perft` | long ago |/' page.md");
    struct outcome outcome = bench("", "perft serial whole");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "Left out: what needs WFC_CORPUS.");
    const char *page = harness_read("page.md");
    assert_contains(page, "MobyDam | 1.75x as fast | `perft` | long ago |\n");
    assert_contains(page, "`carcassonne-priors` | 0.5% | `serial` | 2");
    assert_contains(page, "Before\n<!-- figures -->\n\n| Work |");
    assert_contains(page, " |\n\n<!-- /figures -->\nAfter\n");
}

static void a_benchmark_that_fails_gives_no_figure_and_stops_no_other(void **state) {
    (void)state;
    start_page();
    stand_in("bench_serial", "echo figure serial 0.5; exit 1");
    stand_in("bench_grids", "[ $1 = memory ]");
    stand_in("bench_wfc", "echo figure maps_size 1.25");
    struct outcome outcome = bench("", "serial grids size");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "as they were: serial grids\n");
    assert_contains(harness_read("page.md"), "`carcassonne-priors` | | `serial` | Not yet |\n");
    assert_contains(harness_read("page.md"), "64x64 | 1.25 of the time |");

    outcome = bench("", "size sise");
    assert_int_equal(outcome.status, 2);
    assert_string_equal(outcome.out, "");
    assert_contains(outcome.err, "no benchmark is named \"sise\"");
}

static void pairs_of_times_give_their_median_ratio(void **state) {
    (void)state;
    harness_write("pairs.sh",
                  "source '" SOURCE_DIR "/bench/pairs.sh'\n"
                  "timed() { read -r -u 3 seconds && echo $seconds 1 0; }\n"
                  "median_ratio key 5 a b 3< <(printf '%s\\n' 12 1  3 2  1 2  9 5  7 1)\n");
    assert_contains(harness_ok("bash pairs.sh"), "\nfigure key 1.80\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_go_to_their_rows_and_the_other_rows_are_kept),
        cmocka_unit_test(a_benchmark_that_fails_gives_no_figure_and_stops_no_other),
        cmocka_unit_test(pairs_of_times_give_their_median_ratio),
    };
    return harness_run(tests);
}
