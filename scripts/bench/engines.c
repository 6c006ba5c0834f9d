/* The speed of the engines and of the tournament around them, on one thread, as the best CPU time
 * of several runs.
 *   bench_engines               nodes a second, the referee's share, and games a second
 *   bench_engines COMMAND...    alpha-beta's nodes a second against those of a Hub engine, which
 *                               is started in the current folder and timed by the wall clock */
#include "base/clock.h"
#include "base/file.h"
#include "engine/rig.h"
#include "match/openings.h"
#include "report/format.h"
#include "store/reader.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 3, POSITIONS = 50 };

static _Noreturn void die(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

/* Millions of nodes a second over the shipped middlegames. */
static double search_rate(const char *settings, double (*now)(void)) {
    struct rig rig = {0};
    struct error err;
    const struct game *game = rig_game(&rig, "international");
    const struct opening_set *middlegames = openings_read(
        rig_yaml(&rig, "{file: international-middlegames}"), game, 1, POSITIONS, rig.inputs, &err);
    if (!middlegames)
        die(err.message);
    struct player player = rig_player(&rig, settings);
    struct search_request request = {
        .player = &player, .history = &rig.history, .limits = &player.limits};
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        double nodes = 0, seconds = 0;
        for (size_t i = 0; i < POSITIONS; i++) {
            opening_set_play(middlegames, i, game, &rig.history);
            struct search_result result;
            if (!engine_new_game(&rig.engine, &player, &err))
                die(err.message);
            double start = now();
            if (!engine_search(&rig.engine, &request, &result, &err) || result.fault)
                die("a search failed");
            seconds += now() - start;
            nodes += (double)result.nodes;
        }
        best = fmax(best, nodes / seconds / 1e6);
    }
    rig_free(&rig);
    return best;
}

static double run_boardlab(const char *const *argv) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t pid;
    int status;
    struct rusage usage;
    if (posix_spawn(&pid, BUILD_DIR "/boardlab", &actions, NULL, (char *const *)argv, environ) !=
            0 ||
        wait4(pid, &status, 0, &usage) != pid || status != 0)
        die("boardlab failed");
    posix_spawn_file_actions_destroy(&actions);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

struct pace {
    double games, plies; /* a second */
};

/* Of a whole `boardlab run`: openings, referee, journal, summaries and the result file. */
static struct pace tournament_pace(const char *folder, const char *engines, int trials) {
    struct arena arena = {0};
    struct error err;
    const char *file = path_join(&arena, folder, "bench.yaml"),
               *out = path_join(&arena, folder, "out");
    const char *yaml = arena_printf(&arena,
                                    "{kind: tournament, seed: 1, trials: %d, game: international, "
                                    "openings: {random_plies: 10}, engines: %s}",
                                    trials, engines);
    if (!file_write(file, yaml, strlen(yaml), &err))
        die(err.message);
    const char *const argv[] = {"boardlab", "run", file,      "-o",          out,
                                "-j1",      "-q",  "--force", "--no-report", NULL};
    double seconds = INFINITY;
    for (int run = 0; run < RUNS; run++)
        seconds = fmin(seconds, run_boardlab(argv));
    struct reader *reader = reader_open(path_join(&arena, out, "results.h5"), &err);
    struct table *summary = reader ? reader_rows(reader, "summary", ROWS_ALL, &err) : NULL;
    if (!summary)
        die(err.message);
    struct pace pace = {2 * trials / seconds,
                        2 * trials * table_real(summary, 0, "plies") / seconds};
    table_free(summary);
    reader_close(reader);
    arena_free(&arena);
    return pace;
}

/* Random against random is the referee and the storage with next to nothing else, but for a reading
 * of the clock, which only searches get at each move. */
static double overhead_per_ply(struct pace random) {
    enum { READINGS = 1000000 };
    double start = clock_thread();
    for (int i = 0; i < READINGS; i++)
        clock_wall();
    return 1 / random.plies + (clock_thread() - start) / READINGS;
}

static void measure_tournaments(void) {
    struct arena arena = {0};
    struct error err;
    const char *folder = file_make_scratch(&arena, &err);
    if (!folder)
        die(err.message);
    struct pace random = tournament_pace(folder, "{a: random, b: random}", 40000);
    double overhead = overhead_per_ply(random);
    printf("\nrandom v random: %.0f games/s; referee and storage at most %.0f ns a ply\n",
           random.games, 1e9 * overhead);
    static const char *const types[] = {"minimax", "alphabeta"};
    for (int i = 0; i < 2; i++) {
        int trials = i ? 600 : 120;
        struct pace uneven = tournament_pace(
            folder, arena_printf(&arena, "[{type: %s, depth: [3, 4]}]", types[i]), trials);
        struct pace even = tournament_pace(
            folder, arena_printf(&arena, "[{name: [a, b], type: %s, depth: 4}]", types[i]),
            trials / 2);
        printf("%-9s depth 3 v 4: %5.0f games/s, random is %3.0fx; depth 4: referee and storage at "
               "most %.1f%%\n",
               types[i], uneven.games, random.games / uneven.games, 100 * overhead * even.plies);
    }
    file_remove_scratch(folder);
    arena_free(&arena);
}

static void measure_against(char **words) {
    struct text peer = {0};
    text_add(&peer, "{type: hub, nodes: 300000, command: [");
    for (; *words; words++) {
        format_json_text(&peer, *words);
        text_add(&peer, words[1] ? ", " : "]}");
    }
    double theirs = search_rate(text_string(&peer), clock_wall);
    double ours = search_rate("{type: alphabeta, depth: 10}", clock_wall);
    printf("alphabeta %.1f Mnodes/s, peer %.1f Mnodes/s: %.1fx\n", ours, theirs, ours / theirs);
    text_free(&peer);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        measure_against(argv + 1);
        return 0;
    }
    static const char *const players[] = {
        "{type: minimax, depth: 6}",
        "{type: alphabeta, depth: 9}",
        "{type: alphabeta, depth: 7, eval: positional}",
        "{type: pvs, nodes: 100000, eval: positional}",
        "{type: mcts, nodes: 100000}",
    };
    for (size_t i = 0; i < sizeof players / sizeof *players; i++)
        printf("%6.1f Mnodes/s  %s\n", search_rate(players[i], clock_thread), players[i]);
    measure_tournaments();
    return 0;
}
