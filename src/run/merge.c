#include "run/merge.h"

#include "base/file.h"
#include "base/mem.h"
#include "base/stop.h"
#include "run/folder.h"
#include "run/schedule.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NAMED = 6 };

/* Shards that ran the same experiment, split the same way. */
struct family {
    struct ledger first; /* of its first member, kept for the manifest */
    size_t size;
};

struct found {
    const char *folder, *journal;
    size_t family; /* SIZE_MAX if it has no readable journal */
    uint64_t index;
    bool unfinished;
};

struct survey {
    struct found *shards;
    size_t shard_count;
    struct family *families;
    size_t family_count, largest;
    struct text problems;
    size_t problem_count;
};

static bool split_differs(struct text *out, const struct manifest *a, const struct manifest *b) {
    if (a->shard.count == b->shard.count)
        return manifest_differs_at_all(out, a, b);
    text_printf(out, "it is one of %" PRIu64 ", not of %" PRIu64, a->shard.count, b->shard.count);
    return true;
}

static bool inspect(struct survey *survey, struct found *shard, struct arena *arena,
                    struct error *err) {
    struct ledger ledger = {0};
    shard->family = SIZE_MAX;
    shard->journal = folder_newest_journal(arena, shard->folder);
    shard->unfinished = file_exists(path_join(arena, shard->folder, FOLDER_UNFINISHED));
    bool ok = !shard->journal || ledger_add_journal(&ledger, shard->journal, false, err);
    const struct manifest *manifest = ok ? ledger_latest(&ledger) : NULL;
    if (manifest && manifest->shard.count) {
        struct text ignored = {0};
        size_t f = 0;
        while (f < survey->family_count &&
               split_differs(&ignored, manifest, ledger_latest(&survey->families[f].first)))
            f++;
        text_free(&ignored);
        shard->family = f;
        shard->index = manifest->shard.index;
        if (f == survey->family_count) {
            survey->families[survey->family_count++].first = ledger;
            ledger = (struct ledger){0};
        }
        if (++survey->families[f].size > survey->families[survey->largest].size)
            survey->largest = f;
    }
    ledger_free(&ledger);
    return ok;
}

/* Where the next problem is to be written; NULL once enough have been named. */
static struct text *problem(struct survey *survey) {
    if (survey->problem_count++ >= MOST_NAMED)
        return NULL;
    text_add(&survey->problems, "\n  ");
    return &survey->problems;
}

static void place_shard(struct survey *survey, struct merge *merge, const struct found *shard,
                        const struct manifest *wanted) {
    bool fits = shard->family == survey->largest;
    const char *earlier = fits ? merge->journals[shard->index] : NULL;
    if (fits && !earlier)
        merge->journals[shard->index] = shard->journal;
    struct text *out = fits && !earlier && !shard->unfinished ? NULL : problem(survey);
    if (!out)
        return;
    if (shard->family == SIZE_MAX) {
        text_printf(out, "foreign: %s holds no shard's journal", shard->folder);
    } else if (!fits) {
        text_printf(out, "foreign: %s, against the other shards: ", shard->folder);
        split_differs(out, ledger_latest(&survey->families[shard->family].first), wanted);
    } else if (earlier) {
        text_printf(out, "repeated: %s and %s are both shard %" PRIu64 "/%zu",
                    path_folder(&merge->arena, earlier), shard->folder, shard->index, merge->count);
    } else {
        text_printf(out, "unfinished: shard %" PRIu64 "/%zu, in %s", shard->index, merge->count,
                    shard->folder);
    }
}

/* As ranges, ready for a job array: 1,4-7 */
static void name_missing(struct text *out, const struct merge *merge) {
    const char *lead = "\n  missing: shard ";
    for (size_t first = 0, end; first < merge->count; first = end + 1) {
        for (end = first; end < merge->count && !merge->journals[end];)
            end++;
        if (end == first)
            continue;
        text_printf(out, "%s%zu", lead, first);
        if (end - first > 1)
            text_printf(out, "-%zu", end - 1);
        lead = ",";
    }
    if (*lead == ',')
        text_printf(out, " of %zu", merge->count);
}

