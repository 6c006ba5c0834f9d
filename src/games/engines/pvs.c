/* Principal-variation search, with each of its aids behind a switch. With all of them off it is
 * alpha-beta. */
#include "games/engines/budget.h"
#include "games/engines/evaluator.h"
#include "games/engines/ordering.h"
#include "games/engines/player.h"
#include "games/engines/transpositions.h"
#include "games/engines/tree.h"
#include "games/rules/board.h"

#include <stdlib.h>
#include <string.h>

/* On the way to a fixed depth, searches this far apart order moves as well as a search at every
 * depth does, for two thirds of the nodes or fewer. */
enum { STRIDE = 4 };

struct pvs_options {
    bool deepening, table, null_window, killers, history, quiescence, repetition;
    double table_mb;
};

#define SWITCH(field) #field, SETTING_BOOL, offsetof(struct pvs_options, field), "true"

const struct setting pvs_settings[] = {
    {SWITCH(deepening), .help = "Search shallower depths first, each ordering the next. Without "
                                "it, `depth` is the only limit."},
    {SWITCH(table), .help = "Remember values and best moves in a transposition table."},
    {"table_mb", SETTING_REAL, offsetof(struct pvs_options, table_mb), "8", .min = 0.001,
     .max = 16384, .help = "The table's size in MiB, for each side on each thread."},
    {SWITCH(null_window),
     .help = "Only test whether later moves beat the first, and search again those that do."},
    {SWITCH(killers), .help = "Try first the moves that refuted other lines at the same ply."},
    {SWITCH(history), .help = "Order moves by how often they have been best in this game."},
    {SWITCH(quiescence), .help = "Play out forced captures beyond the horizon before evaluating."},
    {SWITCH(repetition), .help = "Score a position that has stood before as a draw."},
    {0},
};

struct pvs {
    const struct game *game;
    struct pvs_options options;
    struct evaluator evaluator;
    struct budget budget;
    int64_t leaves;
    bool open; /* whether this depth met its horizon, or leaned on one that may have */
    struct root_order order;
    struct transpositions table;
    struct ordering ordering;

    uint64_t *hashes; /* the game's, and then one for each ply */
    size_t hash_capacity, root_hash;
    struct ply {
        struct move_list list;
        struct move_queue queue;
        uint16_t line[ENGINE_MAX_DEPTH]; /* the best from here */
        size_t line_length;
    } plies[ORDERING_MAX_PLY + 1];
    uint16_t replies[ENGINE_MAX_DEPTH];
};

/* A position being searched. */
struct visit {
    const struct position *position;
    int depth, ply, alpha, beta;
};

static int search_node(struct pvs *pvs, const struct position *position, int depth, int distance,
                       int alpha, int beta);

/* Notes the position's hash and says whether it is a repetition. */
static bool enter(struct pvs *pvs, const struct visit *at) {
    bool may_repeat = pvs->options.repetition && at->position->reversible >= 2;
    if (!may_repeat && at->depth == 0)
        return false;
    size_t index = pvs->root_hash + (size_t)at->ply;
    pvs->hashes[index] = pvs->game->ops.hash(pvs->game, at->position);
    return may_repeat && game_repeats(at->position, pvs->hashes, index + 1) > 0;
}

/* The table counts a proven result's plies from the position, and a search from its root. */
static int shift_proven(int score, int plies) {
    return score >= ENGINE_PROVEN ? score + plies : score <= -ENGINE_PROVEN ? score - plies : score;
}

static bool settles(const struct transposition *entry, const struct visit *at) {
    int score = shift_proven(entry->score, -at->ply);
    return entry->depth >= at->depth &&
           (entry->bound == BOUND_EXACT ||
            (entry->bound == BOUND_LOWER ? score >= at->beta : score <= at->alpha));
}

/* The value of a move; `first` says whether none has been searched before it. */
static inline int search_move(struct pvs *pvs, const struct visit *at, const struct move *move,
                              bool first) {
    struct position next;
    pvs->game->ops.play(pvs->game, at->position, move, &next);
    int depth = at->depth - (at->depth > 0);
    if (!first && pvs->options.null_window && depth > 0 && at->beta > at->alpha + 1) {
        int score = -search_node(pvs, &next, depth, at->ply + 1, -at->alpha - 1, -at->alpha);
        if (score <= at->alpha || score >= at->beta)
            return score;
    }
    return -search_node(pvs, &next, depth, at->ply + 1, -at->beta, -at->alpha);
}

