/* The WFC solver's speed on one core, as ratios within one run.
 *
 *     bench_wfc [--corpus DIR] [--peer COMMAND] [GROUP]...
 *
 * The groups `shipped`, `tiled`, `large` and `overlapping` compare the solver with a baseline, and
 * `whole` compares whole runs of the tiled cases with it. All but the first need DIR, a checkout of
 * mxgmn's WaveFunctionCollapse. So does `single`, which compares a generator with eight maps side
 * by side. `priors` and `size` compare the solver with itself, and `run` a whole run with its
 * solver. Lines `figure KEY NUMBER` are for scripts/bench.sh. The baseline is the tests' plain
 * solver, or else a peer, run as `COMMAND FILE SECONDS`. It makes single attempts for about that
 * long and prints the CPU milliseconds that one took. FILE holds numbers: width, height, periodic
 * and the count of tiles; each tile's weight; for each tile, and each of north, east, south and
 * west, a count and the tiles allowed there; then any number of `x y tile` that are banned from the
 * start. */
#include "base/clock.h"
#include "base/file.h"
#include "base/mem.h"
#include "experiment/load.h"
#include "studies/studies.h"
#include "support/host.h"
#include "wfc/fixture.h"
#include "wfc/model/bits.h"
#include "wfc/solver/plain.h"
#include "wfc/study/generator.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROUNDS = 5, LONG_ROUNDS = 3, RUN_TRIALS = 2000, WHOLE_TRIALS = 20000 };

#define ROUND_SECONDS 0.1

struct bench_case {
    const char *group, *name;
    const char *file; /* below the corpus; NULL for a shipped tileset */
    const char *settings;
};

#define OVERLAPPING(name, more)                                                                    \
    { "overlapping", name, "samples/" name ".png", "size: 48\nperiodic: true\n" more }

static const struct bench_case cases[] = {
    {"shipped", "carcassonne-roads 32", NULL, "tileset: carcassonne-roads\nsize: 32"},
    {"shipped", "carcassonne 32 p", NULL, "tileset: carcassonne\nsize: 32\nperiodic: true"},
    {"tiled", "Knots/Standard 24 p", "tilesets/Knots.xml", "subset: Standard\nperiodic: true"},
    {"tiled", "Circuit/Turnless 34 p", "tilesets/Circuit.xml",
     "subset: Turnless\nsize: 34\nperiodic: true"},
    {"tiled", "Castle 20", "tilesets/Castle.xml", "size: 20"},
    {"tiled", "Summer 20", "tilesets/Summer.xml", "size: 20"},
    {"tiled", "Rooms 30", "tilesets/Rooms.xml", "size: 30"},
    {"large", "Knots/Standard 128 p", "tilesets/Knots.xml",
     "subset: Standard\nsize: 128\nperiodic: true"},
    OVERLAPPING("Village", "symmetry: 2"),
    OVERLAPPING("Knot", ""),
    OVERLAPPING("Dungeon", ""),
    OVERLAPPING("Flowers", "symmetry: 2\nground: true"),
    OVERLAPPING("Skyline", "symmetry: 2\nground: true"),
    OVERLAPPING("Lake", ""),
};

struct options {
    const char *corpus, *peer;
};

static _Noreturn void give_up(const char *message) {
    fprintf(stderr, "bench_wfc: %s\n", message);
    exit(2);
}

static void print_figure(const char *key, double value) {
    printf("figure maps_%s %#.3g\n", key, value);
}

static struct fixture open_case(const char *key, const char *path, const char *settings) {
    struct fixture fixture =
        path ? fixture_try("%s: '%s'\n%s", key, path, settings) : fixture_try("%s", settings);
    if (!fixture.point)
        give_up(fixture.err.message);
    return fixture;
}

/* Makes maps until there are so many or the time is up, and returns the CPU milliseconds that one
 * took. The solver is made inside the timing, so its caches start cold. */
static double time_maps(const struct wfc_point *point, size_t batch, uint64_t most,
                        double seconds) {
    double start = clock_thread();
    struct wfc_solver *solver = wfc_solver_for_batch(&point->problem, batch);
    uint64_t trials = 0;
    do {
        struct rng rngs[WFC_MAX_BATCH];
        struct wfc_run runs[WFC_MAX_BATCH];
        for (size_t i = 0; i < batch; i++)
            rngs[i] = wfc_trial_stream(point, trials++);
        wfc_solve_batch(solver, rngs, batch, runs);
    } while (trials < most && clock_thread() - start < seconds);
    wfc_solver_free(solver);
    return 1e3 * (clock_thread() - start) / (double)trials;
}

static double time_ours(const struct wfc_point *point, double seconds) {
    return time_maps(point, wfc_best_batch(&point->problem), UINT64_MAX, seconds);
}

