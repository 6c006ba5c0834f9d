/* The serial share of a run: the part of one thread's time that more threads cannot shorten.
 *
 *     bench_serial [EXPERIMENT [KEY=VALUE]...]
 *
 * It runs the experiment on one thread, up to a whole results.h5, and takes the run apart. Times
 * are of the processor, with the waits for the disk added. */
#include "base/clock.h"
#include "base/file.h"
#include "experiment/load.h"
#include "pipeline/assemble.h"
#include "pipeline/folder.h"
#include "runner/collector.h"
#include "support/host.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 3, BUILDING_THREADS = 32 };

static struct error err;

static void require(bool ok) {
    if (ok)
        return;
    fprintf(stderr, "bench_serial: %s\n", err.message);
    exit(2);
}

struct copy {
    struct journal journal;
    double seconds;
};

static bool copy_entry(void *context, uint32_t type, uint64_t offset, const struct text *body) {
    struct copy *copy = context;
    double start = clock_thread();
    require(journal_append(&copy->journal, type, body, &offset, &err));
    copy->seconds += clock_thread() - start;
    return true;
}

/* Threads take turns at this while the others run trials. */
static double time_appending(const char *path, const char *copy_path) {
    struct journal journal;
    struct copy copy = {0};
    require(journal_open(&journal, path, false, NULL, &err) &&
            journal_open(&copy.journal, copy_path, true, NULL, &err) &&
            journal_scan(&journal, copy_entry, &copy, &err));
    unlink(copy_path);
    journal_close(&copy.journal);
    journal_close(&journal);
    return copy.seconds;
}

static double time_starting(void) {
    double start = clock_wall();
    // NOLINTNEXTLINE(cert-env33-c): only our own program
    require(system("'" BUILD_DIR "/boardlab' --version >/dev/null") == 0 ||
            error_set(&err, ERROR_SYSTEM, "cannot start boardlab"));
    return clock_wall() - start;
}

int main(int argc, char **argv) {
    omp_set_num_threads(1);
    struct arena arena = {0};
    struct folder folder;
    const char *scratch = file_make_scratch(&arena, &err);
    double start = clock_wall();
    struct experiment *experiment =
        scratch
            ? experiment_load(argc > 1 ? argv[1] : "carcassonne-priors", (const char **)argv + 2,
                              argc > 2 ? (size_t)argc - 2 : 0, &harness_host, &err)
            : NULL;
    require(experiment &&
            folder_open(&folder, scratch, experiment, (struct shard){0}, false, &err));
    double opening = clock_wall() - start;
    double cpu = clock_thread();
    require(
        collector_run(experiment, &folder.blocks, &(struct collect_options){.threads = 1}, &err));
    double trials = clock_thread() - cpu;

    struct assembly_times best = {.longest = INFINITY};
    double starting = INFINITY, appending = INFINITY, ending = INFINITY;
    const char *path = path_join(&arena, scratch, FOLDER_RESULT);
    for (int round = 0; round < ROUNDS; round++) {
        struct assembly_times times;
        start = clock_wall();
        require(assemble(experiment, &folder.blocks, path, &(struct provenance){"", 1}, false,
                         &times, &err));
        ending = fmin(ending, clock_wall() - start - times.rounds);
        best = times.longest < best.longest ? times : best;
        unlink(path);
        starting = fmin(starting, time_starting());
        appending = fmin(appending, time_appending(folder.blocks.journals[0].path, path));
    }
    starting += opening;
    double whole = starting + trials + best.rounds + ending;
    double serial = starting + best.longest + ending;
    const struct {
        const char *name;
        double seconds;
    } parts[] = {{"the trials", trials},
                 {"  appending to the journal", appending},
                 {"starting", starting},
                 {"passing the trials to the result", best.rounds},
                 {"  the longest lane of each round", best.longest},
                 {"  the summaries' lane", best.summaries},
                 {"  the metrics' lane", best.metrics},
                 {"  the digest's lane", best.digest},
                 {"  the file's lane", best.file},
                 {"opening and ending the result", ending}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        printf("%-34s %8.3f s %6.2f%%\n", parts[i].name, parts[i].seconds,
               100 * parts[i].seconds / whole);
    printf("figure serial %.2f\n", 100 * serial / whole);
    for (int cores = 64; cores <= 1000; cores += 1000 - 64)
        printf("figure cores-%d %.0f\n", cores,
               whole / (starting + fmax(trials / cores, appending) +
                        fmax(best.rounds / BUILDING_THREADS, best.longest) + ending));
    unlink(folder.blocks.journals[0].path);
    require(folder_finish(&folder, &err));
    folder_close(&folder);
    file_remove_scratch(scratch);
    experiment_free(experiment);
    arena_free(&arena);
    return 0;
}
