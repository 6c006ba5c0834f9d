/* Reads one point's finished trials out of a block index, in order, and feeds them to its summary.
 */
#pragma once

#include "journal/block_index.h"

struct cursor {
    uint64_t trials;      /* read so far */
    bool ended;           /* by reaching the experiment's trials, or by the point's stopping rule */
    struct record record; /* the last trial read */

    const struct experiment *experiment;
    const struct point *point;
    const struct block_index *blocks;
    void *summary;
    struct part_cursor {
        const struct series *series;
        uint64_t covered; /* the first trial not known to be finished */
        size_t covered_hint, entry;
        struct text bytes;
        struct block block; /* what is left of the one being read */
    } * parts;
};

void cursor_open(struct cursor *cursor, const struct experiment *experiment, size_t point,
                 struct block_index *blocks);

/* The same without a summary, and so without the point's stopping rule. */
void cursor_open_plain(struct cursor *cursor, const struct experiment *experiment, size_t point,
                       struct block_index *blocks);

/* Whether the next trial is wanted, and finished. More may be once the block index has grown. */
bool cursor_ready(struct cursor *cursor);

/* Reads the next trial, which must be ready, into `record`. */
bool cursor_next(struct cursor *cursor, struct error *err);

/* For reading on several threads, in place of cursor_next. Passes over the next trials, about a
 * block's worth but none from `end` on, and opens `reader` at the first of them. They must all be
 * finished. The reader has no summary, and any thread may use it while the block index stays as it
 * is. */
void cursor_split(struct cursor *cursor, uint64_t end, struct cursor *reader);

/* The first trial that is not finished, or else the experiment's count of them. */
uint64_t cursor_finished(struct cursor *cursor);

/* Ends the summary, into `sink` unless that is NULL. The cursor may be zeroed or closed. */
void cursor_close(struct cursor *cursor, struct summary_sink *sink);
