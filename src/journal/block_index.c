#include "journal/block_index.h"

#include "base/file.h"
#include "base/mem.h"
#include "experiment/load.h"
#include "table/codec.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The numbers are stored. A release that changes the form of an entry gives it a new one. */
enum entry_type { OLD_MANIFEST = 1, OLD_BLOCK = 2, ENTRY_MANIFEST = 3, ENTRY_BLOCK = 4 };

struct loose_block {
    struct block block; /* without its records */
    uint64_t offset;
    uint32_t journal;
    size_t size;
};

static struct series *series_of(struct block_index *blocks, struct hash128 part_key,
                                uint64_t repeat) {
    char name[64];
    snprintf(name, sizeof name, "%s %" PRIu64, hash_text(part_key).text, repeat);
    size_t known = blocks->series_names.count, index = names_add(&blocks->series_names, name);
    if (index == known) {
        blocks->series = mem_reserve(blocks->series, &blocks->series_capacity, index + 1,
                                     sizeof *blocks->series);
        blocks->series[index] = arena_alloc(&blocks->arena, 1, sizeof(struct series));
    }
    return blocks->series[index];
}

const struct series *block_index_series(struct block_index *blocks, struct hash128 part_key,
                                        uint64_t repeat) {
    return series_of(blocks, part_key, repeat);
}

bool block_index_has_work_of(struct block_index *blocks, const struct experiment *experiment) {
    for (size_t i = 0; i < experiment->part_count; i++)
        if (series_of(blocks, experiment->parts[i].key, 0)->count)
            return true;
    return false;
}

static void index_block(struct block_index *blocks, const struct loose_block *loose,
                        size_t manifest) {
    const struct experiment *experiment =
        blocks->experiments[blocks->experiment_of[manifest]].experiment;
    const struct block *block = &loose->block;
    if (block->point >= experiment->point_count ||
        block->part >= experiment->points[block->point].plan.parts)
        return;
    const struct part *part =
        &experiment->parts[experiment->points[block->point].parts[block->part]];
    series_add(
        series_of(blocks, part->key, block->repeat),
        (struct block_place){.first = block->first,
                             .count = block->count,
                             .offset = loose->offset,
                             .journal = loose->journal,
                             .manifest = (uint32_t)manifest,
                             .seconds = (float)block->seconds,
                             .cpu_seconds = (float)block->cpu_seconds,
                             .kilobytes = (uint32_t)(loose->size >> 10) + 1,
                             .reversed = experiment->points[block->point].reversed[block->part]});
    blocks->block_count++;
}

static void add_manifest(struct block_index *blocks, const struct text *bytes) {
    size_t index = blocks->manifest_count;
    blocks->manifests = mem_reserve(blocks->manifests, &blocks->manifest_capacity, index + 1,
                                    sizeof *blocks->manifests);
    blocks->experiment_of = mem_reserve(blocks->experiment_of, &blocks->experiment_of_capacity,
                                        index + 1, sizeof *blocks->experiment_of);
    blocks->experiment_of[index] = NAMES_ABSENT;
    if (manifest_read(&blocks->arena, bytes->bytes, bytes->size, &blocks->manifests[index]))
        blocks->manifest_count++;
}

static void add_loose_block(struct block_index *blocks, uint64_t offset, const struct text *bytes) {
    struct loose_block loose = {
        .offset = offset, .journal = (uint32_t)blocks->journal_count - 1, .size = bytes->size};
    if (!block_read(bytes->bytes, bytes->size, &loose.block))
        return;
    blocks->loose =
        mem_reserve(blocks->loose, &blocks->loose_capacity, blocks->loose_count + 1, sizeof loose);
    blocks->loose[blocks->loose_count++] = loose;
}

struct scan {
    struct block_index *blocks;
    uint32_t foreign_type; /* of the entry that ended the scan, or 0 */
};

static bool visit(void *context, uint32_t type, uint64_t offset, const struct text *body) {
    struct scan *scan = context;
    if (type == ENTRY_MANIFEST)
        add_manifest(scan->blocks, body);
    else if (type == ENTRY_BLOCK)
        add_loose_block(scan->blocks, offset, body);
    else
        scan->foreign_type = type;
    return scan->foreign_type == 0;
}

static bool is_old(uint32_t type) {
    return type == OLD_MANIFEST || type == OLD_BLOCK;
}

