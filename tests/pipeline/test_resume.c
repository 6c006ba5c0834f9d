#include "support/harness.h"

#include "base/file.h"
#include "pipeline/lock.h"
#include "result/trials.h"
#include "support/toy.h"
#include "table/codec.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#define IN(path) ((struct run_options){.folder = (path)})
#define FORCED(path) ((struct run_options){.folder = (path), .force = true})
#define SHARD(path, index, count)                                                                  \
    ((struct run_options){.folder = (path), .collect.shard = {index, count}})

static const char SWEEP[] = "trials: 500\nparts: 3\nsweep: {x1: [1, 2]}";
enum { SWEEP_UNITS = 3000 };

/* Stands in for the C library's, so that a file system without locks can be had. */
static bool locks_fail;
int flock(int fd, int operation) {
    errno = ENOLCK;
    return locks_fail ? -1 : (int)syscall(SYS_flock, fd, operation);
}

static const char *stored_digest(const char *path) {
    struct result *result = toy_open(path);
    const char *digest = harness_printf("%s", reader_text(result->reader, "/", "digest"));
    result_close(result);
    return digest;
}

static void break_run(const char *settings, struct run_options options, long after) {
    toy_fails_after = after;
    const char *message = toy_run(settings, options);
    toy_fails_after = -1;
    assert_contains(message, "the toy broke");
}

static const char *merge_with(const char *folder, bool force) {
    struct error err;
    const struct run_options options = {
        .folder = folder, .command = "", .collect.threads = 2, .force = force};
    return pipeline_merge(&toy_host, &options, &err) ? "" : harness_printf("%s", err.message);
}

static const char *merge(const char *folder) {
    return merge_with(folder, false);
}

static void any_number_of_threads_gives_one_digest(void **state) {
    (void)state;
    const char *digest = toy_digest(SWEEP, "two");
    for (int threads = 1; threads < 8; threads += 3) {
        const char *folder = harness_printf("threads-%d", threads);
        assert_string_equal(
            toy_run(SWEEP, (struct run_options){.folder = folder, .collect.threads = threads}), "");
        assert_string_equal(stored_digest(folder), digest);
    }
    assert_string_not_equal(toy_digest(harness_printf("%s\nseed: 2", SWEEP), "reseeded"), digest);
}

/* Each point has several slices, and blocks of its parts that end at different trials. */
static void a_result_of_many_slices_holds_each_trial_in_its_place(void **state) {
    (void)state;
    static const char settings[] = "trials: 12000\nparts: 2\nsweep: {x1: [1, 2]}";
    const struct run_options options = {.folder = "sliced", .collect.threads = 3};
    break_run(settings, options, 10007);
    assert_string_equal(toy_run(settings, options), "");
    struct result *result = toy_open("sliced");
    const struct study *study = result->experiment->study;
    struct trial_source *source = trial_source_new(result->reader, study->schema);
    struct record again = {.schema = study->schema};
    struct error err;
    for (size_t point = 0; point < 2; point++) {
        require_ok(trial_source_seek(source, point, &err), &err);
        for (uint64_t trial = 0; trial < 12000; trial++) {
            record_clear(&again);
            for (size_t part = 0; part < 2; part++)
                require(study->run(NULL, result_point(result, point), trial, part, &again, &err));
            const struct record *stored = trial_source_read(source, trial, &err);
            require(stored && codec_same(stored, &again));
        }
    }
    record_free(&again);
    trial_source_free(source);
    result_close(result);
}

static void only_new_work_is_computed_and_none_is_thrown_away(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        long units;
    } steps[] = {
        {"trials: 100\nsweep: {x1: [1, 2]}", 200},
        {"trials: 100\nsweep: {x1: [1, 2]}\ndescription: the same", 0},
        {"trials: 150\nsweep: {x1: [1, 2]}", 100},
        {"trials: 150\nsweep: {x1: [0, 2, 1]}", 150},
        {"trials: 33\nx1: 2", 0},
        {"trials: 150\nsweep: {x1: [0, 1, 2], x2: [0, 1]}", 450},
        {"trials: 150\nx1: 1\ncases: {a: {x2: 1}, same: {x2: 1}, b: {x2: 2}, also: {x2: 2}}", 150},
        {"trials: 150\nx1: 1\nrepeats: 3", 300},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const char *digest = toy_digest(steps[i].settings, "grown");
        assert_int_equal(toy_units_run, steps[i].units);
        assert_string_equal(toy_digest(steps[i].settings, harness_printf("fresh-%zu", i)), digest);
    }
}

