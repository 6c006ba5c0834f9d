/* The speed of the engines and of the tournament around them, on one thread, as the best CPU time
 * of several runs.
 *   bench_engines                 nodes a second, the referee's share, and games a second
 *   bench_engines nodes PEER...   the nodes a second of `alphabeta` and `strong` against those of a
 *                                 Hub engine, started in the current folder; both by the wall clock
 *   bench_engines games PEER      games of alpha-beta, depth 3 v 4. PEER is run as `PEER
 *                                 WHITE_DEPTH BLACK_DEPTH FEN`, plays one game and prints its plies
 *   bench_engines variants        alpha-beta's nodes a second in each variant of draughts, against
 *                                 international
 * Without a PEER, the baseline is alpha-beta on the plain square-by-square generator. */
#include "base/clock.h"
#include "base/file.h"
#include "games/engines/rig.h"
#include "games/match/openings.h"
#include "games/rules/draughts/variant.h"
#include "games/rules/fixtures.h"
#include "games/rules/peer.h"
#include "games/rules/plain_draughts.h"
#include "hdf5/reader.h"
#include "table/format.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS = 3, POSITIONS = 50, OPENING_PLIES = 10, PEER_GAMES = 6, PLAIN_MOST_PLIES = 200 };

#define PLAIN "alpha-beta on the plain generator"
#define MIDDLEGAMES "{file: international-middlegames}"

static _Noreturn void die(const char *message) {
    peer_give_up("bench_engines", message);
}

static const struct opening_set *open_book(struct rig *rig, const char *settings) {
    struct error err;
    const struct game *game = rig_game(rig, "international");
    const struct opening_set *book =
        openings_read(rig_yaml(rig, settings), game, 1, POSITIONS, rig->inputs, &err);
    if (!book)
        die(err.message);
    return book;
}

/* The baseline: alpha-beta on material, over the plain generator. Sets `next` to the best sequel.
 */
static int plain_search(const struct game *game, const struct plain_position *position, int depth,
                        int alpha, int beta, struct plain_position *next, uint64_t *nodes) {
    ++*nodes;
    if (depth == 0) {
        int lead = 0;
        for (int cell = 0; cell < PLAIN_CELLS; cell++)
            lead += (position->colour[cell] == position->mover ? 1 : -1) *
                    ((position->kind[cell] != PIECE_NONE) + (position->kind[cell] == PIECE_KING));
        return lead;
    }
    struct plain_list list = {0};
    plain_moves(game, position, false, &list);
    int best = -GAME_WIN - depth;
    for (size_t i = 0; i < list.count && best < beta; i++) {
        struct plain_position after = plain_play(position, &list.moves[i]), reply;
        int score = -plain_search(game, &after, depth - 1, -beta, best > alpha ? -best : -alpha,
                                  &reply, nodes);
        if (score > best) {
            best = score;
            *next = after;
        }
    }
    free(list.moves);
    return best;
}

static double plain_search_rate(void) {
    struct rig rig = {0};
    const struct opening_set *middlegames = open_book(&rig, MIDDLEGAMES);
    const struct game *game = rig.history.game;
    uint64_t nodes = 0;
    double start = clock_thread();
    for (size_t i = 0; i < POSITIONS; i++) {
        opening_set_play(middlegames, i, game, &rig.history);
        struct plain_position position = plain_position_of(game, &rig.history.position), next;
        plain_search(game, &position, 7, -INT_MAX, INT_MAX, &next, &nodes);
    }
    double seconds = clock_thread() - start;
    rig_free(&rig);
    return (double)nodes / seconds / 1e6;
}

/* It knows no draw rules, so a game is cut off. */
static struct timing plain_game(const struct history *history, const int depths[2]) {
    struct plain_position position = plain_position_of(history->game, &history->position);
    uint64_t plies = 0, nodes = 0;
    double start = clock_thread();
    for (; plies < PLAIN_MOST_PLIES; plies++) {
        struct plain_position next = position;
        plain_search(history->game, &position, depths[position.mover], -INT_MAX, INT_MAX, &next,
                     &nodes);
        if (next.mover == position.mover)
            break;
        position = next;
    }
    return (struct timing){plies, clock_thread() - start};
}

