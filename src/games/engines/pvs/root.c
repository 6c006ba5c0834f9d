/* One search after another at rising depths, and what lasts from move to move. */
#include "games/engines/player.h"
#include "games/engines/pvs/selection.h"

#include <string.h>

enum {
    /* On the way to a fixed depth, searches this far apart order moves as well as a search at every
     * depth does, for two thirds of the nodes or fewer. */
    STRIDE = 4,
    ASPIRATION_LEAST_DEPTH = 4,
    FORCED_DEPTH = 4, /* a move without a choice is searched only for a score to report */
};

/* The best move so far goes first, so even an unfinished search can only improve on it. Returns the
 * best score, which is a bound if it lies outside the window. */
static int search_root(struct pvs *pvs, struct pvs_node root, struct search_result *result) {
    const struct move_list *legal = &pvs->budget.request->history->legal;
    uint32_t *order = pvs->order.indices;
    int best = -SCORE_BEYOND;
    for (size_t i = 0; i < legal->count && best < root.beta; i++) {
        uint32_t index = order[i];
        int score = pvs_search_move(pvs, &root, legal, index, i);
        if (pvs->budget.spent)
            break;
        best = score > best ? score : best;
        if (score <= root.alpha)
            continue;
        result->score = root.alpha = score;
        result->move = index;
        result->replies = memcpy(pvs->replies, pvs->plies[1].line, sizeof pvs->replies);
        result->reply_count = pvs->plies[1].line_length;
        memmove(order + 1, order, i * sizeof *order);
        order[0] = index;
    }
    return best;
}

static int within_scores(int score) {
    return score > GAME_MAX_EVAL ? SCORE_BEYOND : score < -GAME_MAX_EVAL ? -SCORE_BEYOND : score;
}

/* Searches within a window about the last depth's score, and widens it until the score lies inside.
 */
static void aspire(struct pvs *pvs, struct pvs_node root, struct search_result *result) {
    int width = drifts(pvs, 2);
    root.alpha = within_scores(result->score - width);
    root.beta = within_scores(result->score + width);
    for (;; width *= 2) {
        int score = search_root(pvs, root, result);
        if (pvs->budget.spent || (score > root.alpha && score < root.beta))
            return;
        if (score <= root.alpha)
            root.alpha = score - width < -GAME_MAX_EVAL ? -SCORE_BEYOND : score - width;
        else
            root.beta = score + width > GAME_MAX_EVAL ? SCORE_BEYOND : score + width;
    }
}

/* A clock's time goes to the moves that are in doubt: where the choice has just changed, or the
 * score has fallen. */
static void pace(struct pvs *pvs, bool changed, int fall) {
    pvs->steady_depths = changed ? 0 : pvs->steady_depths + 1;
    double doubt = pvs->steady_depths < 2 ? 1.8 : pvs->steady_depths < 5 ? 1.3 : 0.9;
    budget_stretch(&pvs->budget, fall > drifts(pvs, 2) ? 1.5 * doubt : doubt);
}

static bool search_depth(void *state, int depth, struct search_result *result) {
    struct pvs *pvs = state;
    const struct search_request *request = pvs->budget.request;
    struct pvs_node root = {&request->history->position, depth, 0, -SCORE_BEYOND, SCORE_BEYOND};
    size_t last_move = result->move;
    pvs->open = false;
    pvs->budget.nodes++;
    if (pvs->options.aspiration && result->depth + 1 >= ASPIRATION_LEAST_DEPTH &&
        abs(result->score) < GAME_MAX_EVAL)
        aspire(pvs, root, result);
    else
        search_root(pvs, root, result);
    result->leaves = pvs->leaves;

    int earlier = pvs->earlier_scores[depth % 2];
    pvs->earlier_scores[depth % 2] = result->score;
    bool comparable = abs(earlier) <= GAME_MAX_EVAL && abs(result->score) <= GAME_MAX_EVAL;
    if (comparable && !pvs->budget.spent && result->score != earlier)
        note_drift(pvs, result->score - earlier);
    if (!pvs->options.pacing || !limits_are_timed(request->limits))
        return pvs->open;
    pace(pvs, result->move != last_move, comparable ? earlier - result->score : 0);
    return pvs->open && (request->history->legal.count > 1 || depth < FORCED_DEPTH);
}

static void load_hashes(struct pvs *pvs, const struct history *history) {
    pvs->root_hash = history->hash_count ? history->hash_count - 1 : 0;
    pvs->hashes = mem_reserve(pvs->hashes, &pvs->hash_capacity,
                              pvs->root_hash + ORDERING_MAX_PLY + 1, sizeof *pvs->hashes);
    for (size_t i = 0; i < pvs->root_hash; i++)
        pvs->hashes[i] = history->hashes[i];
    pvs->hashes[pvs->root_hash] = pvs->game->ops.hash(pvs->game, &history->position);
}

/* The window and the margins need the score of every depth. */
static int stride_of(const struct pvs_options *options) {
    if (!options->deepening)
        return ENGINE_MAX_DEPTH;
    return options->aspiration || options->futility ? 1 : STRIDE;
}

bool pvs_search(void *state, const struct search_request *request, struct search_result *result,
                struct error *err) {
    struct pvs *pvs = state;
    pvs->game = request->history->game;
    pvs->options.repetition &= pvs->game->repetitions > 0;
    evaluator_start(&pvs->evaluator, request);
    pvs->budget = budget_start(request);
    pvs->leaves = pvs->steady_depths = 0;
    pvs->earlier_scores[0] = pvs->earlier_scores[1] = SCORE_BEYOND;
    load_hashes(pvs, request->history);
    root_order_shuffle(&pvs->order, request);
    ordering_new_search(&pvs->ordering);
    if (pvs->options.table)
        transpositions_new_search(&pvs->table);
    return budget_deepen(&pvs->budget, stride_of(&pvs->options), search_depth, pvs, result, err);
}

bool pvs_new_game(void *state, const struct player *player, struct error *err) {
    (void)err;
    struct pvs *pvs = state;
    pvs->options = *(const struct pvs_options *)player->options;
    pvs->drift = FIRST_DRIFT;
    ordering_new_game(&pvs->ordering, pvs->options.killers, pvs->options.history);
    if (pvs->options.table)
        transpositions_new_game(&pvs->table, (size_t)(pvs->options.table_mb * (1 << 20)));
    return true;
}

void pvs_release(void *state) {
    struct pvs *pvs = state;
    free(pvs->order.indices);
    free(pvs->hashes);
    transpositions_free(&pvs->table);
    for (size_t ply = 0; ply < COUNT_OF(pvs->plies); ply++) {
        move_list_free(&pvs->plies[ply].list);
        free(pvs->plies[ply].queue.ranks);
    }
}