bool block_index_add_journal(struct block_index *blocks, const char *path, bool writable,
                             struct error *err) {
    assert(!writable || blocks->journal_count == 0);
    blocks->journals = mem_reserve(blocks->journals, &blocks->journal_capacity,
                                   blocks->journal_count + 1, sizeof *blocks->journals);
    struct journal *journal = &blocks->journals[blocks->journal_count++];
    struct scan scan = {blocks, 0};
    return journal_open(journal, path, writable, blocks->host->context, err) &&
           journal_scan(journal, visit, &scan, err) &&
           (scan.foreign_type == 0 ||
            error_set(
                err, ERROR_INPUT,
                "%s is the journal of %s boardlab, which this one cannot read; finish its run "
                "with the build that began it",
                path, is_old(scan.foreign_type) ? "an earlier" : "a later"));
}

static bool note_first_type(void *first, uint32_t type, uint64_t offset, const struct text *body) {
    (void)offset, (void)body;
    *(uint32_t *)first = type;
    return false;
}

bool block_index_is_old_journal(const char *path) {
    struct journal journal;
    struct error ignored; /* whoever then opens the file reports it */
    uint32_t first = 0;
    if (journal_open(&journal, path, false, NULL, &ignored))
        journal_scan(&journal, note_first_type, &first, &ignored);
    journal_close(&journal);
    return is_old(first);
}

void block_index_free(struct block_index *blocks) {
    for (size_t i = 0; i < blocks->journal_count; i++)
        journal_close(&blocks->journals[i]);
    for (size_t i = 0; i < blocks->series_names.count; i++)
        free(blocks->series[i]->entries);
    for (size_t i = 0; i < blocks->origin_hashes.count; i++)
        experiment_free(blocks->experiments[i].owned);
    free(blocks->journals);
    free(blocks->manifests);
    free(blocks->experiments);
    free(blocks->experiment_of);
    free(blocks->loose);
    free(blocks->series);
    names_free(&blocks->origin_hashes);
    names_free(&blocks->series_names);
    arena_free(&blocks->arena);
    *blocks = (struct block_index){.host = blocks->host};
}

static size_t find_experiment(const struct block_index *blocks, const struct origin *origin) {
    return names_find(&blocks->origin_hashes, hash_text(manifest_origin_hash(origin)).text);
}

static void keep_experiment(struct block_index *blocks, const struct origin *origin,
                            struct known_experiment known) {
    size_t index = names_add(&blocks->origin_hashes, hash_text(manifest_origin_hash(origin)).text);
    blocks->experiments =
        mem_reserve(blocks->experiments, &blocks->experiment_capacity, index + 1, sizeof known);
    blocks->experiments[index] = known;
}

void block_index_lend(struct block_index *blocks, const struct experiment *experiment) {
    if (find_experiment(blocks, &experiment->origin) == NAMES_ABSENT)
        keep_experiment(blocks, &experiment->origin, (struct known_experiment){experiment, NULL});
}

const struct experiment *block_index_experiment(struct block_index *blocks,
                                                const struct origin *origin, struct error *err) {
    size_t index = find_experiment(blocks, origin);
    if (index != NAMES_ABSENT)
        return blocks->experiments[index].experiment;
    struct experiment *experiment = experiment_restore(origin, blocks->host, err);
    if (experiment)
        keep_experiment(blocks, origin, (struct known_experiment){experiment, experiment});
    return experiment;
}

static bool set_up_manifest(struct block_index *blocks, size_t index, const char *path,
                            struct error *err) {
    const struct manifest *manifest = &blocks->manifests[index];
    const struct experiment *experiment = block_index_experiment(blocks, &manifest->origin, err);
    if (!experiment)
        return err->kind != ERROR_STOPPED &&
               error_append(err, " (in the experiment that %s holds)", path);
    if (strcmp(manifest->layout, codec_describe(&blocks->arena, experiment->study->schema)) != 0)
        return error_set(err, ERROR_INPUT,
                         "the records in %s need the boardlab that wrote them (%s)", path,
                         manifest->build_name);
    blocks->experiment_of[index] = find_experiment(blocks, &manifest->origin);
    return true;
}

