/* Which work is finished, and where it lies: an index over the blocks of one or more journals.
 * Not for use by two threads at once. */
#pragma once

#include "run/block.h"
#include "run/journal.h"
#include "run/manifest.h"

/* Where a finished block lies. */
struct entry {
    uint64_t first, count;
    uint64_t offset, manifest;
    size_t journal;
    float seconds, cpu_seconds;
};

/* One point's blocks in one repeat, in order of `first`. They may overlap. */
struct lane {
    struct entry *entries;
    size_t count, capacity;
};

struct ledger {
    struct arena arena;
    struct journal *journals;
    size_t journal_count;
    struct manifest *manifests; /* in the order met */
    size_t manifest_count;
    size_t block_count;

    size_t journal_capacity, manifest_capacity, lane_capacity;
    struct names lane_names;
    struct lane **lanes;
};

/* Reads a journal into a ledger, which starts zeroed. Only the first may be `writable`. */
bool ledger_add_journal(struct ledger *ledger, const char *path, bool writable, struct error *err);
void ledger_free(struct ledger *ledger);

/* The last manifest read, or NULL. */
const struct manifest *ledger_latest(const struct ledger *ledger);

/* Whether work that the ledger holds is unfit for `now`; if so, adds why. */
bool ledger_differs(struct text *out, const struct ledger *ledger, const struct manifest *now);

/* Appends the manifest that later blocks carry, unless it is the latest already. */
bool ledger_append_manifest(struct ledger *ledger, const struct text *bytes, struct error *err);

/* Forgets blocks whose manifest has been lost, since nothing says what they were computed for.
 * Call it once all manifests are in. */
void ledger_drop_orphans(struct ledger *ledger);

/* Appends a block, as block_write wrote it. */
bool ledger_append_block(struct ledger *ledger, const struct text *bytes, struct error *err);

/* Stays valid, and sees later blocks. */
const struct lane *ledger_lane(struct ledger *ledger, struct hash128 point_key, uint64_t repeat);

/* Reads a block into `bytes`, which `block` then points into. */
bool ledger_read(const struct ledger *ledger, const struct entry *entry, struct text *bytes,
                 struct block *block, struct error *err);

/* The first unit from `unit` on that no block covers. `hint` is a place in the lane that speeds up
 * calls with rising units; it starts at 0. */
uint64_t lane_gap(const struct lane *lane, uint64_t unit, size_t *hint);
