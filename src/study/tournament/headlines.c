/* A tournament's tables as people read them. */
#include "study/tournament/tournament.h"

#include "report/format.h"
#include "study/columns.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MOST_CROSSED = 12,  /* players in a cross table */
    MOST_PAIRINGS = 10, /* that are listed although a cross table shows them */
};

const char *tournament_record_text(struct arena *arena, const struct table *pairings, size_t row,
                                   bool reversed) {
    int64_t wins = table_int(pairings, row, "wins"), losses = table_int(pairings, row, "losses");
    return arena_printf(arena, "%" PRId64 "-%" PRId64 "-%" PRId64, reversed ? losses : wins,
                        table_int(pairings, row, "draws"), reversed ? wins : losses);
}

static size_t point_of(const struct table *table, size_t row) {
    return (size_t)table_int(table, row, "point");
}

static struct table *cross_table(struct result *result, const struct tournament *tournament,
                                 const struct table *pairings) {
    const struct roster *roster = &tournament->setup.roster;
    struct table *table = table_new("cross table");
    for (size_t a = 0; a < roster->count; a++) {
        table_add_row(table);
        table_set_text(table, "", roster->players[a].name); /* no player has that name */
        for (size_t b = 0; b < roster->count; b++)
            table_set_text(table, roster->players[b].name, "");
        for (size_t i = 0; i < tournament->pairing_count; i++) {
            const struct pairing *pairing = &tournament->pairings[i];
            bool reversed = pairing->opponent == a;
            if (reversed || pairing->player == a)
                table_set_text(table,
                               roster->players[reversed ? pairing->player : pairing->opponent].name,
                               tournament_record_text(&result->arena, pairings, i, reversed));
        }
    }
    return table;
}

static void show_test(struct result *result, const struct table *pairings, size_t row,
                      struct table *table) {
    const struct tournament *tournament = result_point(result, point_of(pairings, row));
    const struct sprt *test = &tournament->sprt;
    if (tournament->schedule != SCHEDULE_SPRT)
        return;
    result_start_row(result, table, point_of(pairings, row));
    table_set_text(table, "hypotheses",
                   arena_printf(&result->arena, "%g or %g %s", test->elo0, test->elo1,
                                test->model == SPRT_LOGISTIC ? "Elo" : "nElo"));
    table_set_int(table, "games",
                  table_int(pairings, row, "wins") + table_int(pairings, row, "draws") +
                      table_int(pairings, row, "losses"));
    table_set_text(table, "LLR (fail, pass)",
                   arena_printf(&result->arena, "%.2f (%.2f, %.2f)",
                                table_real(pairings, row, "llr"), sprt_fail_bound(test),
                                sprt_pass_bound(test)));
    table_set_text(table, "verdict", table_text(pairings, row, "verdict"));
}

static void show_pairing(struct result *result, const struct table *pairings, size_t row,
                         struct table *table) {
    struct text pairs = {0};
    for (char name[] = "pairs_0"; name[6] <= '4'; name[6]++)
        text_printf(&pairs, "%s%" PRId64, pairs.size ? " " : "", table_int(pairings, row, name));
    result_start_row(result, table, point_of(pairings, row));
    table_set_text(table, "engine", table_text(pairings, row, "engine"));
    table_set_text(table, "opponent", table_text(pairings, row, "opponent"));
    table_set_text(table, "W-D-L", tournament_record_text(&result->arena, pairings, row, false));
    table_set_text(table, "pairs 0 to 4", text_string(&pairs));
    columns_show(table, "Elo", columns_interval(pairings, row, "elo"), 0);
    columns_show(table, "nElo", columns_interval(pairings, row, "nelo"), 0);
    columns_show_percent(table, "LOS",
                         (struct interval){table_real(pairings, row, "los"), NAN, NAN});
    text_free(&pairs);
}

