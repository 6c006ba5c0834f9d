#include "games/book.h"

#include "base/mem.h"
#include "game/board.h"
#include "games/pdn/replay.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static struct line *add_line(struct book *book) {
    book->lines = mem_reserve(book->lines, &book->capacity, book->count + 1, sizeof *book->lines);
    book->lines[book->count] = (struct line){0};
    return &book->lines[book->count++];
}

/* A list's lines may be quoted, as a spreadsheet saves them, and may end in a comment. */
#define BEFORE_FEN " \t\""
#define AFTER_FEN "\n\"#%;{"

/* Whether the first line that is no comment, if any, starts like "W:". */
static bool is_fen_list(const char *text) {
    text += strspn(text, BEFORE_FEN "\n");
    while (*text && strchr("#%;", *text)) {
        text += strcspn(text, "\n");
        text += strspn(text, BEFORE_FEN "\n");
    }
    return *text == '\0' || ((isalpha((unsigned char)*text) || *text == '?') &&
                             text[1 + strspn(text + 1, " ")] == ':');
}

static bool read_fen_list(const struct game *game, const char *path, const char *text,
                          struct book *book, struct error *err) {
    struct text fen = {0};
    bool ok = true;
    for (struct place place = {path, 1, 1}; ok && *text; place.line++) {
        size_t indent = strspn(text, BEFORE_FEN), length = strcspn(text + indent, AFTER_FEN);
        if (length > 0) {
            text_truncate(&fen, 0);
            text_add_bytes(&fen, text + indent, length);
            struct line *line = add_line(book);
            line->place = place;
            ok = game->board->ops.read_position(game, fen.bytes, place, &line->start, err);
            line->end = line->start;
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    text_free(&fen);
    return ok;
}

static bool read_pdn(const struct game *game, const struct input *file, struct book *book,
                     struct error *err) {
    struct pdn_file pdn;
    bool ok = pdn_read(file->path, file->bytes, file->size, &pdn, err);
    for (size_t i = 0; ok && i < pdn.count; i++)
        ok = pdn_replay(game, &pdn.records[i], add_line(book), NULL, err);
    pdn_file_free(&pdn);
    return ok;
}

bool book_read(const struct game *game, const struct input *file, struct book *book,
               struct error *err) {
    *book = (struct book){0};
    struct text text = {0};
    bool ok = text_add_decoded(&text, file->bytes, file->size) && is_fen_list(text_string(&text))
                  ? read_fen_list(game, file->path, text_string(&text), book, err)
                  : read_pdn(game, file, book, err);
    text_free(&text);
    return ok && (book->count > 0 || error_at(err, (struct place){.file = file->path},
                                              "the book holds no position and no game"));
}

void book_free(struct book *book) {
    for (size_t i = 0; i < book->count; i++)
        line_free(&book->lines[i]);
    free(book->lines);
    *book = (struct book){0};
}
