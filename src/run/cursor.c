#include "run/cursor.h"

#include "store/codec.h"

void cursor_open(struct cursor *cursor, const struct experiment *experiment, size_t point,
                 struct ledger *ledger) {
    const struct point *at = &experiment->points[point];
    *cursor = (struct cursor){.record.schema = experiment->work->schema,
                              .experiment = experiment,
                              .point = at,
                              .ledger = ledger,
                              .lane = ledger_lane(ledger, at->key, 0),
                              .summary = experiment->work->summary_new(at->data)};
}

bool cursor_ready(struct cursor *cursor) {
    cursor->covered = lane_gap(cursor->lane, cursor->covered, &cursor->covered_hint);
    return !cursor->ended && cursor->covered >= (cursor->trials + 1) * cursor->point->plan.parts;
}

static bool take_record(struct cursor *cursor, struct record *record, struct error *err) {
    cursor->block.first++;
    cursor->block.count--;
    return codec_read(&cursor->block.records, record) ||
           error_set(err, ERROR_SYSTEM, "a block of %s does not hold what it says",
                     cursor->ledger->journals[0].path);
}

/* Loads the block that holds `unit`, and passes over its earlier units. */
static bool load_block(struct cursor *cursor, uint64_t unit, struct error *err) {
    const struct entry *entry;
    do
        entry = &cursor->lane->entries[cursor->next_entry++];
    while (entry->first + entry->count <= unit);
    struct record skipped = {.schema = cursor->record.schema};
    bool ok = ledger_read(cursor->ledger, entry, &cursor->bytes, &cursor->block, err);
    while (ok && cursor->block.first < unit)
        ok = take_record(cursor, &skipped, err);
    record_free(&skipped);
    return ok;
}

bool cursor_next(struct cursor *cursor, struct error *err) {
    size_t parts = cursor->point->plan.parts;
    record_clear(&cursor->record);
    for (size_t part = 0; part < parts; part++)
        if ((!cursor->block.count && !load_block(cursor, cursor->trials * parts + part, err)) ||
            !take_record(cursor, &cursor->record, err))
            return false;
    const struct experiment *experiment = cursor->experiment;
    bool more = experiment->work->summary_add(cursor->summary, cursor->trials++, &cursor->record);
    cursor->ended = !more || cursor->trials == (uint64_t)experiment->trials;
    return true;
}

void cursor_close(struct cursor *cursor, struct summary_sink *sink) {
    cursor->experiment->work->summary_end(cursor->summary, sink);
    record_free(&cursor->record);
    text_free(&cursor->bytes);
}