/* Millions of nodes a second over the shipped middlegames. */
static double search_rate(const char *settings, double (*now)(void)) {
    struct rig rig = {0};
    struct error err;
    const struct opening_set *middlegames = open_book(&rig, MIDDLEGAMES);
    const struct game *game = rig.history.game;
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

/* Millions of nodes a second, over positions from 4 to 42 random plies into a game. */
static double variant_rate(const char *name) {
    struct rig rig = {0};
    rig_game(&rig, name);
    struct player player = rig_player(&rig, "{type: alphabeta, nodes: 50000}");
    double nodes = 0, seconds = 0;
    for (size_t i = 0; i < 20; i++) {
        rig_wander(&rig, i, 4 + 2 * i);
        double start = clock_thread();
        nodes += (double)rig_search(&rig, &player).nodes;
        seconds += clock_thread() - start;
    }
    rig_free(&rig);
    return nodes / seconds / 1e6;
}

static void compare_variants(void) {
    const struct game *game;
    const char *slowest = NULL;
    double least = INFINITY;
    for (size_t i = 0; (game = fixture_shipped(i)); i++) {
        if (game->board->ops.piece != variant_piece)
            continue;
        double rate = 0, international = 0;
        for (int run = 0; run < RUNS; run++) {
            rate = fmax(rate, variant_rate(game->name));
            international = fmax(international, variant_rate("international"));
        }
        printf("%-14s %5.1f Mnodes/s against %5.1f: %.2f\n", game->name, rate, international,
               rate / international);
        if (rate / international < least) {
            least = rate / international;
            slowest = game->name;
        }
    }
    printf("slowest variant: %s, at %.2f of international\n", slowest, least);
    printf("figure slowest_variant %.2f\n", least);
}

struct pace {
    double games, plies; /* a second */
};

/* Of a whole `boardlab run`: openings, referee, journal, summaries and the result file. */
static struct pace tournament_pace(const char *engines, int trials) {
    struct arena arena = {0};
    struct error err;
    const char *folder = file_make_scratch(&arena, &err);
    if (!folder)
        die(err.message);
    const char *file = path_join(&arena, folder, "bench.yaml"),
               *out = path_join(&arena, folder, "out");
    const char *yaml = arena_printf(&arena,
                                    "{kind: tournament, seed: 1, trials: %d, game: international, "
                                    "openings: {random_plies: %d}, engines: %s}",
                                    trials, OPENING_PLIES, engines);
    if (!file_write(file, yaml, strlen(yaml), &err))
        die(err.message);
    const char *program = BUILD_DIR "/boardlab";
    const char *const argv[] = {program, "run", file,      "-o",          out,
                                "-j1",   "-q",  "--force", "--no-report", NULL};
    double seconds = INFINITY;
    for (int run = 0; run < RUNS; run++)
        seconds = fmin(seconds, peer_time(argv).seconds);
    struct reader *reader = reader_open(path_join(&arena, out, "results.h5"), &err);
    struct table *summary = reader ? reader_rows(reader, "summary", ROWS_ALL, &err) : NULL;
    if (!summary)
        die(err.message);
    struct pace pace = {2 * trials / seconds,
                        2 * trials * table_real(summary, 0, "plies") / seconds};
    table_free(summary);
    reader_close(reader);
    file_remove_scratch(folder);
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
    struct pace random = tournament_pace("{a: random, b: random}", 100000);
    double overhead = overhead_per_ply(random);
    printf("\nrandom v random: %.0f games/s; referee and storage at most %.0f ns a ply\n",
           random.games, 1e9 * overhead);
    static const char *const types[] = {"minimax", "alphabeta"};
    for (int i = 0; i < 2; i++) {
        int trials = i ? 600 : 120;
        struct pace uneven =
            tournament_pace(harness_printf("[{type: %s, depth: [3, 4]}]", types[i]), trials);
        struct pace even = tournament_pace(
            harness_printf("[{name: [a, b], type: %s, depth: 4}]", types[i]), trials / 2);
        printf("%-9s depth 3 v 4: %5.0f games/s, random is %3.0fx; depth 4: referee and storage at "
               "most %.1f%%\n",
               types[i], uneven.games, random.games / uneven.games, 100 * overhead * even.plies);
    }
}

static void compare_nodes(char **words) {
    struct text peer = {0};
    text_add(&peer, "{type: hub, move_time: 0.02, command: [");
    for (char **word = words; *word; word++) {
        format_json_text(&peer, *word);
        text_add(&peer, word[1] ? ", " : "]}");
    }
    const char *other = *words ? "peer" : "plain";
    double theirs = *words ? search_rate(text_string(&peer), clock_wall) : plain_search_rate();
    printf("figure %s_mnodes %.2f\n", other, theirs);
    static const char *const players[][2] = {{"alphabeta", "{type: alphabeta, depth: 10}"},
                                             {"strong", "{type: strong, move_time: 0.02}"}};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        const char *name = players[i][0];
        double ours = search_rate(players[i][1], *words ? clock_wall : clock_thread);
        printf("%s: %.1f Mnodes/s against %.1f for %s: %.2fx\n", name, ours, theirs,
               *words ? *words : PLAIN, ours / theirs);
        printf("figure %s_mnodes %.2f\nfigure %s_vs_%s %.2f\n", name, ours, name, other,
               ours / theirs);
    }
    text_free(&peer);
}

