/* Minimax and alpha-beta: one search, compiled with and without pruning. Both see the game's draw
 * counters but not repetition, so a value depends on the position alone. */
#include "games/engines/budget.h"
#include "games/engines/evaluator.h"
#include "games/engines/tree.h"

#include <stdlib.h>

struct minimax {
    const struct game *game;
    struct evaluator evaluator;
    struct budget budget;
    int64_t leaves;
    bool prunes;
    struct root_order order;
    struct move_list lists[ENGINE_MAX_DEPTH];
};

/* Captures are compulsory, so trying them first means trying the largest first. */
static void order_captures(struct move_list *list) {
    struct move *moves = list->moves;
    for (size_t i = 1; i < list->count; i++) {
        struct move move = moves[i];
        size_t place = i;
        for (; place > 0 && moves[place - 1].captures < move.captures; place--)
            moves[place] = moves[place - 1];
        moves[place] = move;
    }
}

/* The value of a position one ply above the horizon, whose moves are in `list`. */
static inline int last_ply(struct minimax *search, const struct position *position,
                           const struct move_list *list, int ply, int beta) {
    if (!budget_allows(&search->budget, list->count))
        return 0;
    int best = -SCORE_BEYOND;
    const struct move *move = list->moves, *end = move + list->count;
    do {
        int score = -evaluator_score_after(&search->evaluator, position, move);
        score = score_at_ply(score, ply + 1);
        best = score > best ? score : best;
    } while (++move < end && best < beta);
    search->budget.nodes += move - list->moves;
    search->leaves += move - list->moves;
    return best;
}

static int full_width(struct minimax *search, const struct position *position, int depth, int ply);
static int pruned(struct minimax *search, const struct position *position, int depth, int ply,
                  int alpha, int beta);

static inline __attribute__((always_inline)) int visit(struct minimax *search,
                                                       const struct position *position, int depth,
                                                       int ply, int alpha, int beta, bool prunes) {
    const struct game *game = search->game;
    struct move_list *list = &search->lists[ply];
    if (!budget_allows(&search->budget, 1))
        return 0;
    search->budget.nodes++;
    enum game_result result = game->ops.expand(game, position, list);
    if (result != GAME_ONGOING)
        return score_of_result(result, ply);
    if (prunes && list->moves[0].captures)
        order_captures(list);
    if (depth == 1)
        return last_ply(search, position, list, ply, beta);

    int best = -SCORE_BEYOND;
    for (size_t i = 0; i < list->count && best < beta; i++) {
        struct position next;
        game->ops.play(game, position, &list->moves[i], &next);
        int score = prunes ? -pruned(search, &next, depth - 1, ply + 1, -beta, -alpha)
                           : -full_width(search, &next, depth - 1, ply + 1);
        best = score > best ? score : best;
        alpha = score > alpha ? score : alpha;
    }
    return best;
}

static int full_width(struct minimax *search, const struct position *position, int depth, int ply) {
    return visit(search, position, depth, ply, -SCORE_BEYOND, SCORE_BEYOND, false);
}

static int pruned(struct minimax *search, const struct position *position, int depth, int ply,
                  int alpha, int beta) {
    return visit(search, position, depth, ply, alpha, beta, true);
}

/* The value of a root move; anything up to `best` stands for "no better". */
static int root_move(struct minimax *search, const struct position *position, struct move *move,
                     int depth, int best) {
    if (depth == 1)
        return last_ply(search, position, &(struct move_list){.moves = move, .count = 1}, 0, 0);
    struct position next;
    search->game->ops.play(search->game, position, move, &next);
    return search->prunes ? -pruned(search, &next, depth - 1, 1, -SCORE_BEYOND, -best)
                          : -full_width(search, &next, depth - 1, 1);
}

static bool search_depth(void *state, int depth, struct search_result *result) {
    struct minimax *search = state;
    const struct history *history = search->budget.request->history;
    int best = -SCORE_BEYOND;
    size_t choice = 0;
    search->budget.nodes++;
    for (size_t i = 0; i < history->legal.count; i++) {
        size_t index = search->order.indices[i];
        int score =
            root_move(search, &history->position, &history->legal.moves[index], depth, best);
        if (score > best) {
            best = score;
            choice = index;
        }
    }
    bool open = search->leaves > result->leaves;
    result->leaves = search->leaves;
    if (!search->budget.spent) {
        result->move = choice;
        result->score = best;
    }
    return open;
}

static bool run(struct minimax *search, const struct search_request *request,
                struct search_result *result, struct error *err) {
    search->game = request->history->game;
    evaluator_start(&search->evaluator, request);
    search->budget = budget_start(request);
    search->leaves = 0;
    root_order_shuffle(&search->order, request);
    return budget_deepen(&search->budget, ENGINE_MAX_DEPTH, search_depth, search, result, err);
}

static bool search_minimax(void *state, const struct search_request *request,
                           struct search_result *result, struct error *err) {
    ((struct minimax *)state)->prunes = false;
    return run(state, request, result, err);
}

static bool search_alphabeta(void *state, const struct search_request *request,
                             struct search_result *result, struct error *err) {
    ((struct minimax *)state)->prunes = true;
    return run(state, request, result, err);
}

static void release(void *state) {
    struct minimax *search = state;
    free(search->order.indices);
    for (size_t ply = 0; ply < COUNT_OF(search->lists); ply++)
        move_list_free(&search->lists[ply]);
}

const struct engine_type minimax_engine = {
    .name = "minimax",
    .summary = "Every line of play, to exactly `depth` plies",
    .takes = TAKES_DEPTH | TAKES_EFFORT | TAKES_EVALUATION,
    .state_size = sizeof(struct minimax),
    .release = release,
    .search = search_minimax,
};

const struct engine_type alphabeta_engine = {
    .name = "alphabeta",
    .summary = "Minimax's value and move, without the lines that cannot matter",
    .takes = TAKES_DEPTH | TAKES_EFFORT | TAKES_EVALUATION,
    .state_size = sizeof(struct minimax),
    .release = release,
    .search = search_alphabeta,
};
