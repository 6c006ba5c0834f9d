/* Puts captures into their fixed order, whatever order they were found in. */
#pragma once

#include "games/rules/game.h"

/* By start, end, victims and crowning. */
static inline int sort_compare(const struct move *a, const struct move *b) {
    int squares = (a->from << 8 | a->to) - (b->from << 8 | b->to);
    if (squares != 0)
        return squares;
    return a->effect != b->effect ? (a->effect < b->effect ? -1 : 1) : a->crowns - b->crowns;
}

/* Sorts the list, and drops repeats unless `keep_routes`. */
void sort_captures(struct move_list *list, bool keep_routes);

/* More than the squares of any line and the slack of a list. */
enum { SORT_ROOM = 32 };

/* Makes room for SORT_ROOM moves: by dropping repeats if it may, and by growing if that frees
 * little. */
void sort_make_room(struct move_list *list, bool keep_routes);