/* The peer plays the tournament's first few games. Its games may be longer or shorter than ours, so
 * plies are compared too. */
static void compare_games(const char *peer) {
    struct rig rig = {0};
    const struct opening_set *book =
        open_book(&rig, harness_printf("{random_plies: %d}", OPENING_PLIES));
    const struct game *game = rig.history.game;
    struct timing total = {0};
    for (int i = 0; i < PEER_GAMES; i++) {
        opening_set_play(book, (size_t)i / 2, game, &rig.history);
        const int depths[] = {3 + i % 2, 4 - i % 2};
        const char *argv[] = {peer, harness_printf("%d", depths[0]),
                              harness_printf("%d", depths[1]),
                              fixture_fen(game, &rig.history.position), NULL};
        struct timing one = peer ? peer_time(argv) : plain_game(&rig.history, depths);
        total.count += one.count + OPENING_PLIES;
        total.seconds += one.seconds;
    }
    rig_free(&rig);
    struct pace theirs = {PEER_GAMES / total.seconds, (double)total.count / total.seconds};
    struct pace ours = tournament_pace("[{type: alphabeta, depth: [3, 4]}]", 1000);
    printf("alphabeta 3 v 4: %.0f games/s against %.3g for %s: %.0fx, and by plies %.0fx\n",
           ours.games, theirs.games, peer ? peer : PLAIN, ours.games / theirs.games,
           ours.plies / theirs.plies);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        if (strcmp(argv[1], "nodes") == 0)
            compare_nodes(argv + 2);
        else if (strcmp(argv[1], "games") == 0 && argc <= 3)
            compare_games(argv[2]);
        else if (strcmp(argv[1], "variants") == 0 && argc == 2)
            compare_variants();
        else
            die("usage: bench_engines [variants | nodes [PEER...] | games [PEER]]");
        return 0;
    }
    static const char *const players[] = {
        "{type: minimax, depth: 6}",
        "{type: alphabeta, depth: 9}",
        "{type: alphabeta, depth: 7, eval: positional}",
        "{type: pvs, nodes: 100000, eval: positional}",
        "{type: strong, nodes: 100000}",
        "{type: mcts, nodes: 100000}",
    };
    for (size_t i = 0; i < sizeof players / sizeof *players; i++)
        printf("%6.1f Mnodes/s  %s\n", search_rate(players[i], clock_thread), players[i]);
    measure_tournaments();
    return 0;
}
