#include "pipeline/open.h"

#include "base/file.h"
#include "experiment/load.h"
#include "pipeline/assemble.h"
#include "pipeline/folder.h"
#include "runner/workers.h"

#include <sys/stat.h>

/* Whether the folder's journals hold newer work than its result file. */
static bool is_unfinished(struct arena *arena, const char *folder) {
    const char *journal = folder_newest_journal(arena, folder);
    struct stat status;
    return !file_exists(path_join(arena, folder, FOLDER_RESULT)) ||
           (file_exists(path_join(arena, folder, FOLDER_UNFINISHED)) && journal &&
            stat(journal, &status) == 0 && status.st_size > 0);
}

/* Reads the newest journal of the folder and those of its shards, and sets up the experiment that
 * the first of them was last run for. It takes no lock, so a run can be watched. */
static struct experiment *read_journals(struct block_index *blocks, const char *folder,
                                        struct error *err) {
    size_t count, wanted = 0;
    const char **shards = folder_shards(&blocks->arena, folder, &count);
    for (size_t i = 0; i <= count; i++) {
        const char *path = folder_newest_journal(&blocks->arena, i ? shards[i - 1] : folder);
        if (!path || (wanted && block_index_is_old_journal(path)))
            continue;
        if (!block_index_add_journal(blocks, path, false, err))
            return NULL;
        wanted = wanted ? wanted : blocks->manifest_count;
    }
    if (wanted)
        return experiment_restore(&blocks->manifests[wanted - 1].origin, blocks->host, err);
    error_set(err, ERROR_INPUT, "%s holds no result", folder);
    return NULL;
}

/* Assembles what is finished into a scratch file, which lasts as long as it is open. */
static struct result *open_unfinished(const char *folder, const struct host *host,
                                      struct error *err) {
    struct block_index blocks = {.host = host};
    struct result *result = NULL;
    struct experiment *experiment = read_journals(&blocks, folder, err);
    if (experiment)
        block_index_lend(&blocks, experiment);
    const char *scratch = experiment && block_index_update(&blocks, err)
                              ? file_make_scratch(&blocks.arena, err)
                              : NULL;
    if (scratch) {
        const char *path = path_join(&blocks.arena, scratch, "unfinished.h5");
        const struct provenance provenance = {.command = "", .threads = workers_default_count()};
        if (assemble(experiment, &blocks, path, &provenance, true, NULL, err))
            result = result_open(path, host, err);
        file_remove_scratch(scratch);
    }
    block_index_free(&blocks);
    if (result)
        result->experiment = experiment;
    else
        experiment_free(experiment);
    return result;
}

struct result *pipeline_open(const char *path, const struct host *host, struct error *err) {
    if (!file_is_folder(path))
        return result_open(path, host, err);
    struct arena arena = {0};
    struct result *result = is_unfinished(&arena, path)
                                ? open_unfinished(path, host, err)
                                : result_open(path_join(&arena, path, FOLDER_RESULT), host, err);
    if (result)
        result->path = result->folder = arena_strdup(&result->arena, path);
    arena_free(&arena);
    return result;
}
