/* A tournament's summary tables, from its games as they stream by. */
#include "study/tournament/tournament.h"

#include "base/mem.h"
#include "study/columns.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRACE_STEPS = 256 }; /* of the SPRT's path are kept, at most; an even number */

/* What is summed over one trial's games: over all of them, and over each player's. */
enum { PLAY_DRAWS, PLAY_PLIES, PLAY_MOVES, PLAY_CHOICES, PLAY_WIDTH };
enum { OWN_MOVES, OWN_NODES, OWN_SECONDS, OWN_POINTS, OWN_GAMES, OWN_WIDTH };

struct trial_sums {
    double play[PLAY_WIDTH];
    double own[ROSTER_MAX_PLAYERS][OWN_WIDTH];
};

struct summary {
    const struct tournament *tournament;
    struct arena arena;
    struct standings standings;
    struct pair_result *results; /* scratch for one trial */
    struct clusters play, *own;
    int64_t *forfeits; /* by player */
    struct names reasons;
    int64_t reason_counts[64];

    double llr;
    double *trace; /* the ratio after each `stride` trials */
    uint64_t stride;
};

/* The player who has `side` in a row of the trial. */
static size_t player_of(const struct tournament *tournament, size_t row, size_t side) {
    const struct pairing *pairing = &tournament->pairings[row / 2];
    return side == row % 2 ? pairing->player : pairing->opponent;
}

/* Without a record, every sum is 0. */
static void sum_trial(const struct tournament *tournament, const struct record *record,
                      struct trial_sums *sums) {
    memset(sums->play, 0, sizeof sums->play);
    memset(sums->own, 0, tournament->setup.roster.count * sizeof *sums->own);
    for (size_t row = 0; record && row < 2 * tournament->pairing_count; row++) {
        const union value *game = record_row(record, 0, row);
        int64_t result = game[GAMES_RESULT].integer;
        sums->play[PLAY_DRAWS] += result == GAME_DRAWN;
        sums->play[PLAY_PLIES] += (double)game[GAMES_PLIES].integer;
        sums->play[PLAY_CHOICES] += (double)game[GAMES_CHOICES].integer;
        for (size_t side = 0; side < 2; side++) {
            double *own = sums->own[player_of(tournament, row, side)];
            sums->play[PLAY_MOVES] += (double)game[GAMES_MOVES + side].integer;
            own[OWN_MOVES] += (double)game[GAMES_MOVES + side].integer;
            own[OWN_NODES] += (double)game[GAMES_NODES + side].integer;
            own[OWN_SECONDS] += game[GAMES_SECONDS + side].real;
            own[OWN_POINTS] += (double)(side ? GAME_WON - result : result);
            own[OWN_GAMES]++;
        }
    }
}

void tournament_metrics(const void *point, const struct record *record, struct metrics *out) {
    const struct tournament *tournament = point;
    struct trial_sums sums;
    sum_trial(tournament, record, &sums);
    double games = record ? 2 * (double)tournament->pairing_count : NAN;
    metrics_add(out, "draws", sums.play[PLAY_DRAWS] / games);
    metrics_add(out, "plies", sums.play[PLAY_PLIES] / games);
    for (size_t i = 0; i < tournament->setup.roster.count; i++) {
        const double *own = sums.own[i];
        const char *player = tournament->setup.roster.players[i].name;
        char name[ROSTER_MAX_NAME + 16];
        snprintf(name, sizeof name, "score.%s", player);
        metrics_add(out, name, record ? own[OWN_POINTS] / (2 * own[OWN_GAMES]) : NAN);
        snprintf(name, sizeof name, "nodes.%s", player);
        metrics_add(out, name, own[OWN_MOVES] > 0 ? own[OWN_NODES] / own[OWN_MOVES] : NAN);
    }
}

void *tournament_summary_new(const void *point) {
    const struct tournament *tournament = point;
    size_t players = tournament->setup.roster.count, cycle = tournament->setup.cycle;
    struct summary *summary = mem_alloc(1, sizeof *summary);
    struct arena *arena = &summary->arena;
    summary->tournament = tournament;
    summary->results = arena_alloc(arena, tournament->pairing_count, sizeof *summary->results);
    summary->own = arena_alloc(arena, players, sizeof *summary->own);
    summary->forfeits = arena_alloc(arena, players, sizeof *summary->forfeits);
    summary->trace = arena_alloc(arena, TRACE_STEPS, sizeof *summary->trace);
    summary->stride = 1;
    standings_init(&summary->standings, players, tournament->pairings, tournament->pairing_count,
                   cycle);
    clusters_init(&summary->play, PLAY_WIDTH, cycle);
    for (size_t i = 0; i < players; i++)
        clusters_init(&summary->own[i], OWN_WIDTH, cycle);
    return summary;
}

static void count_endings(struct summary *summary, const struct record *record) {
    for (size_t row = 0; row < 2 * summary->tournament->pairing_count; row++) {
        const union value *game = record_row(record, 0, row);
        const char *reason = game[GAMES_REASON].text;
        size_t index = names_add(&summary->reasons, reason);
        if (index < COUNT_OF(summary->reason_counts))
            summary->reason_counts[index]++;
        if (referee_is_forfeit(reason))
            summary->forfeits[player_of(summary->tournament, row,
                                        game[GAMES_RESULT].integer == GAME_WON)]++;
    }
}

