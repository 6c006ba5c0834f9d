#include "games/line.h"

#include <stdlib.h>

void line_free(struct line *line) {
    free(line->moves);
    *line = (struct line){0};
}
