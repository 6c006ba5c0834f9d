#include "run/ledger.h"

#include "base/mem.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum entry_type { ENTRY_MANIFEST = 1, ENTRY_BLOCK = 2 };

static struct lane *lane_of(struct ledger *ledger, struct hash128 point_key, uint64_t repeat) {
    char name[64];
    snprintf(name, sizeof name, "%s %" PRIu64, hash_text(point_key).text, repeat);
    size_t known = ledger->lane_names.count, index = names_add(&ledger->lane_names, name);
    if (index == known) {
        ledger->lanes =
            mem_reserve(ledger->lanes, &ledger->lane_capacity, index + 1, sizeof *ledger->lanes);
        ledger->lanes[index] = arena_alloc(&ledger->arena, 1, sizeof(struct lane));
    }
    return ledger->lanes[index];
}

const struct lane *ledger_lane(struct ledger *ledger, struct hash128 point_key, uint64_t repeat) {
    return lane_of(ledger, point_key, repeat);
}

static void index_block(struct ledger *ledger, size_t journal, uint64_t offset,
                        const struct text *bytes) {
    struct block block;
    if (!block_read(bytes->bytes, bytes->size, &block))
        return;
    struct lane *lane = lane_of(ledger, block.point_key, block.repeat);
    lane->entries =
        mem_reserve(lane->entries, &lane->capacity, lane->count + 1, sizeof *lane->entries);
    size_t at = lane->count++;
    for (; at > 0 && lane->entries[at - 1].first > block.first; at--)
        lane->entries[at] = lane->entries[at - 1];
    lane->entries[at] = (struct entry){block.first,
                                       block.count,
                                       offset,
                                       block.manifest,
                                       journal,
                                       (float)block.seconds,
                                       (float)block.cpu_seconds};
    ledger->block_count++;
}

static void index_manifest(struct ledger *ledger, const struct text *bytes) {
    ledger->manifests = mem_reserve(ledger->manifests, &ledger->manifest_capacity,
                                    ledger->manifest_count + 1, sizeof *ledger->manifests);
    ledger->manifest_count += manifest_read(&ledger->arena, bytes->bytes, bytes->size,
                                            &ledger->manifests[ledger->manifest_count]);
}

static void visit(void *context, uint32_t type, uint64_t offset, const struct text *body) {
    struct ledger *ledger = context;
    if (type == ENTRY_MANIFEST)
        index_manifest(ledger, body);
    else if (type == ENTRY_BLOCK)
        index_block(ledger, ledger->journal_count - 1, offset, body);
}

bool ledger_add_journal(struct ledger *ledger, const char *path, bool writable, struct error *err) {
    ledger->journals = mem_reserve(ledger->journals, &ledger->journal_capacity,
                                   ledger->journal_count + 1, sizeof *ledger->journals);
    struct journal *journal = &ledger->journals[ledger->journal_count++];
    return journal_open(journal, path, writable, err) && journal_scan(journal, visit, ledger, err);
}

void ledger_free(struct ledger *ledger) {
    for (size_t i = 0; i < ledger->journal_count; i++)
        journal_close(&ledger->journals[i]);
    for (size_t i = 0; i < ledger->lane_names.count; i++)
        free(ledger->lanes[i]->entries);
    free(ledger->journals);
    free(ledger->manifests);
    free(ledger->lanes);
    names_free(&ledger->lane_names);
    arena_free(&ledger->arena);
    *ledger = (struct ledger){0};
}

const struct manifest *ledger_latest(const struct ledger *ledger) {
    return ledger->manifest_count ? &ledger->manifests[ledger->manifest_count - 1] : NULL;
}

static bool has_blocks(const struct ledger *ledger, uint64_t manifest) {
    for (size_t i = 0; i < ledger->lane_names.count; i++)
        for (size_t j = 0; j < ledger->lanes[i]->count; j++)
            if (ledger->lanes[i]->entries[j].manifest == manifest)
                return true;
    return false;
}

bool ledger_differs(struct text *out, const struct ledger *ledger, const struct manifest *now) {
    struct names swept = {0};
    identity_add_swept(&swept, &now->identity);
    for (size_t i = 0; i < ledger->manifest_count; i++)
        identity_add_swept(&swept, &ledger->manifests[i].identity);
    bool differs = false;
    for (size_t i = ledger->manifest_count; !differs && i-- > 0;)
        differs = has_blocks(ledger, ledger->manifests[i].id) &&
                  manifest_differs(out, &ledger->manifests[i], now, &swept);
    names_free(&swept);
    return differs;
}

bool ledger_append_manifest(struct ledger *ledger, const struct text *bytes, struct error *err) {
    const struct manifest *latest = ledger_latest(ledger);
    if (latest && latest->id == hash64(bytes->bytes, bytes->size))
        return true;
    uint64_t offset;
    if (!journal_append(&ledger->journals[0], ENTRY_MANIFEST, bytes, &offset, err))
        return false;
    index_manifest(ledger, bytes);
    return true;
}

void ledger_drop_orphans(struct ledger *ledger) {
    for (size_t i = 0; i < ledger->lane_names.count; i++) {
        struct lane *lane = ledger->lanes[i];
        size_t kept = 0;
        for (size_t j = 0; j < lane->count; j++) {
            size_t m = ledger->manifest_count;
            while (m > 0 && ledger->manifests[m - 1].id != lane->entries[j].manifest)
                m--;
            if (m > 0)
                lane->entries[kept++] = lane->entries[j];
        }
        lane->count = kept;
    }
}

bool ledger_append_block(struct ledger *ledger, const struct text *bytes, struct error *err) {
    uint64_t offset;
    if (!journal_append(&ledger->journals[0], ENTRY_BLOCK, bytes, &offset, err))
        return false;
    index_block(ledger, 0, offset, bytes);
    return true;
}

bool ledger_read(const struct ledger *ledger, const struct entry *entry, struct text *bytes,
                 struct block *block, struct error *err) {
    const struct journal *journal = &ledger->journals[entry->journal];
    return journal_read(journal, entry->offset, bytes, err) &&
           (block_read(bytes->bytes, bytes->size, block) ||
            error_set(err, ERROR_SYSTEM, "%s changed while it was being read", journal->path));
}

uint64_t lane_gap(const struct lane *lane, uint64_t unit, size_t *hint) {
    for (; *hint < lane->count && lane->entries[*hint].first <= unit; ++*hint) {
        uint64_t end = lane->entries[*hint].first + lane->entries[*hint].count;
        unit = end > unit ? end : unit;
    }
    return unit;
}