/* When the trace is full, every other step is dropped. */
static void trace_llr(struct summary *summary, uint64_t trials) {
    if (trials > summary->stride * TRACE_STEPS) {
        for (size_t i = 0; i < TRACE_STEPS / 2; i++)
            summary->trace[i] = summary->trace[2 * i + 1];
        summary->stride *= 2;
    }
    if (trials % summary->stride == 0)
        summary->trace[trials / summary->stride - 1] = summary->llr;
}

bool tournament_summary_add(void *state, uint64_t trial, const struct record *record) {
    struct summary *summary = state;
    const struct tournament *tournament = summary->tournament;
    for (size_t i = 0; i < tournament->pairing_count; i++)
        summary->results[i] = (struct pair_result){
            .as_first = (uint8_t)record_row(record, 0, 2 * i)[GAMES_RESULT].integer,
            .as_second =
                (uint8_t)(GAME_WON - record_row(record, 0, 2 * i + 1)[GAMES_RESULT].integer)};
    standings_add(&summary->standings, summary->results);

    struct trial_sums sums;
    sum_trial(tournament, record, &sums);
    clusters_add(&summary->play, sums.play);
    for (size_t i = 0; i < tournament->setup.roster.count; i++)
        clusters_add(&summary->own[i], sums.own[i]);
    count_endings(summary, record);

    if (tournament->schedule != SCHEDULE_SPRT)
        return true;
    summary->llr = standings_llr(&summary->standings, 0, &tournament->sprt);
    trace_llr(summary, trial + 1);
    return sprt_judge(&tournament->sprt, summary->llr) == SPRT_UNDECIDED;
}

/* Marks an Elo that has no value: which one-sided bound it has, if any. */
static void set_elo(struct table *row, struct interval elo) {
    columns_set_interval(row, "elo", elo);
    table_set_text(row, "bound",
                   !isnan(elo.value) ? ""
                   : !isnan(elo.low) ? "lower"
                   : isnan(elo.high) ? "unknown"
                                     : "upper");
}

static void write_pairing(const struct summary *summary, size_t index, struct summary_sink *sink) {
    static const char *const pair_columns[] = {"pairs_0", "pairs_1", "pairs_2", "pairs_3",
                                               "pairs_4"};
    static const char *const verdicts[] = {"undecided", "pass", "fail"};
    const struct tournament *tournament = summary->tournament;
    const struct player *players = tournament->setup.roster.players;
    const struct tally *tally = &summary->standings.tallies[index];
    struct score_sample sample = standings_sample(&summary->standings, index);
    struct table *row = summary_row(sink, "pairings", false);
    table_set_text(row, "engine", players[tournament->pairings[index].player].name);
    table_set_text(row, "opponent", players[tournament->pairings[index].opponent].name);
    table_set_int(row, "wins", (int64_t)tally->games[GAME_WON]);
    table_set_int(row, "draws", (int64_t)tally->games[GAME_DRAWN]);
    table_set_int(row, "losses", (int64_t)tally->games[GAME_LOST]);
    columns_set_interval(row, "score", score_estimate(&sample));
    set_elo(row, elo_estimate(&sample));
    columns_set_interval(row, "nelo", elo_normalized(&sample));
    table_set_real(row, "los", elo_superiority(&sample));
    for (size_t points = 0; points < COUNT_OF(pair_columns); points++)
        table_set_int(row, pair_columns[points], (int64_t)tally->pairs[points]);
    if (tournament->schedule == SCHEDULE_SPRT) {
        table_set_real(row, "llr", summary->llr);
        table_set_text(row, "verdict", verdicts[sprt_judge(&tournament->sprt, summary->llr)]);
    }
}

static void write_players(const struct summary *summary, const struct rating_field *field,
                          struct summary_sink *sink) {
    const struct roster *roster = &summary->tournament->setup.roster;
    struct interval ratings[ROSTER_MAX_PLAYERS], in_group[ROSTER_MAX_PLAYERS];
    size_t leaders[ROSTER_MAX_PLAYERS];
    ratings_fit(field, ratings);
    ratings_fit_groups(field, leaders, in_group);
    for (size_t i = 0; i < roster->count; i++) {
        const struct player *player = &roster->players[i];
        const struct clusters *own = &summary->own[i];
        struct score_sample score =
            score_sample_clustered(own, OWN_POINTS, 2 * clusters_mean(own, OWN_GAMES));
        struct table *row = summary_row(sink, "ratings", false);
        table_set_text(row, "engine", player->name);
        table_set_int(row, "games", (int64_t)own->sums[OWN_GAMES]);
        set_elo(row, ratings[i]);
        columns_set_interval(row, "score", score_estimate(&score));
        columns_set_interval(row, "nodes_per_move", clusters_ratio(own, OWN_NODES, OWN_MOVES));
        table_set_int(row, "forfeits", summary->forfeits[i]);
        table_set_text(row, "group", roster->players[leaders[i]].name);
        columns_set_interval(row, "group_elo", in_group[i]);
        table_set_text(row, "family", roster->families[i]);
        table_set_real(row, "depth", player->limits.depth ? (double)player->limits.depth : NAN);

        row = summary_row(sink, "timing/engines", false);
        table_set_text(row, "engine", player->name);
        columns_set_interval(row, "seconds_per_move", clusters_ratio(own, OWN_SECONDS, OWN_MOVES));
        columns_set_interval(row, "nodes_per_second", clusters_ratio(own, OWN_NODES, OWN_SECONDS));
    }
}

