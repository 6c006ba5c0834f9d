#include "games/engines/pvs/ordering.h"

#include "base/mem.h"

#include <string.h>

enum {
    KILLER = 1 << 9,   /* breaks near ties; ranked above all history, killers cost nodes */
    CAPTURE = 1 << 18, /* for each piece taken */
    HINT = 1 << 30,
};

void ordering_new_game(struct ordering *ordering, bool use_killers, bool use_history,
                       bool use_answers) {
    ordering->use_killers = use_killers;
    ordering->use_history = use_history;
    memset(ordering->history, 0, sizeof ordering->history);
    if (use_answers || ordering->use_answers)
        memset(ordering->answers, 0, sizeof ordering->answers);
    ordering->use_answers = use_answers;
}

void ordering_new_search(struct ordering *ordering) {
    memset(ordering->killers, 0, sizeof ordering->killers);
}

void ordering_start(const struct ordering *ordering, struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t hint) {
    if (list->count > queue->capacity)
        queue->ranks = mem_reserve(queue->ranks, &queue->capacity, list->count, sizeof(uint64_t));
    const uint16_t *killers = ordering->killers[ply];
    unsigned context = ordering->contexts[ply];
    for (size_t i = 0; i < list->count; i++) {
        unsigned key = move_key(&list->moves[i]);
        int priority = 2 * HISTORY_RANGE + ordering->history[side][key] +
                       ordering->answers[context ^ key] +
                       KILLER * (2 * (key + 1 == killers[0]) + (key + 1 == killers[1])) +
                       CAPTURE * list->moves[i].captures + HINT * (i == hint);
        queue->ranks[i] = (uint64_t)priority << 32 | (uint32_t)~i;
    }
}

static unsigned key_at(const struct move_queue *queue, const struct move_list *list, size_t tried) {
    return move_key(&list->moves[(uint32_t)~queue->ranks[tried]]);
}

/* Moves the entry a share of the way to `goal`, so that old lessons fade. */
static void nudge(int16_t *entry, int goal, int share) {
    *entry = (int16_t)(*entry + (goal - *entry) * share / 1024);
}

/* An answer is seen less often than a move, so each lesson counts for more. */
static inline void teach(struct ordering *ordering, unsigned side, int ply, unsigned key, int goal,
                         int depth) {
    int share = depth < 8 ? depth * depth : 64;
    if (ordering->use_history)
        nudge(&ordering->history[side][key], goal, share);
    if (ordering->use_answers)
        nudge(&ordering->answers[ordering->contexts[ply] ^ key], goal, 32 + 2 * share);
}

void ordering_learn(struct ordering *ordering, const struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t best, size_t tried,
                    int depth) {
    unsigned key = move_key(&list->moves[best]);
    uint16_t *killers = ordering->killers[ply];
    if (ordering->use_killers && tried > 0 && !list->moves[0].captures && killers[0] != key + 1) {
        killers[1] = killers[0];
        killers[0] = (uint16_t)(key + 1);
    }
    teach(ordering, side, ply, key, HISTORY_RANGE, depth);
    for (size_t i = 0; i < tried; i++)
        teach(ordering, side, ply, key_at(queue, list, i), -HISTORY_RANGE, depth);
}