static void extend_line(struct ply *ply, size_t move) {
    size_t length =
        ply[1].line_length < ENGINE_MAX_DEPTH ? ply[1].line_length : ENGINE_MAX_DEPTH - 1;
    ply->line[0] = (uint16_t)move;
    memcpy(ply->line + 1, ply[1].line, length * sizeof *ply->line);
    ply->line_length = length + 1;
}

/* Searches the listed moves. `choice` comes as the one to try first, and leaves as the best. */
static int search_moves(struct pvs *pvs, struct visit at, size_t *choice) {
    struct ply *ply = &pvs->plies[at.ply];
    int best = -SCORE_BEYOND;
    bool improved = false;
    ordering_start(&pvs->ordering, &ply->queue, &ply->list, at.position->side, at.ply, *choice);
    size_t tried = 0, best_at = 0;
    for (; tried < ply->list.count && best < at.beta; tried++) {
        size_t index = ordering_next(&ply->queue, tried, ply->list.count);
        int score = search_move(pvs, &at, &ply->list.moves[index], tried == 0);
        if (pvs->budget.spent)
            return 0;
        best = score > best ? score : best;
        if (score > at.alpha) {
            at.alpha = score;
            *choice = index;
            best_at = tried;
            improved = true;
            if (score < at.beta)
                extend_line(ply, index);
        }
    }
    if (improved && at.depth > 0 && ply->list.count > 1)
        ordering_learn(&pvs->ordering, &ply->queue, &ply->list, at.position->side, at.ply, best_at,
                       at.depth);
    return best;
}

static int search_node(struct pvs *pvs, const struct position *position, int depth, int distance,
                       int alpha, int beta) {
    const struct visit at = {position, depth, distance, alpha, beta};
    const struct game *game = pvs->game;
    struct ply *ply = &pvs->plies[at.ply];
    ply->line_length = 0;
    if (!budget_allows(&pvs->budget, 1))
        return 0;
    pvs->budget.nodes++;
    if (enter(pvs, &at))
        return 0;
    if (at.depth == 0 && !(pvs->options.quiescence && at.ply < ORDERING_MAX_PLY &&
                           game->ops.can_capture(game, at.position))) {
        pvs->leaves++;
        pvs->open = true;
        return score_at_ply(evaluator_score(&pvs->evaluator, at.position), at.ply);
    }

    bool tabled = pvs->options.table && at.depth > 0;
    uint64_t hash = tabled ? pvs->hashes[pvs->root_hash + (size_t)at.ply] : 0;
    if (tabled)
        __builtin_prefetch(transpositions_bucket(&pvs->table, hash));
    /* Before the table, whose entries know nothing of the draw counters. */
    enum game_result result = game->ops.expand(game, at.position, &ply->list);
    if (result != GAME_ONGOING)
        return score_of_result(result, at.ply);
    const struct transposition *entry = tabled ? transpositions_find(&pvs->table, hash) : NULL;
    if (entry && settles(entry, &at)) {
        pvs->open = true;
        return shift_proven(entry->score, -at.ply);
    }

    size_t choice = entry ? entry->move : UINT16_MAX;
    int best = search_moves(pvs, at, &choice);
    if (tabled && !pvs->budget.spent) {
        int bound = best >= at.beta ? BOUND_LOWER : best <= at.alpha ? BOUND_UPPER : BOUND_EXACT;
        transpositions_store(&pvs->table,
                             (struct transposition){.hash = hash,
                                                    .score = (int16_t)shift_proven(best, at.ply),
                                                    .move = (uint16_t)choice,
                                                    .depth = (uint8_t)at.depth,
                                                    .bound = (uint8_t)bound});
    }
    return best;
}