/* The weights that give the least-squares slope of rating on depth within one player's family.
 * Returns how many players that takes in, or 0 if they have but one depth. */
static size_t slope_weights(const struct roster *roster, size_t member, double *weights) {
    struct moments depths = {0};
    for (size_t i = 0; i < roster->count; i++) {
        bool kin = strcmp(roster->families[i], roster->families[member]) == 0;
        weights[i] = kin ? (double)roster->players[i].limits.depth : 0;
        if (weights[i] > 0)
            moments_add(&depths, weights[i]);
    }
    if (depths.squares == 0)
        return 0;
    for (size_t i = 0; i < roster->count; i++)
        weights[i] = weights[i] > 0 ? (weights[i] - depths.mean) / depths.squares : 0;
    return depths.count;
}

/* Of the family that plays at the most depths. */
static struct interval elo_per_ply(const struct roster *roster, const struct rating_field *field) {
    double weights[ROSTER_MAX_PLAYERS];
    size_t member = 0, most = 0;
    for (size_t i = 0; i < roster->count; i++) {
        size_t count = slope_weights(roster, i, weights);
        member = count > most ? i : member;
        most = count > most ? count : most;
    }
    return slope_weights(roster, member, weights) ? ratings_contrast(field, weights)
                                                  : (struct interval){NAN, NAN, NAN};
}

static void write_overview(const struct summary *summary, const struct rating_field *field,
                           struct summary_sink *sink) {
    const struct clusters *play = &summary->play;
    double games = 2 * (double)summary->tournament->pairing_count;
    struct score_sample draws = score_sample_clustered(play, PLAY_DRAWS, games);
    struct score_sample first = standings_first_mover(&summary->standings);
    struct interval plies = clusters_interval(play, PLAY_PLIES),
                    first_score = score_estimate(&first);
    struct table *row = summary_row(sink, "summary", true);
    table_set_int(row, "trials", (int64_t)play->count);
    table_set_int(row, "distinct_openings", (int64_t)clusters_used(play));
    table_set_int(row, "games", (int64_t)play->count * (int64_t)games);
    int64_t forfeits = 0;
    for (size_t i = 0; i < summary->standings.players; i++)
        forfeits += summary->forfeits[i];
    table_set_int(row, "forfeits", forfeits);
    columns_set_interval(row, "draw_rate", score_estimate(&draws));
    columns_set_interval(row, "first_score", first_score);
    columns_set_interval(row, "first_move_elo", ratings_first_move(field, first_score));
    columns_set_interval(
        row, "plies",
        (struct interval){plies.value / games, plies.low / games, plies.high / games});
    columns_set_interval(row, "branching", clusters_ratio(play, PLAY_CHOICES, PLAY_MOVES));
    columns_set_interval(row, "elo_per_ply",
                         elo_per_ply(&summary->tournament->setup.roster, field));

    for (size_t i = 0; i < summary->reasons.count && i < COUNT_OF(summary->reason_counts); i++) {
        row = summary_row(sink, "endings", false);
        table_set_text(row, "reason", summary->reasons.items[i]);
        table_set_int(row, "games", summary->reason_counts[i]);
    }
}

static void write_step(struct summary_sink *sink, uint64_t trials, double llr) {
    struct table *row = summary_row(sink, "sprt", false);
    table_set_int(row, "games", 2 * (int64_t)trials);
    table_set_real(row, "llr", llr);
}

static void write_tables(struct summary *summary, struct summary_sink *sink) {
    const struct tournament *tournament = summary->tournament;
    struct rating_field field =
        standings_field(&summary->standings, tournament->anchor, &summary->arena);
    write_overview(summary, &field, sink);
    write_players(summary, &field, sink);
    for (size_t i = 0; i < tournament->pairing_count; i++)
        write_pairing(summary, i, sink);
    if (tournament->schedule != SCHEDULE_SPRT)
        return;
    for (uint64_t trials = 0; trials < summary->play.count; trials += summary->stride)
        write_step(sink, trials, trials ? summary->trace[trials / summary->stride - 1] : 0);
    write_step(sink, summary->play.count, summary->llr);
}

void tournament_summary_end(void *state, struct summary_sink *sink) {
    struct summary *summary = state;
    if (sink)
        write_tables(summary, sink);
    for (size_t i = 0; i < summary->standings.players; i++)
        clusters_free(&summary->own[i]);
    clusters_free(&summary->play);
    standings_free(&summary->standings);
    names_free(&summary->reasons);
    arena_free(&summary->arena);
    free(summary);
}