static double time_plain(const struct wfc_point *point) {
    uint16_t *map = mem_alloc(wfc_cell_count(&point->problem), sizeof *map);
    double start = clock_thread();
    uint64_t trials = 0;
    do
        plain_solve(&point->problem, wfc_trial_stream(point, trials++), map);
    while (clock_thread() - start < ROUND_SECONDS);
    free(map);
    return 1e3 * (clock_thread() - start) / (double)trials;
}

static void describe_problem(struct text *out, const struct wfc_problem *problem) {
    const struct wfc_model *model = problem->model;
    size_t states = model->state_count;
    text_printf(out, "%u %u %d %zu\n", problem->width, problem->height, problem->periodic, states);
    for (size_t state = 0; state < states; state++)
        text_printf(out, "%.17g\n", problem->weights[model->states[state].tile]);
    for (size_t set = 0; set < states * WFC_SIDES; set++) {
        const uint64_t *allowed = wfc_allowed(model, set / WFC_SIDES, set % WFC_SIDES);
        text_printf(out, "%zu", bits_count(allowed, model->words));
        for (size_t other = 0; other < states; other++)
            if (bits_has(allowed, other))
                text_printf(out, " %zu", other);
        text_add_char(out, '\n');
    }
    for (size_t i = 0; i < problem->restriction_count; i++) {
        const struct wfc_restriction *restriction = &problem->restrictions[i];
        for (size_t j = 0; j < (size_t)restriction->width * restriction->height * states; j++)
            if (!bits_has(restriction->states, j % states))
                text_printf(out, "%zu %zu %zu\n", restriction->x + j / states % restriction->width,
                            restriction->y + j / states / restriction->width, j % states);
    }
}

static double time_peer(const struct wfc_point *point, const char *peer) {
    char path[] = "/tmp/bench-wfc-XXXXXX", answer[64] = "";
    struct text text = {0};
    describe_problem(&text, &point->problem);
    int fd = mkstemp(path);
    if (fd < 0 || !file_write_all(fd, text.bytes, text.size) || close(fd) != 0)
        give_up("cannot write the problem for the peer");
    text_truncate(&text, 0);
    text_printf(&text, "%s %s %g", peer, path, ROUND_SECONDS);
    FILE *pipe = popen(text.bytes, "r"); // NOLINT(cert-env33-c): the user gave the command
    bool ran = pipe && fgets(answer, sizeof answer, pipe);
    ran = pipe && pclose(pipe) == 0 && ran;
    unlink(path);
    text_free(&text);
    double milliseconds = strtod(answer, NULL);
    if (!ran || !(milliseconds > 0))
        give_up("the peer printed no time");
    return milliseconds;
}

/* Both sides take turns, and each keeps its best round. Returns the ratio. */
static double compare(const struct bench_case *c, const struct options *options) {
    struct arena arena = {0};
    struct fixture fixture =
        open_case(strcmp(c->group, "overlapping") == 0 ? "sample" : "tileset",
                  c->file ? path_join(&arena, options->corpus, c->file) : NULL, c->settings);
    double ours = INFINITY, theirs = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        ours = fmin(ours, time_ours(fixture.point, ROUND_SECONDS));
        if (options->peer || round == 0)
            theirs = fmin(theirs, options->peer ? time_peer(fixture.point, options->peer)
                                                : time_plain(fixture.point));
    }
    printf("%-24s %6zu %10.4f %10.1f %12.3f %8.1fx\n", c->name,
           fixture.point->problem.model->state_count, ours,
           1e6 * ours / (double)wfc_cell_count(&fixture.point->problem), theirs, theirs / ours);
    fixture_close(&fixture);
    arena_free(&arena);
    return theirs / ours;
}

static void compare_group(const char *group, const struct options *options) {
    double logs = 0, count = 0;
    printf("%-24s %6s %10s %10s %12s %9s\n", group, "tiles", "ms", "ns a cell",
           options->peer ? "peer, ms" : "plain, ms", "ratio");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (strcmp(cases[i].group, group) != 0)
            continue;
        if (cases[i].file && !options->corpus)
            give_up("this group needs --corpus");
        double ratio = compare(&cases[i], options);
        if (options->peer && strcmp(cases[i].name, "Lake") == 0)
            print_figure("lake", ratio);
        logs += log(ratio);
        count++;
    }
    if (count == 0)
        give_up("the groups are shipped, tiled, large, overlapping, whole, single, priors, size "
                "and run");
    printf("%-66s %8.1fx\n", "geometric mean", exp(logs / count));
    if (options->peer)
        print_figure(group, exp(logs / count));
}

/* Times one map at a time if `singly`, and otherwise as many as the solver likes. Returns the
 * ratio. */
