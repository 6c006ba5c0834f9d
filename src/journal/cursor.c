#include "journal/cursor.h"

#include "base/mem.h"

#include <assert.h>
#include <glib.h>
#include <stdlib.h>

enum { LEAST_SPLIT_KILOBYTES = 128 };

void cursor_open_plain(struct cursor *cursor, const struct experiment *experiment, size_t point,
                       struct block_index *blocks) {
    const struct point *at = &experiment->points[point];
    *cursor = (struct cursor){.record.schema = experiment->study->schema,
                              .experiment = experiment,
                              .point = at,
                              .blocks = blocks,
                              .parts = mem_alloc(at->plan.parts, sizeof *cursor->parts)};
    for (size_t i = 0; i < at->plan.parts; i++)
        cursor->parts[i].series =
            block_index_series(blocks, experiment->parts[at->parts[i]].key, 0);
}

void cursor_open(struct cursor *cursor, const struct experiment *experiment, size_t point,
                 struct block_index *blocks) {
    cursor_open_plain(cursor, experiment, point, blocks);
    cursor->summary = experiment->study->summary_new(cursor->point->data);
}

uint64_t cursor_finished(struct cursor *cursor) {
    uint64_t finished = (uint64_t)cursor->experiment->trials;
    for (size_t i = 0; i < cursor->point->plan.parts; i++) {
        struct part_cursor *part = &cursor->parts[i];
        part->covered = series_gap(part->series, part->covered, &part->covered_hint);
        finished = MIN(finished, part->covered);
    }
    return finished;
}

bool cursor_ready(struct cursor *cursor) {
    return !cursor->ended && cursor->trials < cursor_finished(cursor);
}

/* The block that holds a trial. Trials are asked for in rising order. */
static const struct block_place *find_block(struct part_cursor *part, uint64_t trial) {
    const struct block_place *entry = &part->series->entries[part->entry];
    for (; entry->first + entry->count <= trial; entry++)
        part->entry++;
    assert(entry->first <= trial);
    return entry;
}

/* A block can be read only from its start, so a split goes where the longest of them ends. */
void cursor_split(struct cursor *cursor, uint64_t end, struct cursor *reader) {
    size_t parts = cursor->point->plan.parts;
    *reader = (struct cursor){.trials = cursor->trials,
                              .record.schema = cursor->record.schema,
                              .experiment = cursor->experiment,
                              .point = cursor->point,
                              .blocks = cursor->blocks,
                              .parts = mem_alloc(parts, sizeof *reader->parts)};
    for (size_t i = 0; i < parts; i++)
        reader->parts[i] = (struct part_cursor){.series = cursor->parts[i].series,
                                                .entry = cursor->parts[i].entry};
    for (size_t kilobytes = 0; cursor->trials < end && kilobytes < LEAST_SPLIT_KILOBYTES;) {
        uint64_t trial = cursor->trials;
        for (size_t i = 0; i < parts; i++) {
            const struct block_place *entry = find_block(&cursor->parts[i], trial);
            kilobytes += entry->kilobytes;
            cursor->trials = MAX(cursor->trials, MIN(entry->first + entry->count, end));
        }
    }
}

static bool load_block(const struct cursor *cursor, struct part_cursor *part, struct error *err) {
    const struct block_place *entry = find_block(part, cursor->trials);
    return block_index_read_from(cursor->blocks, entry, cursor->trials, cursor->record.schema,
                                 cursor->point->reversed[part - cursor->parts], &part->bytes,
                                 &part->block, err);
}

bool cursor_next(struct cursor *cursor, struct error *err) {
    assert(!cursor->ended);
    record_clear(&cursor->record);
    for (size_t i = 0; i < cursor->point->plan.parts; i++) {
        struct part_cursor *part = &cursor->parts[i];
        if ((!part->block.count && !load_block(cursor, part, err)) ||
            !block_index_take_record(cursor->blocks, &part->block, &cursor->record, err))
            return false;
    }
    const struct experiment *experiment = cursor->experiment;
    bool more = !cursor->summary ||
                experiment->study->summary_add(cursor->summary, cursor->trials, &cursor->record);
    cursor->trials++;
    cursor->ended = !more || cursor->trials == (uint64_t)experiment->trials;
    return true;
}

void cursor_close(struct cursor *cursor, struct summary_sink *sink) {
    if (cursor->summary)
        cursor->experiment->study->summary_end(cursor->summary, sink);
    record_free(&cursor->record);
    for (size_t i = 0; cursor->parts && i < cursor->point->plan.parts; i++)
        text_free(&cursor->parts[i].bytes);
    free(cursor->parts);
    cursor->parts = NULL;
    cursor->summary = NULL;
}
