/* The serial share of a run: the part of one thread's time in which other threads could only wait.
 *
 *     bench_serial [EXPERIMENT [KEY=VALUE]...]
 *
 * It runs the experiment, by default carcassonne-priors, on one thread up to a whole results.h5,
 * and takes the run apart. Times are of the processor, with the short waits for the disk by the
 * wall clock. A busy machine can only raise the share. docs/reference/performance.md has the model.
 */
#include "base/clock.h"
#include "base/file.h"
#include "experiment/load.h"
#include "pipeline/assemble.h"
#include "pipeline/folder.h"
#include "runner/collector.h"
#include "support/harness.h"
#include "support/host.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROUNDS = 4 };

/* In seconds. */
struct parts {
    double starting, trials, appending, syncing, ending;
    struct assembly_times assembly;
};

static struct error err;

static void note_last_trial(void *when, const struct progress *progress) {
    if (progress->stage == PROGRESS_END)
        *(double *)when = clock_wall();
}

struct journal_copy {
    struct journal journal;
    double seconds;
};

static bool copy_entry(void *context, uint32_t type, uint64_t offset, const struct text *body) {
    struct journal_copy *copy = context;
    double start = clock_thread();
    require_ok(journal_append(&copy->journal, type, body, &offset, &err), &err);
    copy->seconds += clock_thread() - start;
    return true;
}

static double time_appending(const char *path, const char *copy_path) {
    struct journal journal;
    struct journal_copy copy = {0};
    require_ok(journal_open(&journal, path, false, NULL, &err) &&
                   journal_open(&copy.journal, copy_path, true, NULL, &err) &&
                   journal_scan(&journal, copy_entry, &copy, &err),
               &err);
    unlink(copy_path);
    journal_close(&copy.journal);
    journal_close(&journal);
    return copy.seconds;
}

static double clock_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static double time_loading_program(void) {
    double start = clock_children();
    // NOLINTNEXTLINE(cert-env33-c): only our own program
    require(system("'" BUILD_DIR "/boardlab' --version >/dev/null") == 0);
    return clock_children() - start;
}

/* Each of the short parts keeps its best time. */
static void time_short_parts(struct parts *parts, const struct experiment *experiment,
                             struct folder *folder) {
    const char *path = path_join(&folder->arena, folder->path, FOLDER_RESULT);
    double loading = parts->appending = parts->ending = parts->assembly.longest = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        struct assembly_times times;
        double start = clock_thread();
        require_ok(assemble(experiment, &folder->blocks, path, &(struct provenance){"", 1}, false,
                            &times, &err),
                   &err);
        parts->ending = fmin(parts->ending, clock_thread() - start - times.rounds + times.waiting);
        if (times.longest < parts->assembly.longest)
            parts->assembly = times;
        unlink(path);
        loading = fmin(loading, time_loading_program());
        parts->appending =
            fmin(parts->appending, time_appending(folder->blocks.journals[0].path, path));
    }
    parts->starting += loading;
}

/* One thread at a time appends to the journal, while the others go on with their trials. */
static double time_on(const struct parts *parts, int cores) {
    int builders = cores < ASSEMBLY_MOST_THREADS ? cores : ASSEMBLY_MOST_THREADS;
    return parts->starting + fmax(parts->trials / cores, parts->appending) + parts->syncing +
           fmax(parts->assembly.rounds / builders, parts->assembly.longest) + parts->ending;
}

static void print(const struct parts *parts) {
    const struct assembly_times *assembly = &parts->assembly;
    const struct {
        const char *name;
        double seconds;
    } lines[] = {{"starting (serial)", parts->starting},
                 {"the trials", parts->trials},
                 {"  appending to the journal", parts->appending},
                 {"the journal's last sync (serial)", parts->syncing},
                 {"passing the trials to the result", assembly->rounds},
                 {"  each round's longest lane (serial)", assembly->longest},
                 {"  the summaries' lane", assembly->summaries},
                 {"  the metrics' lane", assembly->metrics},
                 {"  the digest's lane", assembly->digest},
                 {"  the file's lane", assembly->file},
                 {"ending the result (serial)", parts->ending}};
    double whole = time_on(parts, 1);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        printf("%-38s %8.3f s %6.2f%%\n", lines[i].name, lines[i].seconds,
               100 * lines[i].seconds / whole);
    printf("figure serial %.2f\n",
           100 * (parts->starting + parts->syncing + assembly->longest + parts->ending) / whole);
    printf("figure appending %.2f\n", 100 * parts->appending / whole);
    printf("figure cores_64 %.0f\n", whole / time_on(parts, 64));
    printf("figure cores_1000 %.0f\n", whole / time_on(parts, 1000));
}

int main(int argc, char **argv) {
    omp_set_num_threads(1);
    struct arena arena = {0};
    const char *scratch = file_make_scratch(&arena, &err);
    require_ok(scratch, &err);
    struct parts parts;
    double start = clock_thread(), last_trial = 0;
    const struct context context = {.progress = note_last_trial, .user = &last_trial};
    const struct host host = {harness_host.studies, &context};
    struct experiment *experiment =
        experiment_load(argc > 1 ? argv[1] : "carcassonne-priors", (const char **)argv + 2,
                        argc > 2 ? (size_t)argc - 2 : 0, &host, &err);
    struct folder folder;
    require_ok(experiment &&
                   folder_open(&folder, scratch, experiment, (struct shard){0}, false, &err),
               &err);
    parts.starting = clock_thread() - start;

    start = clock_thread();
    require_ok(
        collector_run(experiment, &folder.blocks, &(struct collect_options){.threads = 1}, &err),
        &err);
    parts.trials = clock_thread() - start;
    parts.syncing = clock_wall() - last_trial;
    time_short_parts(&parts, experiment, &folder);
    print(&parts);
    folder_close(&folder);
    file_remove_scratch(scratch);
    experiment_free(experiment);
    arena_free(&arena);
    return 0;
}
