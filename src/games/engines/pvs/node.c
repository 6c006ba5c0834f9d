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

/* With `progress`, a lead fades while only moves that can be undone are played, as the draw rules
 * will have it in the end. */
INLINE int evaluate(struct pvs *pvs, const struct position *position, int ply) {
    enum { HALVING_PLIES = 64 };
    int score = evaluator_score(&pvs->evaluator, position);
    if (position->reversible > 1 && pvs->options.progress && abs(score) <= GAME_MAX_EVAL)
        return score * HALVING_PLIES / (HALVING_PLIES + position->reversible);
    return score_at_ply(score, ply);
}

/* Most nodes are leaves, and end here without a call. */
INLINE int search_node(struct pvs *pvs, struct pvs_node at) {
    const struct game *game = pvs->game;
    pvs->plies[at.ply].line_length = 0;
    if (!budget_allows(&pvs->budget, 1))
        return 0;
    pvs->budget.nodes++;
    if (enter(pvs, &at))
        return 0;
    bool last = at.ply == ORDERING_MAX_PLY;
    if (last ||
        (at.depth <= 0 && !(pvs->options.quiescence && game->ops.can_capture(game, at.position)))) {
        int score = evaluate(pvs, at.position, at.ply);
        /* A threat can only lower a score, so one that is too low already may stand. */
        if (!pvs->options.threats || at.depth < 0 || last || score <= at.alpha ||
            !game->ops.threatened(game, at.position)) {
            pvs->leaves++;
            pvs->open = true;
            return score;
        }
        at.beta = score < at.beta ? score : at.beta;
        int answered = search_inner(pvs, &at);
        return answered < score ? answered : score;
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
    ordering_note_move(&pvs->ordering, at->ply, &list->moves[index]);
    return search_move(pvs, at, &list->moves[index], depth_after(pvs, at, list), tried);
}

static void extend_line(struct ply *ply, size_t move) {
    size_t length =
        ply[1].line_length < ENGINE_MAX_DEPTH ? ply[1].line_length : ENGINE_MAX_DEPTH - 1;
    ply->line[0] = (uint16_t)move;
    memcpy(ply->line + 1, ply[1].line, length * sizeof *ply->line);
    ply->line_length = length + 1;
}

/* Raises each move in the queue by how good the position after it looks. */
static void preview_moves(struct pvs *pvs, const struct pvs_node *at) {
    struct ply *ply = &pvs->plies[at->ply];
    if (!budget_allows(&pvs->budget, ply->list.count))
        return;
    pvs->budget.nodes += (int64_t)ply->list.count;
    int before = evaluate(pvs, at->position, at->ply);
    for (size_t i = 0; i < ply->list.count; i++) {
        struct position next;
        pvs->game->ops.play(pvs->game, at->position, &ply->list.moves[i], &next);
        int64_t gain = -evaluate(pvs, &next, at->ply + 1) - before;
        ordering_raise(&ply->queue, i, gain * (HISTORY_RANGE / 8) * DRIFT_UNIT / pvs->drift);
    }
}

static void rank_moves(struct pvs *pvs, const struct pvs_node *at, size_t hint) {
    struct ply *ply = &pvs->plies[at->ply];
    ordering_start(&pvs->ordering, &ply->queue, &ply->list, at->position->side, at->ply, hint);
    if (pvs->options.preview && at->depth >= PREVIEW_LEAST_DEPTH && !ply->list.moves[0].captures)
        preview_moves(pvs, at);
}

/* Searches the listed moves. `choice` comes as the one to try first, and leaves as the best. */
static int search_moves(struct pvs *pvs, struct pvs_node at, size_t *choice) {
    struct ply *ply = &pvs->plies[at.ply];
    const struct move_list *list = &ply->list;
    size_t hint = list->count == 1 ? 0 : *choice;
    /* The hint often ends the node, and then the others need no ranks. */
    size_t unranked = list->count == 1 || (hint < list->count && pvs->options.counter_moves);
    int depth = depth_after(pvs, &at, list), best = -SCORE_BEYOND;
    size_t best_at = SIZE_MAX;
    for (size_t tried = 0; tried < list->count && best < at.beta; tried++) {
        if (tried == unranked) {
            rank_moves(pvs, &at, hint);
            if (unranked)
                ordering_next(&ply->queue, 0, list->count);
        }
        size_t index = tried < unranked ? hint : ordering_next(&ply->queue, tried, list->count);
        ordering_note_move(&pvs->ordering, at.ply, &list->moves[index]);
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
        ordering_learn(&pvs->ordering, &ply->queue, list, at.position->side, at.ply, *choice,
                       best_at, at.depth);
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

/* A score of beta or more if a shallower look says that the full search would reach beta, and
 * otherwise less. That look is the evaluation near the horizon, and further from it a search of
 * less depth (Buro's ProbCut, 1995). A guess is never passed off as a proven result. None is made
 * where a capture is due, as that would hide every sacrifice. */
INLINE int guess_cutoff(struct pvs *pvs, const struct pvs_node *at,
                        const struct transposition *entry, size_t *choice) {
    const struct move_list *list = &pvs->plies[at->ply].list;
    bool near = at->depth <= FUTILITY_MOST_DEPTH;
    if (!(near ? pvs->options.futility : pvs->options.probcut) || is_principal(at) ||
        list->count == 1 || list->moves[0].captures || abs(at->beta) >= GAME_MAX_EVAL / 2)
        return -SCORE_BEYOND;
    int margin = pruning_margin(pvs, at->depth), bar = at->beta + margin;
    int depth = near ? 0 : probcut_depth(at->depth);
    if (entry && entry->depth >= depth && abs(entry->score) <= GAME_MAX_EVAL &&
        entry->bound & (entry->score >= bar ? BOUND_LOWER : BOUND_UPPER))
        return entry->score - margin;
    int score = evaluate(pvs, at->position, at->ply);
    if (near)
        return score >= bar && !pvs->game->ops.threatened(pvs->game, at->position) ? score - margin
                                                                                   : -SCORE_BEYOND;
    if (score < at->beta)
        return -SCORE_BEYOND;
    score =
        search_moves(pvs, (struct pvs_node){at->position, depth, at->ply, bar - 1, bar}, choice);
    return score >= ENGINE_PROVEN ? score : score - margin;
}

/* With `progress`, positions that differ much in how near they are to a draw have separate entries.
 */
INLINE uint64_t table_key(struct pvs *pvs, const struct pvs_node *at) {
    enum { STAGE_PLIES = 8 };
    unsigned stage = pvs->options.progress ? at->position->reversible / STAGE_PLIES : 0;
    return *hash_at(pvs, at->ply) + stage * 0x9e3779b97f4a7c15;
}

static int search_inner(struct pvs *pvs, const struct pvs_node *at) {
    const struct game *game = pvs->game;
    struct move_list *list = &pvs->plies[at->ply].list;
    bool tabled = pvs->options.table && at->depth > 0;
    uint64_t key = tabled ? table_key(pvs, at) : 0;
    if (tabled)
        __builtin_prefetch(transpositions_bucket(&pvs->table, key));
    /* Before the table, whose entries know nothing of the draw counters. */
    enum game_result result = game->ops.expand(game, at->position, list);
    if (result != GAME_ONGOING)
        return score_of_result(result, at->ply);
    /* An extended move leads to a position whose entry says as much. */
    tabled &= !(pvs->options.extensions && list->count == 1);

    const struct transposition *entry = tabled ? transpositions_find(&pvs->table, key) : NULL;
    if (entry && settles(entry, at) && !(pvs->options.progress && is_principal(at))) {
        pvs->open = true;
        return shift_proven(entry->score, -at->ply);
    }
    /* A reduced look must not push out what a deeper one found. */
    bool reduces = pvs->options.reductions || pvs->options.probcut;
    tabled &=
        !(reduces && entry && entry->stamp == pvs->table.stamp && entry->depth > at->depth + 1);
    size_t choice = entry ? entry->move : UINT16_MAX;
    int best = at->depth > 0 ? guess_cutoff(pvs, at, entry, &choice) : -SCORE_BEYOND;
    if (best < at->beta) {
        best = search_moves(pvs, *at, &choice);
    } else {
        pvs->open = true;
        tabled &= at->depth > FUTILITY_MOST_DEPTH;
    }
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