static double compare_cells(const char *what, const char *first, const char *second, bool singly) {
    struct fixture fixtures[] = {open_case(NULL, NULL, first), open_case(NULL, NULL, second)};
    double best[] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * LONG_ROUNDS; i++) {
        const struct wfc_point *point = fixtures[i % 2].point;
        size_t batch = singly ? 1 : wfc_best_batch(&point->problem);
        best[i % 2] =
            fmin(best[i % 2], 1e6 * time_maps(point, batch, UINT64_MAX, 4 * ROUND_SECONDS) /
                                  (double)wfc_cell_count(&point->problem));
    }
    printf("%s, %s: %.1f against %.1f ns a cell, %.2fx the time\n", what,
           singly ? "one map at a time" : "maps side by side", best[0], best[1], best[0] / best[1]);
    fixture_close(&fixtures[0]);
    fixture_close(&fixtures[1]);
    return best[0] / best[1];
}

/* Returns the greater of the two tilesets' ratios. */
static double compare_sizes(bool singly) {
    double roads = compare_cells("carcassonne-roads, 1024x1024 against 64x64",
                                 "tileset: carcassonne-roads\nsize: 1024",
                                 "tileset: carcassonne-roads\nsize: 64", singly);
    return fmax(roads, compare_cells("carcassonne, 1024x1024 against 64x64",
                                     "tileset: carcassonne\nsize: 1024",
                                     "tileset: carcassonne\nsize: 64", singly));
}

static void shell(const char *command) {
    if (system(command) != 0) // NOLINT(cert-env33-c): only our own program and folder
        give_up(command);
}

