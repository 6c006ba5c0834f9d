#include "games/engines/pvs/ordering.h"

#include "base/mem.h"

#include <string.h>

enum {
    KILLER = 1 << 9,   /* breaks near ties; ranked above all history, killers cost nodes */
    CAPTURE = 1 << 18, /* for each piece taken */
    HINT = 1 << 30,
};

void ordering_new_game(struct ordering *ordering, bool use_killers, bool use_history) {
    *ordering = (struct ordering){.use_killers = use_killers, .use_history = use_history};
}

void ordering_new_search(struct ordering *ordering) {
    memset(ordering->killers, 0, sizeof ordering->killers);
}

void ordering_start(const struct ordering *ordering, struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t hint) {
    if (list->count > queue->capacity)
        queue->ranks = mem_reserve(queue->ranks, &queue->capacity, list->count, sizeof(uint64_t));
    const uint16_t *killers = ordering->killers[ply];
    for (size_t i = 0; i < list->count; i++) {
        unsigned key = move_key(&list->moves[i]);
        int priority = HISTORY_RANGE + ordering->history[side][key] +
                       KILLER * (2 * (key + 1 == killers[0]) + (key + 1 == killers[1])) +
                       CAPTURE * list->moves[i].captures + HINT * (i == hint);
        queue->ranks[i] = (uint64_t)priority << 32 | (uint32_t)~i;
    }
}

static unsigned key_at(const struct move_queue *queue, const struct move_list *list, size_t tried) {
    return move_key(&list->moves[(uint32_t)~queue->ranks[tried]]);
}

/* Moves the entry a share of the way to `goal`, so that old lessons fade. */
static void nudge(int16_t *entry, int goal, int depth) {
    int share = depth < 8 ? depth * depth : 64;
    *entry = (int16_t)(*entry + (goal - *entry) * share / 1024);
}

void ordering_learn(struct ordering *ordering, const struct move_queue *queue,
                    const struct move_list *list, unsigned side, int ply, size_t tried, int depth) {
    unsigned key = key_at(queue, list, tried);
    uint16_t *killers = ordering->killers[ply];
    if (ordering->use_killers && tried > 0 && !list->moves[0].captures && killers[0] != key + 1) {
        killers[1] = killers[0];
        killers[0] = (uint16_t)(key + 1);
    }
    if (!ordering->use_history)
        return;
    nudge(&ordering->history[side][key], HISTORY_RANGE, depth);
    for (size_t i = 0; i < tried; i++)
        nudge(&ordering->history[side][key_at(queue, list, i)], -HISTORY_RANGE, depth);
}
