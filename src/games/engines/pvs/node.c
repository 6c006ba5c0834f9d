/* The search below the root. */
#include "games/engines/pvs/selection.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

static int search_inner(struct pvs *pvs, const struct pvs_node *at);

INLINE uint64_t *hash_at(struct pvs *pvs, int ply) {
    return &pvs->hashes[pvs->root_hash + (size_t)ply];
}

/* Notes the position's hash and says whether it is a repetition. */
INLINE bool enter(struct pvs *pvs, const struct pvs_node *at) {
    bool may_repeat = pvs->options.repetition && at->position->reversible >= 2;
    if (!may_repeat && at->depth <= 0)
        return false;
    *hash_at(pvs, at->ply) = pvs->game->ops.hash(pvs->game, at->position);
    return may_repeat &&
           game_repeats(at->position, pvs->hashes, pvs->root_hash + (size_t)at->ply + 1) > 0;
}

INLINE int evaluate(struct pvs *pvs, const struct pvs_node *at) {
    return score_at_ply(evaluator_score(&pvs->evaluator, at->position), at->ply);
}

/* A position on or beyond the horizon. An answer to a threat can only lower its score. */
INLINE int search_leaf(struct pvs *pvs, struct pvs_node at) {
    int score = evaluate(pvs, &at);
    if (pvs->options.threats && at.depth == 0 && score > at.alpha &&
        (!pvs->options.futility || score < at.beta + threat_margin(pvs)) &&
        at.ply < ORDERING_MAX_PLY && pvs->game->ops.threatened(pvs->game, at.position)) {
        at.beta = score < at.beta ? score : at.beta;
        int answered = search_inner(pvs, &at);
        return answered < score ? answered : score;
    }
    pvs->leaves++;
    pvs->open = true;
    return score;
}

/* Beta or more if a quiet position near the horizon looks too good to need a search. There is no
 * guessing on the best line, nor where a result is being proved. */
INLINE int guess_by_evaluation(struct pvs *pvs, const struct pvs_node *at) {
    const struct game *game = pvs->game;
    if (!pvs->options.futility || at->depth > FUTILITY_MOST_DEPTH || is_principal(at) ||
        abs(at->beta) >= GAME_MAX_EVAL / 2 || game->ops.can_capture(game, at->position))
        return -SCORE_BEYOND;
    int score = evaluate(pvs, at), margin = futility_margin(pvs, at->depth);
    if (score - margin < at->beta || game->ops.threatened(game, at->position))
        return -SCORE_BEYOND;
    pvs->open = true;
    return score > GAME_MAX_EVAL ? score : score - margin;
}

/* Most nodes end here, without a call. */
INLINE int search_node(struct pvs *pvs, struct pvs_node at) {
    const struct game *game = pvs->game;
    pvs->plies[at.ply].line_length = 0;
    if (!budget_allows(&pvs->budget, 1))
        return 0;
    pvs->budget.nodes++;
    if (enter(pvs, &at))
        return 0;
    if (at.ply == ORDERING_MAX_PLY ||
        (at.depth <= 0 && !(pvs->options.quiescence && game->ops.can_capture(game, at.position))))
        return search_leaf(pvs, at);
    if (at.depth > 0) {
        if (pvs->options.table)
            __builtin_prefetch(transpositions_bucket(&pvs->table, *hash_at(pvs, at.ply)));
        int guess = guess_by_evaluation(pvs, &at);
        if (guess >= at.beta)
            return guess;
    }
    return search_inner(pvs, &at);
}

/* A later move gets up to three looks, each only if the last beat alpha: a reduced one, one that
 * only tests against alpha, and one that finds its value. */
INLINE int search_move(struct pvs *pvs, const struct pvs_node *at, const struct move *move,
                       int depth, size_t tried) {
    struct position next;
    pvs->game->ops.play(pvs->game, at->position, move, &next);
    int less = tried ? reduction(pvs, at, move, tried) : 0;
    bool narrow = less || (tried && pvs->options.null_window && depth > 0);
    for (int beta = narrow ? at->alpha + 1 : at->beta;;) {
        int score = -search_node(
            pvs, (struct pvs_node){&next, depth - less, at->ply + 1, -beta, -at->alpha});
        if (score <= at->alpha || (!less && (beta == at->beta || score >= at->beta)))
            return score;
        if (!less || !pvs->options.null_window)
            beta = at->beta;
        less = 0;
    }
}

int pvs_search_move(struct pvs *pvs, const struct pvs_node *at, const struct move_list *list,
                    size_t index, size_t tried) {
    return search_move(pvs, at, &list->moves[index], depth_after(pvs, at, list), tried);
}

