#include "support/harness.h"

#include "pipeline/batch_folder.h"
#include "support/toy.h"

enum { BATCHES = 4, COUNT = 300, PARTS = 2, UNITS = BATCHES * 2 * COUNT * PARTS };

/* A driver whose every batch starts where the last one's draws say. */
struct driver {
    const struct trial_batch *batch;
    size_t taken;
    uint64_t sum;
};

static void take(void *user, size_t point, uint64_t trial, const struct record *record) {
    struct driver *driver = user;
    const struct trial_batch *batch = driver->batch;
    assert_int_equal(point, driver->taken / COUNT % 2);
    assert_int_equal(trial, batch->points[point].first + driver->taken++ % COUNT);
    struct record plain = {.schema = record->schema};
    long units = toy_units_run, limit = toy_fails_after;
    toy_fails_after = -1;
    for (size_t part = 0; part < PARTS; part++) {
        struct error err;
        require_ok(batch->study->run(NULL, batch->points[point].data, trial, part, &plain, &err),
                   &err);
        assert_int_equal(record_row(record, 0, part)[0].integer,
                         record_row(&plain, 0, part)[0].integer);
    }
    toy_units_run = units;
    toy_fails_after = limit;
    driver->sum += (uint64_t)record_row(record, 0, 0)[0].integer;
    record_free(&plain);
}

/* If set, the build that a journal is taken to be from. */
static const char *other_build;

/* The digest, or the error. */
static const char *drive(const char *path, uint64_t work, bool force, int threads) {
    struct error err;
    struct experiment *experiment = toy_load("parts: 2\nsweep: {x1: [1, 2]}", &err);
    require_ok(experiment, &err);
    struct batch_folder folder;
    bool ok = batch_folder_open(&folder, path, (struct hash128){work}, force, NULL, &err);
    for (size_t i = 0; i < folder.log.block_count; i++)
        folder.log.blocks[i].other_build = other_build;
    struct batch_runner *runner = batch_runner_new(
        &(struct batch_options){.host = &toy_host, .threads = threads, .log = &folder.log});
    struct driver driver = {0};
    toy_units_run = 0;
    for (int i = 0; ok && i < BATCHES; i++) {
        const struct batch_point points[] = {{experiment->points[0].data, driver.sum, PARTS},
                                             {experiment->points[1].data, 7, PARTS}};
        const struct trial_batch batch = {experiment->study, points, 2, COUNT, take, &driver};
        driver.batch = &batch;
        ok = batch_run(runner, &batch, &err);
    }
    struct hash_text digest = hash_text(batch_runner_digest(runner));
    batch_runner_free(runner);
    ok = batch_folder_close(&folder, ok, &err);
    experiment_free(experiment);
    return harness_printf("%s", ok ? digest.text : err.message);
}

static void a_driver_that_is_started_again_runs_only_what_is_missing(void **state) {
    (void)state;
    const char *digest = drive("whole", 1, false, 1);
    assert_int_equal(toy_units_run, UNITS);
    toy_fails_after = UNITS * 5 / 8;
    assert_contains(drive("broken", 1, false, 3), "the toy broke\nFinished work is kept in broken");
    toy_fails_after = -1;
    assert_string_equal(drive("broken", 1, true, 2), digest);
    assert_int_equal(toy_units_run, UNITS * 3 / 8);
    assert_string_equal(drive("broken", 1, false, 2), digest);
    assert_int_equal(toy_units_run, 0);

    harness_ok("printf damage | dd of=broken/batches/batches.journal bs=1 seek=9000 conv=notrunc");
    assert_string_equal(drive("broken", 1, false, 2), digest);
    assert_in_range(toy_units_run, 1, 2 * COUNT);
}

static void other_work_is_replaced_only_by_force(void **state) {
    (void)state;
    const char *digest = drive("taken", 1, false, 2);
    assert_contains(drive("taken", 2, false, 2), "taken holds other work");
    assert_string_equal(drive("taken", 1, false, 2), digest);
    assert_int_equal(toy_units_run, 0);
    assert_string_equal(drive("taken", 1, true, 2), digest);
    assert_int_equal(toy_units_run, UNITS);
    toy_digest("x1: 1", "plain");
    assert_contains(drive("plain", 1, false, 2), "plain holds other work");
}

static void unfinished_work_that_does_not_repeat_is_refused_and_yields_to_force(void **state) {
    (void)state;
    toy_fails_after = UNITS / 2;
    assert_contains(drive("old", 1, false, 1), "the toy broke");
    toy_fails_after = -1;
    other_build = "0.9";
    toy_changed_part = 0;
    assert_contains(drive("old", 1, false, 1), "start again with --force");
    assert_contains(drive("old", 1, false, 1), "they are from boardlab 0.9");
    const char *forced = drive("old", 1, true, 1), *fresh = drive("new", 1, false, 1);
    toy_changed_part = SIZE_MAX;
    other_build = NULL;
    assert_string_equal(forced, fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_that_is_started_again_runs_only_what_is_missing),
        cmocka_unit_test(unfinished_work_that_does_not_repeat_is_refused_and_yields_to_force),
        cmocka_unit_test(other_work_is_replaced_only_by_force)};
    return harness_run(tests);
}