static bool judge_survey(struct survey *survey, struct merge *merge, const char *folder,
                         work_list *works, struct error *err) {
    if (survey->family_count == 0)
        return error_set(err, ERROR_INPUT, "%s holds no shards; make them with run --shard I/N",
                         folder);
    const struct manifest *wanted = ledger_latest(&survey->families[survey->largest].first);
    merge->count = wanted->shard.count;
    merge->journals = arena_alloc(&merge->arena, merge->count, sizeof *merge->journals);
    for (size_t i = 0; i < survey->shard_count; i++)
        place_shard(survey, merge, &survey->shards[i], wanted);
    if (survey->problem_count > MOST_NAMED)
        text_printf(&survey->problems, "\n  and %zu more", survey->problem_count - MOST_NAMED);
    name_missing(&survey->problems, merge);
    if (survey->problems.size)
        return error_set(err, ERROR_INPUT, "cannot merge %s:%s", folder, survey->problems.bytes);
    merge->experiment = experiment_restore(&wanted->origin, works, err);
    return merge->experiment != NULL;
}

bool merge_survey(struct merge *merge, const char *folder, work_list *works, struct error *err) {
    *merge = (struct merge){0};
    struct survey survey = {0};
    const char **folders = folder_shards(&merge->arena, folder, &survey.shard_count);
    survey.shards = arena_alloc(&merge->arena, survey.shard_count, sizeof *survey.shards);
    survey.families = arena_alloc(&merge->arena, survey.shard_count, sizeof *survey.families);
    bool ok = true;
    for (size_t i = 0; ok && i < survey.shard_count; i++) {
        survey.shards[i].folder = folders[i];
        ok = inspect(&survey, &survey.shards[i], &merge->arena, err);
    }
    ok = ok && judge_survey(&survey, merge, folder, works, err);
    for (size_t f = 0; f < survey.family_count; f++)
        ledger_free(&survey.families[f].first);
    text_free(&survey.problems);
    return ok;
}

static bool import_lane(struct ledger *from, struct ledger *to, struct hash128 key, uint64_t repeat,
                        struct error *err) {
    const struct lane *source = ledger_lane(from, key, repeat),
                      *target = ledger_lane(to, key, repeat);
    struct text read = {0}, written = {0};
    size_t hint = 0;
    uint64_t held = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < source->count; i++) {
        const struct entry *entry = &source->entries[i];
        held = lane_gap(target, entry->first > held ? entry->first : held, &hint);
        if (held >= entry->first + entry->count)
            continue;
        struct block block;
        ok = stop_check(err) && ledger_read(from, entry, &read, &block, err);
        if (ok) {
            block.manifest = ledger_latest(to)->id;
            text_truncate(&written, 0);
            block_write(&written, &block);
            ok = ledger_append_block(to, &written, err);
        }
    }
    text_free(&read);
    text_free(&written);
    return ok;
}

static bool import_shard(const struct merge *merge, size_t index, struct ledger *to,
                         struct error *err) {
    const struct experiment *experiment = merge->experiment;
    const char *path = merge->journals[index];
    struct ledger from = {0};
    struct text difference = {0};
    bool ok = ledger_add_journal(&from, path, false, err) &&
              (!ledger_differs(&difference, &from, ledger_latest(to)) ||
               error_set(err, ERROR_INPUT, "cannot merge %s: %s", path, difference.bytes));
    ledger_drop_orphans(&from);
    for (size_t p = 0; p < experiment->point_count; p++)
        for (uint64_t repeat = 0; ok && repeat < (uint64_t)experiment->repeats; repeat++)
            ok = import_lane(&from, to, experiment->points[p].key, repeat, err);
    ledger_free(&from);
    text_free(&difference);

    struct schedule *left = schedule_new(experiment, to, (struct shard){index, merge->count});
    if (ok && schedule_has_work(left))
        ok = error_set(err, ERROR_INPUT, "cannot merge: %s lacks trials; run shard %zu/%zu again",
                       path, index, merge->count);
    schedule_free(left);
    return ok;
}

bool merge_import(const struct merge *merge, struct ledger *ledger, struct error *err) {
    for (size_t i = 0; i < merge->count; i++)
        if (!import_shard(merge, i, ledger, err))
            return false;
    return journal_sync(&ledger->journals[0], err);
}

void merge_free(struct merge *merge) {
    experiment_free(merge->experiment);
    arena_free(&merge->arena);
}