static void show_rating(struct result *result, const struct table *ratings, size_t row,
                        struct table *table) {
    struct interval elo = columns_interval(ratings, row, "elo");
    result_start_row(result, table, point_of(ratings, row));
    table_set_text(table, "engine", table_text(ratings, row, "engine"));
    if (elo.low == 0 && elo.high == 0)
        table_set_text(table, "Elo", "0 (anchor)");
    else
        columns_show(table, "Elo", elo, 0);
    table_set_int(table, "games", table_int(ratings, row, "games"));
    columns_show_percent(table, "score", columns_interval(ratings, row, "score"));
    columns_show_value(table, "nodes/move", table_real(ratings, row, "nodes_per_move"), 0);
    columns_show_value(table, "ms/move", 1e3 * table_real(ratings, row, "seconds_per_move"), 4);
    const char *leader = table_text(ratings, row, "group");
    if (isnan(elo.value) && strcmp(leader, table_text(ratings, row, "engine")) != 0) {
        struct interval lead = columns_interval(ratings, row, "group_elo");
        table_set_text(table, "Elo within its group",
                       arena_printf(&result->arena, "%s v %s",
                                    format_estimate(lead.value, lead.low, lead.high, 0, false).text,
                                    leader));
    }
    if (table_int(ratings, row, "forfeits"))
        table_set_int(table, "forfeits", table_int(ratings, row, "forfeits"));
}

static void show_play(struct result *result, const struct table *summary, size_t row,
                      struct table *table) {
    struct interval slope = columns_interval(summary, row, "elo_per_ply");
    int64_t openings = table_int(summary, row, "distinct_openings");
    result_start_row(result, table, point_of(summary, row));
    table_set_int(table, "games", table_int(summary, row, "games"));
    table_set_text(table, "distinct openings",
                   arena_printf(&result->arena, "%" PRId64 "%s", openings,
                                openings < table_int(summary, row, "trials") ? ", cycled" : ""));
    columns_show_percent(table, "draws", columns_interval(summary, row, "draw_rate"));
    columns_show(table, "first move, Elo", columns_interval(summary, row, "first_move_elo"), 0);
    columns_show(table, "plies", columns_interval(summary, row, "plies"), 0);
    if (!isnan(slope.value))
        columns_show(table, "Elo per ply", slope, 0);
    if (table_int(summary, row, "forfeits"))
        table_set_int(table, "forfeits", table_int(summary, row, "forfeits"));
}

static const char *ratings_title(const struct table *ratings) {
    for (size_t row = 0; row < ratings->row_count; row++)
        if (*table_text(ratings, row, "bound"))
            return "Ratings (< and > mark one-sided bounds, where only clean sweeps lead to the "
                   "anchor)";
    return "Ratings";
}

/* Adds a headline that shows each row, unless that leaves it empty. */
static struct headline *
add_rows(struct result *result, struct headline *out, const char *title, const struct table *rows,
         void (*show)(struct result *, const struct table *, size_t, struct table *)) {
    struct table *table = table_new(title);
    for (size_t row = 0; row < rows->row_count; row++)
        show(result, rows, row, table);
    if (table->row_count == 0) {
        table_free(table);
        return out;
    }
    *out = (struct headline){title, table};
    return out + 1;
}

bool tournament_headlines(struct result *result, struct headline out[STUDY_MAX_HEADLINES],
                          struct error *err) {
    const struct table *pairings = result_table(result, "pairings", err);
    const struct table *summary = pairings ? result_table(result, "summary", err) : NULL;
    struct table *ratings = summary ? columns_with_timings(result, "ratings", err) : NULL;
    if (!ratings)
        return false;
    const struct tournament *first = result_point(result, 0);
    size_t players = first->setup.roster.count;
    bool single = result->points->row_count == 1;
    if (single && first->schedule == SCHEDULE_ROUND_ROBIN && players > 2 &&
        players <= MOST_CROSSED && pairings->row_count == first->pairing_count)
        *out++ = (struct headline){"Wins, draws and losses of each row against each column",
                                   cross_table(result, first, pairings)};
    if (first->schedule != SCHEDULE_ROUND_ROBIN || players == 2 ||
        pairings->row_count <= MOST_PAIRINGS)
        out = add_rows(result, out, "Pairings", pairings, show_pairing);
    /* Across a sweep, ratings of two players only repeat their pairings. */
    if (single || players > 2)
        out = add_rows(result, out, ratings_title(ratings), ratings, show_rating);
    out = add_rows(result, out, "Play", summary, show_play);
    add_rows(result, out, "Sequential test", pairings, show_test);
    table_free(ratings);
    return true;
}
