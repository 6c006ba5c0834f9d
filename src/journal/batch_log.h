/* The journal of a sequence of batches. It says what work it is for and which builds did it, and
 * holds blocks whose `manifest` is the key of their batch. One thread at a time. */
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "journal/journal.h"

struct logged_block {
    uint64_t key, offset;
    const char *other_build; /* the name of the build that ran it; NULL for this one */
};

struct batch_log {
    struct journal journal;
    struct arena arena;
    struct hash128 work;
    bool finished;               /* whether the last run that added to it came to its end */
    struct logged_block *blocks; /* that it held when it was opened, in order of key */
    size_t block_count, block_capacity;
    const char *other_build; /* of the last heading read */
    bool headed;             /* by this run */
    double synced;
};

/* Makes the file if it is absent. Close it whether or not this succeeds. */
bool batch_log_open(struct batch_log *log, const char *path, const struct context *context,
                    struct error *err);
void batch_log_close(struct batch_log *log);

/* Forgets all that it holds, and is for `work` from now on. */
bool batch_log_restart(struct batch_log *log, struct hash128 work, struct error *err);

const struct logged_block *batch_log_find(const struct batch_log *log, uint64_t key, size_t *count);

/* Appends a block as block_write wrote it, and syncs the file every few seconds. */
bool batch_log_append(struct batch_log *log, const struct text *block, struct error *err);

/* Notes that the run has come to its end, or can go no further. */
bool batch_log_finish(struct batch_log *log, struct error *err);
