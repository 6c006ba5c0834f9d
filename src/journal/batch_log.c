#include "journal/batch_log.h"

#include "base/build_info.h"
#include "base/clock.h"
#include "base/mem.h"
#include "journal/block.h"
#include "journal/manifest.h"

#include <stdlib.h>
#include <string.h>

/* The numbers are stored, and follow on from those of block_index.c. */
enum entry_type { ENTRY_HEADING = 5, ENTRY_BATCH_BLOCK = 6, ENTRY_END = 7 };

static const double SYNC_SECONDS = 3;

static void read_heading(struct batch_log *log, const struct text *body) {
    struct wire wire = wire_over(body->bytes, body->size);
    log->work.high = wire_uint(&wire);
    log->work.low = wire_uint(&wire);
    bool same = strcmp(wire_text(&wire), build_info.id) == 0;
    log->other_build = same ? NULL : arena_strdup(&log->arena, wire_text(&wire));
}

static bool visit(void *context, uint32_t type, uint64_t offset, const struct text *body) {
    struct batch_log *log = context;
    struct block block;
    log->finished = type == ENTRY_END;
    if (type == ENTRY_HEADING)
        read_heading(log, body);
    if (type == ENTRY_BATCH_BLOCK && block_read(body->bytes, body->size, &block)) {
        log->blocks = mem_reserve(log->blocks, &log->block_capacity, log->block_count + 1,
                                  sizeof *log->blocks);
        log->blocks[log->block_count++] =
            (struct logged_block){block.manifest, offset, log->other_build};
    }
    return true;
}

static int by_key(const void *left, const void *right) {
    const struct logged_block *a = left, *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1)
                            : (a->offset > b->offset) - (a->offset < b->offset);
}

bool batch_log_open(struct batch_log *log, const char *path, const struct context *context,
                    struct error *err) {
    *log = (struct batch_log){.other_build = "of an unknown build", .synced = clock_wall()};
    if (!journal_open(&log->journal, path, true, context, err) ||
        !journal_scan(&log->journal, visit, log, err))
        return false;
    if (log->block_count)
        qsort(log->blocks, log->block_count, sizeof *log->blocks, by_key);
    return true;
}

void batch_log_close(struct batch_log *log) {
    journal_close(&log->journal);
    free(log->blocks);
    arena_free(&log->arena);
    *log = (struct batch_log){0};
}

bool batch_log_restart(struct batch_log *log, struct hash128 work, struct error *err) {
    log->work = work;
    log->block_count = 0;
    log->finished = log->headed = false;
    return journal_cut(&log->journal, 0) ||
           error_errno(err, ERROR_SYSTEM, "cannot write %s", log->journal.path);
}

const struct logged_block *batch_log_find(const struct batch_log *log, uint64_t key,
                                          size_t *count) {
    size_t low = 0;
    for (size_t high = log->block_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (log->blocks[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    for (*count = 0; low + *count < log->block_count && log->blocks[low + *count].key == key;)
        ++*count;
    return *count ? &log->blocks[low] : NULL;
}

static bool append(struct batch_log *log, enum entry_type type, const struct text *body,
                   struct error *err) {
    uint64_t offset;
    log->finished = type == ENTRY_END;
    return journal_append(&log->journal, type, body, &offset, err);
}

static bool append_heading(struct batch_log *log, struct error *err) {
    struct text body = {0};
    wire_put_uint(&body, log->work.high);
    wire_put_uint(&body, log->work.low);
    wire_put_text(&body, build_info.id);
    wire_put_text(&body, manifest_build_name(&log->arena, build_info.version, build_info.commit,
                                             build_info.compiler));
    log->headed = append(log, ENTRY_HEADING, &body, err);
    text_free(&body);
    return log->headed;
}

bool batch_log_append(struct batch_log *log, const struct text *block, struct error *err) {
    if ((!log->headed && !append_heading(log, err)) || !append(log, ENTRY_BATCH_BLOCK, block, err))
        return false;
    if (clock_wall() - log->synced < SYNC_SECONDS)
        return true;
    log->synced = clock_wall();
    return journal_sync(&log->journal, err);
}

bool batch_log_finish(struct batch_log *log, struct error *err) {
    return log->finished || (append(log, ENTRY_END, &(struct text){.bytes = ""}, err) &&
                             journal_sync(&log->journal, err));
}