static double children_seconds(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

/* The program on one thread, from its start to a whole results.h5. Its CPU time includes the
 * kernel's, and its wall time the waits for the disk too. */
static void compare_run(void) {
    struct arena arena = {0};
    struct error err;
    char folder[] = "/tmp/bench-wfc-XXXXXX";
    const char *trials = arena_printf(&arena, "trials=%d", RUN_TRIALS);
    struct experiment *experiment =
        experiment_load("carcassonne-priors", &trials, 1, &harness_host, &err);
    if (!experiment || !mkdtemp(folder))
        give_up(experiment ? "cannot make a folder" : err.message);
    double whole = INFINITY, wall = INFINITY, solver = INFINITY;
    for (int round = 0; round < LONG_ROUNDS; round++) {
        double start = clock_wall(), used = children_seconds(), seconds = 0;
        shell(arena_printf(
            &arena,
            "'%s/boardlab' run carcassonne-priors --set %s -j 1 -q --no-report -o %s >/dev/null",
            BUILD_DIR, trials, folder));
        wall = fmin(wall, clock_wall() - start);
        whole = fmin(whole, children_seconds() - used);
        shell(arena_printf(&arena, "rm -r %s", folder));
        for (size_t i = 0; i < experiment->point_count; i++)
            seconds += time_maps(experiment->points[i].data, WFC_MAX_BATCH, RUN_TRIALS, INFINITY) *
                       RUN_TRIALS / 1e3;
        solver = fmin(solver, seconds);
    }
    printf("carcassonne-priors, %s: %.2f s of solving; in all %.2f s of CPU time, %.2fx, and %.2f "
           "s of wall time, %.2fx\n",
           trials, solver, whole, whole / solver, wall, wall / solver);
    experiment_free(experiment);
    arena_free(&arena);
}

static struct fixture open_tiled(const struct bench_case *c, const struct options *options,
                                 struct arena *arena) {
    if (!options->corpus)
        give_up("this group needs --corpus");
    return open_case("tileset", path_join(arena, options->corpus, c->file), c->settings);
}

/* The CPU milliseconds for a trial of `boardlab run`, from its start to a whole results.h5. */
static double time_whole_run(const struct bench_case *c, const struct options *options) {
    struct arena arena = {0};
    char folder[] = "/tmp/bench-wfc-XXXXXX";
    char *tileset = realpath(path_join(&arena, options->corpus, c->file), NULL);
    FILE *file =
        tileset && mkdtemp(folder) ? fopen(path_join(&arena, folder, "e.yaml"), "we") : NULL;
    if (!file)
        give_up("cannot write an experiment");
    fprintf(file, "kind: wfc\ntrials: %d\ntileset: '%s'\n%s\n", WHOLE_TRIALS, tileset, c->settings);
    fclose(file);
    double start = children_seconds();
    shell(arena_printf(&arena, "'%s/boardlab' run %s/e.yaml -j 1 -q --no-report -o %s/e >/dev/null",
                       BUILD_DIR, folder, folder));
    double seconds = children_seconds() - start;
    shell(arena_printf(&arena, "rm -r %s", folder));
    free(tileset);
    arena_free(&arena);
    return 1e3 * seconds / WHOLE_TRIALS;
}

static void compare_whole_runs(const struct options *options) {
    struct arena arena = {0};
    double logs = 0, count = 0;
    printf("%-24s %10s %12s %9s\n", "whole", "ms", options->peer ? "peer, ms" : "plain, ms",
           "ratio");
    for (const struct bench_case *c = cases; c < cases + COUNT_OF(cases); c++) {
        if (strcmp(c->group, "tiled") != 0)
            continue;
        struct fixture fixture = open_tiled(c, options, &arena);
        double ours = INFINITY, theirs = INFINITY;
        for (int round = 0; round < 2; round++) {
            ours = fmin(ours, time_whole_run(c, options));
            theirs = fmin(theirs, options->peer ? time_peer(fixture.point, options->peer)
                                                : time_plain(fixture.point));
        }
        printf("%-24s %10.4f %12.3f %8.1fx\n", c->name, ours, theirs, theirs / ours);
        logs += log(theirs / ours);
        count++;
        fixture_close(&fixture);
    }
    printf("%-48s %8.1fx\n", "geometric mean", exp(logs / count));
    if (options->peer)
        print_figure("whole_run", exp(logs / count));
    arena_free(&arena);
}

/* The CPU milliseconds for a map from a new generator, which is asked for every `stride`-th trial.
 */
static double time_generator(const struct wfc_point *point, uint64_t stride) {
    double start = clock_thread();
    struct wfc_generator generator = {.point = point, .problem = point->problem};
    struct error err;
    uint64_t maps = 0;
    do
        wfc_generate(&generator, stride * maps++, &err);
    while (maps % WFC_MAX_BATCH != 0 || clock_thread() - start < ROUND_SECONDS);
    wfc_generator_free(&generator);
    return 1e3 * (clock_thread() - start) / (double)maps;
}

/* A generator makes maps ahead if it is asked for trials in order, and otherwise cannot. */
static void compare_single_maps(const struct options *options) {
    struct arena arena = {0};
    double logs[2] = {0}, count = 0;
    printf("%-24s %10s %12s %9s\n", "single", "eight, ms", "out of order", "in order");
    for (const struct bench_case *c = cases; c < cases + COUNT_OF(cases); c++) {
        if (strcmp(c->group, "tiled") != 0)
            continue;
        struct fixture fixture = open_tiled(c, options, &arena);
        double eight = INFINITY, apart = INFINITY, in_order = INFINITY;
        for (int round = 0; round < LONG_ROUNDS; round++) {
            eight = fmin(eight, time_ours(fixture.point, ROUND_SECONDS));
            apart = fmin(apart, time_generator(fixture.point, 2));
            in_order = fmin(in_order, time_generator(fixture.point, 1));
        }
        printf("%-24s %10.4f %11.2fx %8.2fx\n", c->name, eight, apart / eight, in_order / eight);
        logs[0] += log(apart / eight);
        logs[1] += log(in_order / eight);
        count++;
        fixture_close(&fixture);
    }
    printf("%-35s %11.2fx %8.2fx\n", "geometric mean", exp(logs[0] / count), exp(logs[1] / count));
    print_figure("single_out_of_order", exp(logs[0] / count));
    print_figure("single_in_order", exp(logs[1] / count));
    arena_free(&arena);
}

static void run_group(const char *group, const struct options *options) {
    if (strcmp(group, "priors") == 0) {
        compare_cells("ores against carcassonne-roads, 64x64", "tileset: ores\nsize: 64",
                      "tileset: carcassonne-roads\nsize: 64", false);
    } else if (strcmp(group, "size") == 0) {
        compare_sizes(true);
        print_figure("size", compare_sizes(false));
    } else if (strcmp(group, "run") == 0) {
        compare_run();
    } else if (strcmp(group, "whole") == 0) {
        compare_whole_runs(options);
    } else if (strcmp(group, "single") == 0) {
        compare_single_maps(options);
    } else {
        compare_group(group, options);
    }
}

int main(int argc, char **argv) {
    struct options options = {0};
    setlinebuf(stdout);
    int first = 1;
    for (; first + 1 < argc && argv[first][0] == '-'; first += 2) {
        if (strcmp(argv[first], "--corpus") == 0)
            options.corpus = argv[first + 1];
        else if (strcmp(argv[first], "--peer") == 0)
            options.peer = argv[first + 1];
        else
            give_up("usage: bench_wfc [--corpus DIR] [--peer COMMAND] [GROUP]...");
    }
    for (int i = first; i < argc; i++)
        run_group(argv[i], &options);
    static const char *const usual[] = {"shipped", "priors",      "size",  "run",
                                        "tiled",   "overlapping", "whole", "single"};
    for (size_t i = 0; first == argc && i < (options.corpus ? COUNT_OF(usual) : 4); i++)
        run_group(usual[i], &options);
    return 0;
}
