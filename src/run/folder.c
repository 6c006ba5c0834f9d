#include "run/folder.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *member(struct folder *folder, const char *name) {
    return path_join(&folder->arena, folder->path, name);
}

/* The paths in a folder whose names match a pattern. */
static const char **list(struct arena *arena, const char *path, const char *pattern,
                         size_t *count) {
    struct dirent **entries = NULL;
    int found = scandir(path, &entries, NULL, versionsort);
    const char **paths = arena_alloc(arena, found > 0 ? (size_t)found : 0, sizeof *paths);
    *count = 0;
    for (int i = 0; i < found; i++) {
        if (fnmatch(pattern, entries[i]->d_name, FNM_PERIOD) == 0)
            paths[(*count)++] = path_join(arena, path, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

const char **folder_shards(struct arena *arena, const char *path, size_t *count) {
    return list(arena, path_join(arena, path, FOLDER_SHARDS), "*", count);
}

const char *folder_newest_journal(struct arena *arena, const char *path) {
    const char *forced = path_join(arena, path, FOLDER_FORCED);
    const char *plain = path_join(arena, path, FOLDER_JOURNAL);
    return file_exists(forced) ? forced : file_exists(plain) ? plain : NULL;
}

/* What a killed run was writing. We hold the lock, so nobody still is. */
static void remove_leftovers(struct folder *folder) {
    size_t count;
    const char **paths = list(&folder->arena, folder->path, FOLDER_RESULT ".*.tmp", &count);
    for (size_t i = 0; i < count; i++)
        unlink(paths[i]);
}

/* Opens the journal of an unfinished --force, if it is for this work. --force makes it so. */
static bool open_forced(struct folder *folder, const struct manifest *now, bool force,
                        struct error *err) {
    const char *path = member(folder, FOLDER_FORCED);
    if (!force && !file_exists(path))
        return true;
    if (!ledger_add_journal(&folder->ledger, path, true, err))
        return false;
    struct text difference = {0};
    folder->forced =
        (force || folder->ledger.block_count) && !ledger_differs(&difference, &folder->ledger, now);
    text_free(&difference);
    if (folder->forced)
        return true;
    ledger_free(&folder->ledger);
    folder->forced = force;
    return !force ||
           ((unlink(path) == 0 || error_errno(err, ERROR_SYSTEM, "cannot remove %s", path)) &&
            ledger_add_journal(&folder->ledger, path, true, err));
}

static bool check_fit(const struct ledger *ledger, const struct manifest *now, const char *path,
                      struct error *err) {
    struct text difference = {0};
    bool differs = ledger_differs(&difference, ledger, now);
    if (differs)
        error_set(
            err, ERROR_INPUT,
            "%s holds other work: %s. Choose another folder with -o, or replace it with --force",
            path, difference.bytes);
    text_free(&difference);
    return !differs;
}

static bool open_plain(struct folder *folder, const struct manifest *now, struct error *err) {
    const char *path = member(folder, FOLDER_JOURNAL);
    if (!file_exists(path) && file_exists(member(folder, FOLDER_RESULT)))
        return error_set(err, ERROR_INPUT,
                         "%s holds a result without its journal, so its work cannot be carried on. "
                         "Choose another folder with -o, or replace it with --force",
                         folder->path);
    return ledger_add_journal(&folder->ledger, path, true, err) &&
           check_fit(&folder->ledger, now, folder->path, err);
}

static bool mark_unfinished(struct folder *folder, struct error *err) {
    static const char note[] = "The same `boardlab run` carries on from here.\n";
    /* A forced run leaves the old result standing until the new one is whole. */
    return (folder->forced && file_exists(member(folder, FOLDER_RESULT))) ||
           file_write(member(folder, FOLDER_UNFINISHED), note, sizeof note - 1, err);
}

static bool open_journals(struct folder *folder, const char *whole, const struct text *bytes,
                          bool force, struct error *err) {
    struct manifest now;
    struct ledger *ledger = &folder->ledger;
    manifest_read(&folder->arena, bytes->bytes, bytes->size, &now);
    if (!open_forced(folder, &now, force, err) ||
        (!folder->forced && !open_plain(folder, &now, err)))
        return false;
    /* A shard need not redo what has been merged, and must not add to other work. */
    const char *merged = path_join(&folder->arena, whole, FOLDER_JOURNAL);
    if (now.shard.count && !folder->forced && file_exists(merged) &&
        !(ledger_add_journal(ledger, merged, false, err) && check_fit(ledger, &now, whole, err)))
        return false;
    folder->fresh = ledger->journals[0].size == 0;
    if (ledger->journals[0].damaged)
        fprintf(stderr, "warning: %" PRIu64 " bytes of %s are damaged; that work will be redone\n",
                ledger->journals[0].damaged, ledger->journals[0].path);
    if (!mark_unfinished(folder, err) || !ledger_append_manifest(ledger, bytes, err))
        return false;
    ledger_drop_orphans(ledger);
    return true;
}

bool folder_open(struct folder *folder, const char *path, const struct experiment *experiment,
                 struct shard shard, bool force, struct error *err) {
    *folder = (struct folder){.path = path};
    if (shard.count)
        folder->path =
            member(folder, arena_printf(&folder->arena, FOLDER_SHARDS "/%" PRIu64 "-of-%" PRIu64,
                                        shard.index, shard.count));
    if (!file_make_folder(folder->path, err) || !lock_take(&folder->lock, folder->path, err))
        return false;
    remove_leftovers(folder);
    struct text manifest = {0};
    manifest_write(&manifest, experiment, shard);
    bool ok = open_journals(folder, path, &manifest, force, err);
    text_free(&manifest);
    return ok;
}

bool folder_finish(struct folder *folder, struct error *err) {
    if (folder->forced &&
        rename(member(folder, FOLDER_FORCED), member(folder, FOLDER_JOURNAL)) != 0)
        return error_errno(err, ERROR_SYSTEM, "cannot rename %s", member(folder, FOLDER_FORCED));
    const char *marker = member(folder, FOLDER_UNFINISHED);
    return unlink(marker) == 0 || errno == ENOENT ||
           error_errno(err, ERROR_SYSTEM, "cannot remove %s", marker);
}

void folder_abandon(struct folder *folder) {
    if (!folder->fresh || folder->ledger.block_count)
        return;
    unlink(folder->ledger.journals[0].path);
    if (!folder_newest_journal(&folder->arena, folder->path))
        unlink(member(folder, FOLDER_UNFINISHED));
}

void folder_close(struct folder *folder) {
    ledger_free(&folder->ledger);
    lock_release(&folder->lock);
    arena_free(&folder->arena);
}