/* The last depth's best move goes first, so even an unfinished depth can only improve on it. */
static bool search_depth(void *state, int depth, struct search_result *result) {
    struct pvs *pvs = state;
    const struct history *history = pvs->budget.request->history;
    struct visit root = {&history->position, depth, 0, -SCORE_BEYOND, SCORE_BEYOND};
    uint32_t *order = pvs->order.indices;
    pvs->open = false;
    pvs->budget.nodes++;
    for (size_t i = 0; i < history->legal.count; i++) {
        uint32_t index = order[i];
        int score = search_move(pvs, &root, &history->legal.moves[index], i == 0);
        if (pvs->budget.spent)
            break;
        if (score <= root.alpha)
            continue;
        result->score = root.alpha = score;
        result->move = index;
        result->replies = memcpy(pvs->replies, pvs->plies[1].line, sizeof pvs->replies);
        result->reply_count = pvs->plies[1].line_length;
        memmove(order + 1, order, i * sizeof *order);
        order[0] = index;
    }
    result->leaves = pvs->leaves;
    return pvs->open;
}

static void load_hashes(struct pvs *pvs, const struct history *history) {
    pvs->root_hash = history->hash_count ? history->hash_count - 1 : 0;
    pvs->hashes = mem_reserve(pvs->hashes, &pvs->hash_capacity,
                              pvs->root_hash + ORDERING_MAX_PLY + 1, sizeof *pvs->hashes);
    for (size_t i = 0; i < pvs->root_hash; i++)
        pvs->hashes[i] = history->hashes[i];
    pvs->hashes[pvs->root_hash] = pvs->game->ops.hash(pvs->game, &history->position);
}

static bool search(void *state, const struct search_request *request, struct search_result *result,
                   struct error *err) {
    struct pvs *pvs = state;
    pvs->game = request->history->game;
    pvs->options.repetition &= pvs->game->repetitions > 0;
    evaluator_start(&pvs->evaluator, request);
    pvs->budget = budget_start(request);
    pvs->leaves = 0;
    load_hashes(pvs, request->history);
    root_order_shuffle(&pvs->order, request);
    ordering_new_search(&pvs->ordering);
    if (pvs->options.table)
        transpositions_new_search(&pvs->table);
    return budget_deepen(&pvs->budget, pvs->options.deepening ? STRIDE : ENGINE_MAX_DEPTH,
                         search_depth, pvs, result, err);
}

static bool new_game(void *state, const struct player *player, struct error *err) {
    (void)err;
    struct pvs *pvs = state;
    pvs->options = *(const struct pvs_options *)player->options;
    ordering_new_game(&pvs->ordering, pvs->options.killers, pvs->options.history);
    if (pvs->options.table)
        transpositions_new_game(&pvs->table, (size_t)(pvs->options.table_mb * (1 << 20)));
    return true;
}

static bool prepare(const struct player *player, void *options, const struct node *settings,
                    struct inputs *inputs, struct error *err) {
    (void)inputs;
    const struct limits *limits = &player->limits;
    if (((struct pvs_options *)options)->deepening || !(limits->nodes || limits_are_timed(limits)))
        return true;
    return error_at(err, node_setting(settings, "deepening")->place,
                    "engine \"%.80s\" cannot stop at a number of nodes or a time without "
                    "deepening; limit it by depth alone",
                    player->name);
}

static const char *why_no_effect(const struct player *player, const char *setting) {
    enum board_style style = player->game->board->style;
    if (strcmp(setting, "table_mb") == 0 && !((const struct pvs_options *)player->options)->table)
        return "the table is off";
    if (strcmp(setting, "repetition") == 0 && player->game->repetitions == 0)
        return "this game has no draw by repetition";
    if (strcmp(setting, "quiescence") == 0 && (style == BOARD_DROPPED || style == BOARD_PLACED))
        return "this game has no forced captures";
    return NULL;
}

static void release(void *state) {
    struct pvs *pvs = state;
    free(pvs->order.indices);
    free(pvs->hashes);
    transpositions_free(&pvs->table);
    for (size_t ply = 0; ply < COUNT_OF(pvs->plies); ply++) {
        move_list_free(&pvs->plies[ply].list);
        free(pvs->plies[ply].queue.ranks);
    }
}

const struct engine_type pvs_engine = {
    .name = "pvs",
    .summary = "Principal-variation search with deepening, a table, move ordering and quiescence",
    .takes = TAKES_DEPTH | TAKES_EFFORT | TAKES_EVALUATION,
    .settings = pvs_settings,
    .options_size = sizeof(struct pvs_options),
    .prepare = prepare,
    .why_no_effect = why_no_effect,
    .state_size = sizeof(struct pvs),
    .release = release,
    .new_game = new_game,
    .search = search,
};
