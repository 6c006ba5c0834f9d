/* The speed of move generation, on one thread, as the best CPU time of three runs.
 *   bench_perft                   each position against the plain square-by-square generator
 *   bench_perft POSITION PEER...  one against peers. Each PEER is a program that is run as
 *                                 `PEER DEPTH FEN` and prints the count alone on its last line
 *   bench_perft variants          every game; and where its rules are compiled in, what that gains
 */
#include "game/perft.h"
#include "base/clock.h"
#include "games/draughts/draughts.h"
#include "games/draughts/variant.h"
#include "games/fixtures.h"
#include "games/plain_draughts.h"

#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 3, PLAIN_PLIES_LESS = 3 };

struct timing {
    uint64_t leaves;
    double seconds;
};

static const struct work {
    const char *name, *game, *fen;
    int depth;
    uint64_t with_duplicates; /* the count of a peer that lists every route, where one does */
} works[] = {
    {"start", "international", "W:W31-50:B1-20", 11},
    {"woldouby", "international", "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38",
     14},
    {"random178", "international", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46",
     9},
    {"english", "english", "B:W21-32:B1-12", 12, 388623673},
};

static _Noreturn void give_up(const char *subject, const char *fault) {
    fprintf(stderr, "%s %s\n", subject, fault);
    exit(1);
}

static struct timing time_ours(const struct game *game, const char *fen, int depth) {
    struct position position = fixture_position(game, fen);
    uint64_t leaves[PERFT_MAX_DEPTH + 1];
    struct error err;
    double start = clock_thread();
    if (!perft_count(&(struct perft){game, .threads = 1}, &position, depth, leaves, &err))
        give_up(game->name, err.message);
    return (struct timing){leaves[depth], clock_thread() - start};
}

static struct timing time_plain(const struct game *game, const char *fen, int depth) {
    struct position position = fixture_position(game, fen);
    struct plain_position plain = plain_position_of(game, &position);
    double start = clock_thread();
    uint64_t leaves = plain_perft(game, &plain, depth);
    return (struct timing){leaves, clock_thread() - start};
}

static struct timing time_peer(char *peer, const char *fen, int depth) {
    char *argv[] = {peer, (char *)harness_printf("%d", depth), (char *)fen, NULL};
    FILE *output = tmpfile();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    pid_t child;
    struct rusage usage;
    if (!output || posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO) ||
        posix_spawnp(&child, peer, &actions, NULL, argv, environ) ||
        wait4(child, NULL, 0, &usage) < 0)
        give_up(peer, "cannot be run");
    posix_spawn_file_actions_destroy(&actions);
    struct timing timing = {0,
                            (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6};
    rewind(output);
    for (char line[256]; fgets(line, sizeof line, output);)
        timing.leaves = strtoull(line, NULL, 10);
    fclose(output);
    return timing;
}

static void compare(const struct work *work, char *peer) {
    const struct game *game = fixture_game(work->game, NULL);
    int depth = peer ? work->depth : work->depth - PLAIN_PLIES_LESS;
    const char *name = peer ? peer : "the plain generator";
    double ours = INFINITY, theirs = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        struct timing a = time_ours(game, work->fen, depth);
        struct timing b =
            peer ? time_peer(peer, work->fen, depth) : time_plain(game, work->fen, depth);
        if (a.leaves != b.leaves && !(b.leaves > 0 && b.leaves == work->with_duplicates))
            give_up(name, "gives another count");
        ours = fmin(ours, a.seconds);
        theirs = fmin(theirs, b.seconds);
    }
    printf("%-10s depth %2d: %7.3f s against %7.3f s for %s: %.2fx\n", work->name, depth, ours,
           theirs, name, theirs / ours);
}

static void survey(const struct game *game) {
    int depth = 4;
    while (time_ours(game, NULL, depth).leaves < 10000000)
        depth++;
    bool specialised = game->board->ops.piece == variant_piece && variant_of(game)->kernel->only;
    const struct game *general =
        specialised ? draughts_unspecialised(inputs_arena(fixture_inputs()), game) : NULL;
    double rate = 0, general_rate = 0;
    for (int run = 0; run < RUNS; run++) {
        struct timing timing = time_ours(game, NULL, depth);
        rate = fmax(rate, (double)timing.leaves / timing.seconds / 1e6);
        if (general)
            general_rate = fmax(general_rate, (double)timing.leaves /
                                                  time_ours(general, NULL, depth).seconds / 1e6);
    }
    printf("%-14s depth %2d: %5.0f million leaves a second", game->name, depth, rate);
    if (general)
        printf(", rules compiled in; %.0f with them read at run time", general_rate);
    puts("");
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "variants") == 0) {
        const struct game *game;
        for (size_t i = 0; (game = fixture_shipped(i)); i++)
            survey(game);
        return 0;
    }
    bool known = false;
    for (const struct work *work = works; work < works + COUNT_OF(works); work++) {
        if (argc > 1 && strcmp(argv[1], work->name) != 0)
            continue;
        known = true;
        if (argc <= 2)
            compare(work, NULL);
        for (int i = 2; i < argc; i++)
            compare(work, argv[i]);
    }
    if (!known)
        give_up(argv[1], "is none of start, woldouby, random178, english and variants");
    return 0;
}
