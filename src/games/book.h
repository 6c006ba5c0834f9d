/* Opening books: lists of FEN positions, one a line, or PDN files. */
#pragma once

#include "config/inputs.h"
#include "games/line.h"

struct book {
    struct line *lines; /* in the file's order, repeats and finished games included */
    size_t count, capacity;
};

/* Tells the format from the content. Fails at the first position or move that is wrong, and if
 * there is none. Free the book whether or not it was read. */
bool book_read(const struct game *game, const struct input *file, struct book *book,
               struct error *err);
void book_free(struct book *book);
