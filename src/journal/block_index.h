/* Which work is finished, and where it lies: an index over the blocks of one or more journals.
 * Not for use by two threads at once. */
#pragma once

#include "journal/block.h"
#include "journal/journal.h"
#include "journal/manifest.h"

/* Where a finished block lies. */
struct block_place {
    uint64_t first, count;
    uint64_t offset;
    uint32_t journal, manifest; /* indices into the block index's */
    float seconds, cpu_seconds;
    uint32_t kilobytes;
    bool reversed; /* as the part_identity that it was computed under */
};

/* One part's blocks in one repeat, in order of `first`. They may overlap. */
struct series {
    struct block_place *entries;
    size_t count, capacity;
};

struct block_index {
    const struct host *host;
    struct arena arena;
    struct journal *journals;
    size_t journal_count;
    struct manifest *manifests; /* in the order met */
    size_t manifest_count;
    size_t block_count; /* of those in series */

    /* The experiments met, each set up once and known by the hash of its origin. */
    struct known_experiment {
        const struct experiment *experiment;
        struct experiment *owned;
    } * experiments;
    struct names origin_hashes;
    size_t *experiment_of; /* by manifest; NAMES_ABSENT until it is needed */

    struct loose_block *loose; /* read, and not yet put in a series */
    size_t loose_count;
    size_t journal_capacity, manifest_capacity, experiment_capacity, experiment_of_capacity,
        loose_capacity, series_capacity;
    struct names series_names;
    struct series **series;
};

/* Reads a journal into a block index, which starts as {.host = host}. Only the first may be
 * `writable`. Refuses a journal in another release's format. Its blocks count once
 * block_index_update has been called. */
bool block_index_add_journal(struct block_index *blocks, const char *path, bool writable,
                             struct error *err);

/* Leaves it empty and usable. */
void block_index_free(struct block_index *blocks);

/* Whether the file is a journal of the first release, which is never read and never written to. */
bool block_index_is_old_journal(const char *path);

/* Spares the block index setting this experiment up again. It must outlive the block index. */
void block_index_lend(struct block_index *blocks, const struct experiment *experiment);

/* The experiment of that origin, which lives as long as the block index. */
const struct experiment *block_index_experiment(struct block_index *blocks,
                                                const struct origin *origin, struct error *err);

/* Files the blocks read so far under the keys that this build gives their parts. A block whose
 * manifest has been lost is left out, until that manifest is appended again. */
bool block_index_update(struct block_index *blocks, struct error *err);

/* The last manifest read or appended, or NULL. */
const struct manifest *block_index_latest(const struct block_index *blocks);

/* Makes this the latest manifest, which later blocks carry. The block index must have its
 * experiment. */
bool block_index_append_manifest(struct block_index *blocks, const struct manifest *manifest,
                                 struct error *err);

/* Appends a block of the latest manifest, as block_write wrote it. */
bool block_index_append_block(struct block_index *blocks, const struct text *bytes,
                              struct error *err);

/* Stays valid, and sees later blocks. */
const struct series *block_index_series(struct block_index *blocks, struct hash128 part_key,
                                        uint64_t repeat);

/* Whether any trial of any of the experiment's parts is finished. */
bool block_index_has_work_of(struct block_index *blocks, const struct experiment *experiment);

/* Reads a block into `bytes`, which `block` then points into. */
bool block_index_read(const struct block_index *blocks, const struct block_place *entry,
                      struct text *bytes, struct block *block, struct error *err);

/* Takes a block's first trial off it, and adds that to the end of `record`. */
bool block_index_take_record(const struct block_index *blocks, struct block *block,
                             struct record *record, struct error *err);

/* block_index_read, with the trials before `trial` taken off, for a part whose identity is
 * `reversed` or not. */
bool block_index_read_from(const struct block_index *blocks, const struct block_place *entry,
                           uint64_t trial, const struct schema *schema, bool reversed,
                           struct text *bytes, struct block *block, struct error *err);

void series_add(struct series *series, struct block_place place);

/* The first trial from `trial` on that no block covers. `hint` is a place in the series that speeds
 * up calls with rising trials; it starts at 0. */
uint64_t series_gap(const struct series *series, uint64_t trial, size_t *hint);
