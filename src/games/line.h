/* A line of play: a position and the moves made from it. A zeroed line is empty. */
#pragma once

#include "game/game.h"

struct line {
    struct position start, end;
    uint16_t *moves; /* each an index into the legal moves */
    size_t count, capacity;
    struct place place; /* where it was read */
};

void line_free(struct line *line);
