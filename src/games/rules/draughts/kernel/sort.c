#include "games/rules/draughts/kernel/sort.h"

#include <stdlib.h>

enum { SHORT_LIST = 24 };

static int compare(const void *a, const void *b) {
    return sort_compare(a, b);
}

void sort_captures(struct move_list *list, bool keep_routes) {
    struct move *moves = list->moves;
    size_t count = list->count, kept = 1;
    if (count > SHORT_LIST)
        qsort(moves, count, sizeof *moves, compare);
    for (size_t i = 1; i < count; i++) {
        struct move move = moves[i];
        size_t at = kept;
        while (at > 0 && sort_compare(&moves[at - 1], &move) > 0)
            at--;
        if (!keep_routes && at > 0 && sort_compare(&moves[at - 1], &move) == 0)
            continue;
        for (size_t j = kept++; j > at; j--)
            moves[j] = moves[j - 1];
        moves[at] = move;
    }
    list->count = kept;
}

void sort_make_room(struct move_list *list, bool keep_routes) {
    if (!keep_routes && list->count > 1)
        sort_captures(list, false);
    move_list_grow(list, 2 * list->count + SORT_ROOM);
}
