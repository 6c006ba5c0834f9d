/* Some consecutive trials of one point, held end to end. Once filled, any threads may read it. */
#pragma once

#include "table/record.h"

struct slice {
    size_t point;
    uint64_t first, count; /* trials */
    struct text digested;  /* what the digest covers of them */

    struct record all; /* whose offsets and owners of details are still each trial's own */
    struct slice_mark {
        size_t rows[RECORD_MAX_TABLES], bytes[RECORD_MAX_ARRAYS];
    } * marks; /* where each trial starts in `all`, and where the last ends */
    size_t mark_capacity;
};

/* Empties a slice, which may be zeroed, and keeps its memory. */
void slice_start(struct slice *slice, const struct schema *schema, size_t point, uint64_t first);
void slice_free(struct slice *slice);

/* Adds a copy of the next trial. */
void slice_add(struct slice *slice, const struct record *record);

/* Makes `view` the record of trial `first + index`. It owns nothing, and is only to be read. */
void slice_view(const struct slice *slice, uint64_t index, struct record *view);
