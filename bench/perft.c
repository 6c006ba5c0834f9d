/* The speed of move generation, on one thread, as the best CPU time of three runs. Moves are listed
 * and made through the functions that engines call; the last ply is listed and not played.
 *   bench_perft                   each position against the plain square-by-square generator
 *   bench_perft POSITION PEER...  one against peers. Each PEER is a program that is run as
 *                                 `PEER DEPTH FEN` and prints the count alone on its last line
 *   bench_perft international PEER
 *                                 the three international positions against one peer. The figure
 *                                 `perft` is their geometric mean
 *   bench_perft variants          every game; and what a kernel of its own gains
 */
#include "games/rules/perft.h"
#include "base/clock.h"
#include "games/rules/draughts/draughts.h"
#include "games/rules/draughts/variant.h"
#include "games/rules/fixtures.h"
#include "games/rules/peer.h"
#include "games/rules/plain_draughts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RUNS = 3, PLAIN_PLIES_LESS = 3, MOST_PEERS = 8 };

static const struct workload {
    const char *name, *game, *fen;
    int depth;
    uint64_t with_duplicates; /* the count of a peer that lists every route, where one does */
} workloads[] = {
    {"start", "international", "W:W31-50:B1-20", 10},
    {"woldouby", "international", "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38",
     14},
    {"random178", "international", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46",
     8},
    {"english", "english", "B:W21-32:B1-12", 12, 388623673},
};

static struct timing time_ours(const struct game *game, const char *fen, int depth) {
    struct position position = fixture_position(game, fen);
    uint64_t leaves[PERFT_MAX_DEPTH + 1];
    struct error err;
    double start = clock_thread();
    if (!perft_count(&(struct perft){game, .threads = 1}, &position, depth, leaves, &err))
        peer_give_up(game->name, err.message);
    return (struct timing){leaves[depth], clock_thread() - start};
}

static struct timing time_plain(const struct game *game, const char *fen, int depth) {
    struct position position = fixture_position(game, fen);
    struct plain_position plain = plain_position_of(game, &position);
    double start = clock_thread();
    uint64_t leaves = plain_perft(game, &plain, depth);
    return (struct timing){leaves, clock_thread() - start};
}

/* With no peers, against the plain generator. Returns our speed over that of the first. */
static double compare(const struct workload *workload, char **peers, int peer_count) {
    const struct game *game = fixture_game(workload->game, NULL);
    int depth = peer_count ? workload->depth : workload->depth - PLAIN_PLIES_LESS;
    int rivals = peer_count ? peer_count : 1;
    double ours = INFINITY, theirs[MOST_PEERS];
    for (int run = 0; run < RUNS; run++) {
        struct timing a = time_ours(game, workload->fen, depth);
        ours = fmin(ours, a.seconds);
        for (int i = 0; i < rivals; i++) {
            const char *argv[] = {peers[i], harness_printf("%d", depth), workload->fen, NULL};
            struct timing b = peer_count ? peer_time(argv) : time_plain(game, workload->fen, depth);
            if (a.count != b.count && !(b.count > 0 && b.count == workload->with_duplicates))
                peer_give_up(peer_count ? peers[i] : workload->name, "the counts differ");
            theirs[i] = run ? fmin(theirs[i], b.seconds) : b.seconds;
        }
    }
    for (int i = 0; i < rivals; i++)
        printf("%-10s depth %2d: %7.3f s against %7.3f s for %s: %.2fx\n", workload->name, depth,
               ours, theirs[i], peer_count ? peers[i] : "the plain generator", theirs[i] / ours);
    return theirs[0] / ours;
}

static void time_variant(const struct game *game) {
    int depth = 4;
    while (time_ours(game, NULL, depth).count < 10000000)
        depth++;
    bool specialised = game->board->ops.piece == variant_piece && variant_of(game)->kernel->lines;
    const struct game *general =
        specialised ? draughts_unspecialised(inputs_arena(fixture_inputs()), game) : NULL;
    double rate = 0, general_rate = 0;
    for (int run = 0; run < RUNS; run++) {
        struct timing timing = time_ours(game, NULL, depth);
        rate = fmax(rate, (double)timing.count / timing.seconds / 1e6);
        if (general)
            general_rate = fmax(general_rate, (double)timing.count /
                                                  time_ours(general, NULL, depth).seconds / 1e6);
    }
    printf("%-14s depth %2d: %5.0f million leaves a second", game->name, depth, rate);
    if (general)
        printf("; %.0f on the general kernel", general_rate);
    puts("");
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "variants") == 0) {
        const struct game *game;
        for (size_t i = 0; (game = fixture_shipped(i)); i++)
            time_variant(game);
        return 0;
    }
    if (argc > 2 + MOST_PEERS)
        peer_give_up(argv[0], "too many peers");
    int known = 0;
    double product = 1;
    for (const struct workload *workload = workloads; workload < workloads + COUNT_OF(workloads);
         workload++) {
        if (argc > 1 && strcmp(argv[1], workload->name) != 0 &&
            strcmp(argv[1], workload->game) != 0)
            continue;
        known++;
        double speed = compare(workload, argv + (argc > 1 ? 2 : 1), argc > 2 ? argc - 2 : 0);
        product *= speed;
        if (argc > 2)
            printf("figure perft_%s %.2f\n", workload->name, speed);
    }
    if (!known)
        peer_give_up(argv[1],
                     "none of international, start, woldouby, random178, english and variants");
    if (argc > 2)
        printf("figure perft %.2f\n", pow(product, 1.0 / known));
    return 0;
}