static void any_other_change_is_refused_by_name_and_harms_nothing(void **state) {
    (void)state;
    harness_write("in.txt", "one");
    toy_digest("x2: 3\nfile: in.txt\nextra: {a: 1, b: 2}", "kept");
    const char *before = harness_ok("cksum kept/*");
    static const char *const changes[][2] = {
        {"x2: 4\nfile: in.txt\nextra: {a: 1, b: 2}", "x2 was 3 and is now 4"},
        {"x2: 3\nfile: in.txt\nextra: {a: 1, b: 2}\nseed: 9", "seed was 1 and is now 9"},
        {"x2: 3\nfile: in.txt\nextra: {a: 1}", "extra.b was 2 and is now not set"},
        {"x2: 3\nfile: in.txt\nextra: {c: 5, a: 1, b: 2}", "extra.c was not set and is now 5"},
        {"x2: 3\nfile: in.txt\nextra: {b: 2, a: 1}", "extra.a and extra.b have changed places"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_contains(toy_run(changes[i][0], IN("kept")), changes[i][1]);
    harness_write("in.txt", "two");
    assert_contains(toy_run("x2: 3\nfile: in.txt\nextra: {a: 1, b: 2}", IN("kept")),
                    "the contents of in.txt have changed");
    assert_string_equal(harness_ok("cksum kept/*"), before);
}

static void a_change_that_alters_no_finished_part_computes_only_what_is_new(void **state) {
    (void)state;
    harness_write("in.txt", "same");
    harness_write("elsewhere/in.txt", "same");
    toy_digest("parts: 2\nfile: in.txt", "alike");
    toy_digest("parts: 2\nfile: elsewhere/in.txt\nstop_after: 1000", "alike");
    assert_int_equal(toy_units_run, 0);
    const char *digest = toy_digest("parts: 3\nfile: in.txt", "alike");
    assert_int_equal(toy_units_run, 100);
    assert_string_equal(digest, toy_digest("parts: 3\nfile: in.txt", "alike-afresh"));
    assert_contains(toy_run("parts: 4\nfile: in.txt\nx1: 1", IN("alike")),
                    "x1 was 0 and is now 1; parts was 3 and is now 4");
}

static void a_result_is_never_replaced_for_want_of_its_journal(void **state) {
    (void)state;
    toy_digest("x1: 5", "other");
    static const char *const mishaps[] = {"rm", "truncate -s 0", "shred -x",
                                          "cp other/results.journal"};
    for (size_t i = 0; i < COUNT_OF(mishaps); i++) {
        const char *folder = harness_printf("mishap-%zu", i);
        toy_digest("x1: 1", folder);
        const char *before =
            harness_ok("%1$s %2$s/results.journal; cksum %2$s/*", mishaps[i], folder);
        assert_contains(toy_run("x1: 5", IN(folder)), "x1 was 1 and is now 5");
        assert_string_equal(harness_ok("cksum %s/*", folder), before);
    }
    harness_ok("printf %s >other/results.h5", "'of a later release, say'");
    assert_contains(toy_run("x1: 5", IN("other")), "other/results.h5 is not an HDF5 file. Choose");
    assert_string_equal(harness_read("other/results.h5"), "of a later release, say");
}

static void a_result_alone_is_enough_to_extend_a_run(void **state) {
    (void)state;
    const char *more = "trials: 600\nparts: 4\nrepeats: 2\nsweep: {x1: [2, 1]}";
    const char *digest = toy_digest(more, "more");
    toy_digest(harness_printf("%s\nrepeats: 2", SWEEP), "alone");
    harness_ok("rm alone/results.journal && cp -r alone alone-split");
    assert_string_equal(toy_digest(more, "alone"), digest);
    long added = 2 * (2 * 600 * 4 - SWEEP_UNITS);
    assert_int_equal(toy_units_run, added);
    for (uint64_t i = 0; i < 3; i++, added -= toy_units_run)
        assert_string_equal(toy_run(more, SHARD("alone-split", i, 3)), "");
    assert_int_equal(added, 0);
    assert_string_equal(merge("alone-split"), "");
    assert_string_equal(stored_digest("alone-split"), digest);

    /* Asking for less keeps the rest in the journal. */
    harness_ok("rm more/results.journal");
    toy_digest("trials: 5\nparts: 4\nx1: 1", "more");
    assert_string_equal(toy_digest(more, "more"), digest);
    assert_int_equal(toy_units_run, 0);
}

/* Rewrites a journal as if another build had written it. */
static void disown(const char *path) {
    struct error err;
    struct block_index from = {.host = &toy_host}, to = from;
    const char *copy = harness_printf("%s.copy", path);
    require_ok(block_index_add_journal(&from, path, false, &err) &&
                   block_index_update(&from, &err) &&
                   block_index_add_journal(&to, copy, true, &err),
               &err);
    struct manifest manifest = *block_index_latest(&from);
    manifest.build_id = manifest.build_name = "elder";
    block_index_lend(&to, from.experiments[0].experiment);
    require_ok(block_index_append_manifest(&to, &manifest, &err), &err);
    struct text read = {0}, written = {0};
    for (size_t s = 0; s < from.series_names.count; s++)
        for (size_t i = 0; i < from.series[s]->count; i++) {
            struct block block;
            require_ok(block_index_read(&from, &from.series[s]->entries[i], &read, &block, &err),
                       &err);
            block.manifest = block_index_latest(&to)->id;
            text_truncate(&written, 0);
            block_write(&written, &block);
            require_ok(block_index_append_block(&to, &written, &err), &err);
        }
    text_free(&read);
    text_free(&written);
    block_index_free(&to);
    block_index_free(&from);
    require(rename(copy, path) == 0);
}

static void another_build_carries_on_if_a_sample_repeats(void **state) {
    (void)state;
    const char *digest = toy_digest(SWEEP, "one-build");
    break_run(SWEEP, IN("rebuilt"), 2000);
    disown("rebuilt/results.journal");
    for (toy_changed_part = 0; toy_changed_part < 3; toy_changed_part++)
        assert_contains(toy_run(SWEEP, IN("rebuilt")),
                        "another build of boardlab (elder), and does not repeat");
    toy_changed_part = SIZE_MAX;
    assert_string_equal(toy_digest(SWEEP, "rebuilt"), digest);
    assert_in_range(toy_units_run - (SWEEP_UNITS - 2000), 64, 64 + 6);
}

static void shards_of_several_builds_merge_if_a_sample_repeats(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 3; i++)
        assert_string_equal(toy_run(SWEEP, SHARD("mixed", i, 3)), "");
    disown("mixed/shards/1-of-3/results.journal");
    toy_changed_part = 2;
    assert_contains(merge("mixed"), "cannot merge mixed/shards/1-of-3/results.journal: trial ");
    toy_changed_part = SIZE_MAX;
    assert_string_equal(harness_ok("ls -A mixed"), "shards\n");
    assert_string_equal(merge("mixed"), "");
    assert_string_equal(stored_digest("mixed"), toy_digest(SWEEP, "unmixed"));
}

static void a_broken_run_shows_its_first_trials_and_redoes_nothing(void **state) {
    (void)state;
    break_run(SWEEP, IN("broken"), 1000);
    assert_false(file_exists("broken/results.h5"));
    struct result *result = toy_open("broken");
    struct error err;
    uint64_t a, b;
    require_ok(result_trials(result, 0, &a, &err) && result_trials(result, 1, &b, &err), &err);
    assert_true(result->unfinished);
    assert_in_range(3 * (a + b), 1, 1000);
    result_close(result);

    const char *digest = toy_digest(SWEEP, "broken");
    assert_int_equal(toy_units_run, SWEEP_UNITS - 1000);
    assert_string_equal(digest, toy_digest(SWEEP, "unbroken"));
}

static void a_damaged_journal_costs_only_what_was_damaged(void **state) {
    (void)state;
    const char *digest = toy_digest(SWEEP, "hurt");
    harness_ok("rm hurt/results.h5; truncate -s -5 hurt/results.journal");
    assert_string_equal(toy_digest(SWEEP, "hurt"), digest);
    assert_in_range(toy_units_run, 1, SWEEP_UNITS / 2);
    harness_ok("rm hurt/results.h5; printf spoilt | dd of=hurt/results.journal bs=1 seek=9000 "
               "conv=notrunc");
    assert_string_equal(toy_digest(SWEEP, "hurt"), digest);
    assert_in_range(toy_units_run, 1, SWEEP_UNITS - 1);
    harness_ok("rm hurt/results.h5; printf spoilt | dd of=hurt/results.journal bs=1 seek=50 "
               "conv=notrunc"); /* the manifest */
    assert_string_equal(toy_digest(SWEEP, "hurt"), digest);
    assert_int_equal(toy_units_run, 0);
}

static void force_replaces_the_old_result_only_once_the_new_is_whole(void **state) {
    (void)state;
    const char *old = toy_digest("x3: 1", "forced");
    break_run(SWEEP, FORCED("forced"), 1000);
    assert_string_equal(stored_digest("forced"), old);
    assert_string_equal(toy_digest("x3: 1", "forced"), old);
    assert_int_equal(toy_units_run, 0);

    assert_string_equal(toy_run(SWEEP, FORCED("forced")), "");
    assert_int_equal(toy_units_run, SWEEP_UNITS - 1000);
    assert_string_equal(stored_digest("forced"), toy_digest(SWEEP, "unforced"));
    assert_string_equal(toy_run(SWEEP, FORCED("forced")), "");
    assert_int_equal(toy_units_run, SWEEP_UNITS);
    assert_string_equal(harness_ok("ls -A forced"), "results.h5\nresults.journal\n");
}

static void an_abandoned_force_is_carried_on_only_where_nothing_else_is(void **state) {
    (void)state;
    const char *digest = toy_digest(SWEEP, "left"), *less = "trials: 400\nparts: 3\nx1: 1";
    break_run(less, FORCED("left"), 1000);
    toy_digest(less, "left");
    assert_int_equal(toy_units_run, 0);
    assert_contains(toy_message, "only --force carries that on");
    assert_string_equal(toy_digest(SWEEP, "left"), digest);
    assert_int_equal(toy_units_run, 0);

    /* What is shown is the run that was last under way. */
    break_run("trials: 900\nparts: 3\nsweep: {x1: [1, 2]}", IN("left"), 500);
    struct result *result = toy_open("left");
    assert_int_equal(result->experiment->trials, 900);
    result_close(result);

    const char *other = "trials: 500\nparts: 3\nseed: 7";
    break_run(other, FORCED("left"), 1000);
    toy_digest(other, "left");
    assert_int_equal(toy_units_run, 500);
    break_run(other, FORCED("only-forced"), 1000);
    toy_digest(other, "only-forced");
    assert_int_equal(toy_units_run, 500);
    assert_string_equal(harness_ok("ls -A only-forced"), "results.h5\nresults.journal\n");
}

static void a_run_that_did_nothing_leaves_the_result_in_view(void **state) {
    (void)state;
    toy_digest("trials: 10", "seen");
    const char *before = harness_ok("cksum seen/*");
    break_run("trials: 20", IN("seen"), 0);
    assert_string_equal(harness_ok("cksum seen/*"), before);

    break_run("trials: 900", IN("seen"), 400);
    harness_ok("rm seen/results.journal");
    struct result *result = toy_open("seen");
    assert_false(result->unfinished);
    assert_int_equal(result->experiment->trials, 10);
    result_close(result);
}

static void a_result_that_will_lose_trials_gets_a_warning(void **state) {
    (void)state;
    static const char *const less[] = {"trials: 9\ncases: {a: {x1: 1}, b: {x1: 2}}",
                                       "trials: 10\ncases: {a: {x1: 1}, b: {x1: 3}}"};
    for (size_t i = 0; i < COUNT_OF(less); i++) {
        toy_digest("trials: 10\ncases: {a: {x1: 1}, b: {x1: 2}}", "shrunk");
        assert_null(strstr(toy_message, "no longer asked for"));
        toy_digest(less[i], "shrunk");
        assert_contains(toy_message, "shrunk/results.h5 has trials that are no longer asked for");
        *toy_message = 0;
    }
}

static void a_stopping_rule_ends_each_point_by_itself(void **state) {
    (void)state;
    const char *settings = "trials: 1e9\nparts: 2\nsweep: {stop_after: [7, 300]}";
    const char *digest = toy_digest(settings, "stopped");
    struct result *result = toy_open("stopped");
    struct error err;
    const struct table *units = result_table(result, "units", &err);
    require_ok(units, &err);
    assert_int_equal(units->row_count, 2 * 307);
    result_close(result);
    assert_string_equal(toy_digest(settings, "stopped"), digest);
    assert_int_equal(toy_units_run, 0);
    assert_contains(toy_run(settings, SHARD("sharded-rule", 0, 2)),
                    "--shard cannot go with a stopping rule");
}

static void a_second_run_is_refused_until_the_first_lets_go(void **state) {
    (void)state;
    struct lock lock;
    struct error err;
    toy_digest("x1: 1", "busy");
    require_ok(lock_take(&lock, "busy", NULL, &err), &err);
    assert_string_equal(toy_run("x1: 2", FORCED("busy")), "another boardlab is running in busy");
    assert_string_equal(harness_ok("ls -A busy"), ".lock\nresults.h5\nresults.journal\n");
    lock_release(&lock);
    assert_string_equal(toy_run("x1: 2", FORCED("busy")), "");
}

static void a_file_system_without_locks_gets_a_warning(void **state) {
    (void)state;
    locks_fail = true;
    const char *message = toy_run("x1: 1", IN("lockless"));
    locks_fail = false;
    assert_string_equal(message, "");
    assert_contains(toy_message, "cannot lock lockless");
}

static void shards_merge_to_the_digest_of_one_run(void **state) {
    (void)state;
    long units = 0;
    for (uint64_t i = 0; i < 3; i++, units += toy_units_run)
        assert_string_equal(toy_run(SWEEP, SHARD("parts", i, 3)), "");
    assert_int_equal(units, SWEEP_UNITS);
    assert_string_equal(merge("parts"), "");
    assert_string_equal(stored_digest("parts"), toy_digest(SWEEP, "whole"));
    const char *size = harness_ok("wc -c < parts/results.journal");
    assert_string_equal(merge("parts"), "");
    assert_string_equal(harness_ok("wc -c < parts/results.journal"), size);

    /* More trials, split another way, build on what was merged. */
    const char *more = "trials: 600\nparts: 3\nsweep: {x1: [1, 2]}";
    harness_ok("rm -r parts/shards");
    units = 0;
    for (uint64_t i = 0; i < 2; i++, units += toy_units_run)
        assert_string_equal(toy_run(more, SHARD("parts", i, 2)), "");
    assert_int_equal(units, 600);
    assert_string_equal(merge("parts"), "");
    assert_string_equal(stored_digest("parts"), toy_digest(more, "whole"));
}

static void merge_names_missing_repeated_and_foreign_shards(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 3; i++)
        assert_string_equal(toy_run(SWEEP, SHARD("odd", i, 9)), "");
    break_run(SWEEP, SHARD("odd", 7, 9), 10);
    assert_string_equal(toy_run(harness_printf("%s\nseed: 5", SWEEP), SHARD("odd", 3, 9)), "");
    assert_string_equal(toy_run(SWEEP, SHARD("odd", 1, 4)), "");
    harness_ok("cp -r odd/shards/2-of-9 odd/shards/copy");
    const char *message = merge("odd");
    assert_contains(
        message, "foreign: odd/shards/3-of-9, against the other shards: seed was 5 and is now 1");
    assert_contains(
        message, "foreign: odd/shards/1-of-4, against the other shards: it is one of 4, not of 9");
    assert_contains(message, "repeated: odd/shards/2-of-9 and odd/shards/copy are both shard 2/9");
    assert_contains(message, "unfinished: shard 7/9");
    assert_contains(message, "missing: shard 3-6,8 of 9");
    assert_string_equal(harness_ok("ls -A odd"), "shards\n");
}