static void extend_line(struct ply *ply, size_t move) {
    size_t length =
        ply[1].line_length < ENGINE_MAX_DEPTH ? ply[1].line_length : ENGINE_MAX_DEPTH - 1;
    ply->line[0] = (uint16_t)move;
    memcpy(ply->line + 1, ply[1].line, length * sizeof *ply->line);
    ply->line_length = length + 1;
}

/* Most captures leave no choice, and nothing to order or to learn. */
INLINE int search_only_move(struct pvs *pvs, const struct pvs_node *at) {
    struct ply *ply = &pvs->plies[at->ply];
    int score = search_move(pvs, at, ply->list.moves, depth_after(pvs, at, &ply->list), 0);
    if (score > at->alpha && score < at->beta)
        extend_line(ply, 0);
    return score;
}

/* Searches the listed moves. `choice` comes as the one to try first, and leaves as the best. */
static int search_moves(struct pvs *pvs, struct pvs_node at, size_t *choice) {
    struct ply *ply = &pvs->plies[at.ply];
    const struct move_list *list = &ply->list;
    ordering_start(&pvs->ordering, &ply->queue, list, at.position->side, at.ply, *choice);
    int depth = depth_after(pvs, &at, list), best = -SCORE_BEYOND;
    size_t best_at = SIZE_MAX;
    for (size_t tried = 0; tried < list->count && best < at.beta; tried++) {
        size_t index = ordering_next(&ply->queue, tried, list->count);
        int score = search_move(pvs, &at, &list->moves[index], depth, tried);
        if (pvs->budget.spent)
            return 0;
        best = score > best ? score : best;
        if (score > at.alpha) {
            at.alpha = score;
            *choice = index;
            best_at = tried;
            if (score < at.beta)
                extend_line(ply, index);
        }
    }
    if (best_at != SIZE_MAX && at.depth > 0 && list->count > 1)
        ordering_learn(&pvs->ordering, &ply->queue, list, at.position->side, at.ply, best_at,
                       at.depth);
    return best;
}

/* The table counts a proven result's plies from the position, and a search from its root. */
INLINE int shift_proven(int score, int plies) {
    return score >= ENGINE_PROVEN ? score + plies : score <= -ENGINE_PROVEN ? score - plies : score;
}

INLINE bool settles(const struct transposition *entry, const struct pvs_node *at) {
    int score = shift_proven(entry->score, -at->ply);
    return entry->depth >= at->depth &&
           (entry->bound == BOUND_EXACT ||
            (entry->bound == BOUND_LOWER ? score >= at->beta : score <= at->alpha));
}

static int search_inner(struct pvs *pvs, const struct pvs_node *at) {
    const struct game *game = pvs->game;
    struct move_list *list = &pvs->plies[at->ply].list;
    /* Before the table, whose entries know nothing of the draw counters. */
    enum game_result result = game->ops.expand(game, at->position, list);
    if (result != GAME_ONGOING)
        return score_of_result(result, at->ply);
    bool tabled = pvs->options.table && at->depth > 0;
    /* An extended move leads to a position whose entry says as much. */
    if (list->count == 1 && (pvs->options.extensions || !tabled))
        return search_only_move(pvs, at);

    uint64_t key = *hash_at(pvs, at->ply);
    const struct transposition *entry = tabled ? transpositions_find(&pvs->table, key) : NULL;
    /* An entry from a reduced search is too rough to settle the best line. */
    bool reduces = pvs->options.reductions;
    if (entry && settles(entry, at) && !(reduces && is_principal(at))) {
        pvs->open = true;
        return shift_proven(entry->score, -at->ply);
    }
    /* A reduced look must not push out what a deeper one found. */
    tabled &=
        !(reduces && entry && entry->stamp == pvs->table.stamp && entry->depth > at->depth + 1);
    size_t choice = entry ? entry->move : UINT16_MAX;
    int best = search_moves(pvs, *at, &choice);
    if (tabled && !pvs->budget.spent) {
        int bound = best >= at->beta ? BOUND_LOWER : best <= at->alpha ? BOUND_UPPER : BOUND_EXACT;
        transpositions_store(&pvs->table,
                             (struct transposition){.hash = key,
                                                    .score = (int16_t)shift_proven(best, at->ply),
                                                    .move = (uint16_t)choice,
                                                    .depth = (uint8_t)at->depth,
                                                    .bound = (uint8_t)bound});
    }
    return best;
}
