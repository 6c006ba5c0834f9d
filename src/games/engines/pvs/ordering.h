/* The order in which a search tries moves: a hint from the table, the largest captures, and then
 * the moves that have most often been best, with a bonus for killers. */
#pragma once

#include "games/rules/game.h"

enum {
    ORDERING_MAX_PLY = 127,
    HISTORY_RANGE = 1 << 14, /* history stays within this of 0 */
};

struct ordering {
    bool use_killers, use_history;
    uint16_t killers[ORDERING_MAX_PLY + 1][2]; /* move keys plus 1, the latest first */
    int16_t history[2][GAME_MOVE_KEYS];        /* by side */
};

/* One position's moves. A rank holds a move's priority above its inverted index, so that equals
 * keep their listed order. Free `ranks`. */
struct move_queue {
    uint64_t *ranks;
    size_t capacity;
};

void ordering_new_game(struct ordering *ordering, bool use_killers, bool use_history);
void ordering_new_search(struct ordering *ordering);

/* `hint` is the index of the move to try first, or one beyond the list. */
void ordering_start(const struct ordering *ordering, struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t hint);

/* The index of the move to try after `tried` others. Most nodes need only the first, so the queue
 * is sorted as it is used. */
static inline size_t ordering_next(struct move_queue *queue, size_t tried, size_t count) {
    uint64_t *ranks = queue->ranks, best = ranks[tried];
    for (size_t i = tried + 1; i < count; i++) {
        uint64_t rank = ranks[i];
        ranks[i] = rank < best ? rank : best;
        best = rank < best ? best : rank;
    }
    ranks[tried] = best;
    return (uint32_t)~best;
}

/* Notes that the move tried after `tried` others was the best, at a node `depth` plies deep. */
void ordering_learn(struct ordering *ordering, const struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t tried, int depth);