static void merge_notices_a_shard_that_has_lost_blocks(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 2; i++)
        assert_string_equal(toy_run(SWEEP, SHARD("short", i, 2)), "");
    harness_ok("truncate -s -5 short/shards/1-of-2/results.journal");
    assert_contains(merge("short"), "run shard 1/2 again");
    assert_string_equal(toy_run(SWEEP, SHARD("short", 1, 2)), "");
    assert_string_equal(merge("short"), "");
}

static void shards_that_were_redone_replace_merged_work_only_by_force(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 2; i++)
        assert_string_equal(toy_run(SWEEP, SHARD("redone", i, 2)), "");
    assert_string_equal(merge("redone"), "");
    const char *digest = stored_digest("redone");
    struct run_options again = SHARD("redone", 1, 2);
    again.force = true;
    toy_changed_part = 1;
    assert_string_equal(toy_run(SWEEP, again), "");
    toy_changed_part = SIZE_MAX;
    assert_contains(merge("redone"), "is not the one in redone/results.journal");
    assert_string_equal(stored_digest("redone"), digest);
    assert_string_equal(merge_with("redone", true), "");
    assert_string_not_equal(stored_digest("redone"), digest);
}

static void a_forced_merge_that_lacks_trials_says_how_to_get_them(void **state) {
    (void)state;
    const char *digest = toy_digest(SWEEP, "leaning");
    for (uint64_t i = 0; i < 2; i++)
        assert_string_equal(toy_run(SWEEP, SHARD("leaning", i, 2)), "");
    assert_contains(merge_with("leaning", true), "run shard 0/2 again with --force");
    assert_string_equal(harness_ok("ls -A leaning"), "results.h5\nresults.journal\nshards\n");

    /* A shard whose --force was given up is merged from the journal that it then finished. */
    struct run_options again = SHARD("leaning", 1, 2);
    again.force = true;
    break_run(SWEEP, again, 1000);
    assert_contains(merge("leaning"), "unfinished: shard 1/2");
    assert_string_equal(toy_run(SWEEP, SHARD("leaning", 1, 2)), "");
    assert_string_equal(merge("leaning"), "");
    assert_string_equal(stored_digest("leaning"), digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_one_digest),
        cmocka_unit_test(a_result_of_many_slices_holds_each_trial_in_its_place),
        cmocka_unit_test(only_new_work_is_computed_and_none_is_thrown_away),
        cmocka_unit_test(any_other_change_is_refused_by_name_and_harms_nothing),
        cmocka_unit_test(a_change_that_alters_no_finished_part_computes_only_what_is_new),
        cmocka_unit_test(a_result_is_never_replaced_for_want_of_its_journal),
        cmocka_unit_test(a_result_alone_is_enough_to_extend_a_run),
        cmocka_unit_test(another_build_carries_on_if_a_sample_repeats),
        cmocka_unit_test(shards_of_several_builds_merge_if_a_sample_repeats),
        cmocka_unit_test(a_broken_run_shows_its_first_trials_and_redoes_nothing),
        cmocka_unit_test(a_damaged_journal_costs_only_what_was_damaged),
        cmocka_unit_test(force_replaces_the_old_result_only_once_the_new_is_whole),
        cmocka_unit_test(a_stopping_rule_ends_each_point_by_itself),
        cmocka_unit_test(a_second_run_is_refused_until_the_first_lets_go),
        cmocka_unit_test(a_file_system_without_locks_gets_a_warning),
        cmocka_unit_test(shards_merge_to_the_digest_of_one_run),
        cmocka_unit_test(merge_names_missing_repeated_and_foreign_shards),
        cmocka_unit_test(merge_notices_a_shard_that_has_lost_blocks),
        cmocka_unit_test(an_abandoned_force_is_carried_on_only_where_nothing_else_is),
        cmocka_unit_test(a_run_that_did_nothing_leaves_the_result_in_view),
        cmocka_unit_test(a_result_that_will_lose_trials_gets_a_warning),
        cmocka_unit_test(shards_that_were_redone_replace_merged_work_only_by_force),
        cmocka_unit_test(a_forced_merge_that_lacks_trials_says_how_to_get_them),
    };
    return harness_run(tests);
}