bool block_index_update(struct block_index *blocks, struct error *err) {
    size_t left = 0;
    for (size_t i = 0, m = 0; i < blocks->loose_count; i++) {
        const struct loose_block *loose = &blocks->loose[i];
        if (m == blocks->manifest_count || blocks->manifests[m].id != loose->block.manifest)
            for (m = 0;
                 m < blocks->manifest_count && blocks->manifests[m].id != loose->block.manifest;)
                m++;
        if (m == blocks->manifest_count)
            blocks->loose[left++] = *loose;
        else if (blocks->experiment_of[m] != NAMES_ABSENT ||
                 set_up_manifest(blocks, m, blocks->journals[loose->journal].path, err))
            index_block(blocks, loose, m);
        else
            return false;
    }
    blocks->loose_count = left;
    return true;
}

const struct manifest *block_index_latest(const struct block_index *blocks) {
    return blocks->manifest_count ? &blocks->manifests[blocks->manifest_count - 1] : NULL;
}

bool block_index_append_manifest(struct block_index *blocks, const struct manifest *manifest,
                                 struct error *err) {
    struct text bytes = {0};
    manifest_write(&bytes, manifest);
    size_t experiment = find_experiment(blocks, &manifest->origin);
    assert(experiment != NAMES_ABSENT);
    const struct manifest *latest = block_index_latest(blocks);
    bool is_new = !latest || latest->id != hash64(bytes.bytes, bytes.size);
    uint64_t offset;
    bool ok = !is_new || journal_append(&blocks->journals[0], ENTRY_MANIFEST, &bytes, &offset, err);
    if (ok && is_new)
        add_manifest(blocks, &bytes);
    if (ok)
        blocks->experiment_of[blocks->manifest_count - 1] = experiment;
    text_free(&bytes);
    return ok;
}

bool block_index_append_block(struct block_index *blocks, const struct text *bytes,
                              struct error *err) {
    struct loose_block loose = {.size = bytes->size};
    if (!block_read(bytes->bytes, bytes->size, &loose.block))
        return error_set(err, ERROR_SYSTEM, "a block arrived damaged");
    assert(loose.block.manifest == block_index_latest(blocks)->id);
    if (!journal_append(&blocks->journals[0], ENTRY_BLOCK, bytes, &loose.offset, err))
        return false;
    index_block(blocks, &loose, blocks->manifest_count - 1);
    return true;
}

bool block_index_read(const struct block_index *blocks, const struct block_place *entry,
                      struct text *bytes, struct block *block, struct error *err) {
    const struct journal *journal = &blocks->journals[entry->journal];
    return journal_read(journal, entry->offset, bytes, err) &&
           (block_read(bytes->bytes, bytes->size, block) ||
            error_set(err, ERROR_SYSTEM, "%s changed while it was being read", journal->path));
}

static bool read_reversed(struct block *block, struct record *record) {
    struct record stored = {.schema = record->schema};
    bool ok = codec_read(&block->records, &stored);
    for (size_t rows = record_row_count(&stored, 0), row = rows; ok && row-- > 0;)
        record_add_part(record, &stored, row, rows);
    record_free(&stored);
    return ok;
}

bool block_index_take_record(const struct block_index *blocks, struct block *block,
                             struct record *record, struct error *err) {
    assert(block->count > 0);
    block->first++;
    block->count--;
    return (block->reversed ? read_reversed(block, record) : codec_read(&block->records, record)) ||
           error_set(err, ERROR_SYSTEM, "a block of %s does not hold what it says",
                     blocks->journals[0].path);
}

bool block_index_read_from(const struct block_index *blocks, const struct block_place *entry,
                           uint64_t trial, const struct schema *schema, bool reversed,
                           struct text *bytes, struct block *block, struct error *err) {
    struct record skipped = {.schema = schema};
    bool ok = block_index_read(blocks, entry, bytes, block, err);
    while (ok && block->first < trial) {
        record_clear(&skipped);
        ok = block_index_take_record(blocks, block, &skipped, err);
    }
    record_free(&skipped);
    block->reversed = entry->reversed != reversed;
    return ok;
}

void series_add(struct series *series, struct block_place place) {
    series->entries =
        mem_reserve(series->entries, &series->capacity, series->count + 1, sizeof *series->entries);
    size_t at = series->count++;
    for (; at > 0 && series->entries[at - 1].first > place.first; at--)
        series->entries[at] = series->entries[at - 1];
    series->entries[at] = place;
}

uint64_t series_gap(const struct series *series, uint64_t trial, size_t *hint) {
    for (; *hint < series->count && series->entries[*hint].first <= trial; ++*hint) {
        uint64_t end = series->entries[*hint].first + series->entries[*hint].count;
        trial = end > trial ? end : trial;
    }
    return trial;
}
