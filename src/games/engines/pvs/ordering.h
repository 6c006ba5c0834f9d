/* The order in which a search tries moves: a hint from the table, the largest captures, and then
 * the moves that have most often been best, with a bonus for killers. */
#pragma once

#include "games/rules/game.h"

enum {
    ORDERING_MAX_PLY = 127,
    HISTORY_RANGE = 1 << 14, /* history stays within this of 0 */
    ANSWER_SLOTS = 1 << 15,
};

struct ordering {
    bool use_killers, use_history, use_answers;
    uint16_t killers[ORDERING_MAX_PLY + 1][2]; /* move keys plus 1, the latest first */
    int16_t history[2][GAME_MOVE_KEYS];        /* by side */
    /* The history of each move as the answer to another, by a hash of the two. */
    int16_t answers[ANSWER_SLOTS];
    uint16_t contexts[ORDERING_MAX_PLY + 2]; /* the part of that hash from the move to each ply */
};

/* One position's moves. A rank holds a move's priority above its inverted index, so that equals
 * keep their listed order. Free `ranks`. */
struct move_queue {
    uint64_t *ranks;
    size_t capacity;
};

void ordering_new_game(struct ordering *ordering, bool use_killers, bool use_history,
                       bool use_answers);
void ordering_new_search(struct ordering *ordering);

/* Notes the move that is being searched at `ply`. */
static inline void ordering_note_move(struct ordering *ordering, int ply, const struct move *move) {
    ordering->contexts[ply + 1] = (uint16_t)(move_key(move) * 0x9e3779b1U >> 17);
}

/* `hint` is the index of the move to try first, or one beyond the list. */
void ordering_start(const struct ordering *ordering, struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t hint);

/* Adds to the priority of a move, in the units of history, before any has been taken. */
static inline void ordering_raise(struct move_queue *queue, size_t index, int64_t amount) {
    enum { MOST = 4 * HISTORY_RANGE };
    queue->ranks[index] += (uint64_t)(MOST + (amount > MOST    ? MOST
                                              : amount < -MOST ? -MOST
                                                               : amount))
                           << 32;
}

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

/* Notes that the move `best`, tried after `tried` others, was the best at a node `depth` plies
 * deep. */
void ordering_learn(struct ordering *ordering, const struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t best, size_t tried,
                    int depth);
