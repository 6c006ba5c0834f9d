/* Runs an experiment in a folder, or carries on with one. */
#pragma once

#include "result/course.h"
#include "runner/collector.h"

struct run_options {
    struct collect_options collect;
    const char *folder;
    const char *command;         /* for the record */
    const struct course *course; /* optional: how the points were arrived at */
    bool force;
    bool scratch; /* the folder is about to be removed */
    /* Optional. Called once the result is whole, while the folder is still locked. */
    bool (*then)(void *context, struct error *err);
    void *context;
};

/* Leaves results.h5 in the folder, or, for a shard, a finished journal. Leaves the ranks too, as
 * soon as it has no more need of them. */
bool pipeline_run(const struct experiment *experiment, const struct run_options *options,
                  struct error *err);

/* Joins the shards in a folder into its results.h5, naming any that are missing, repeated or
 * foreign. Afterwards the folder's own journal holds their work. */
bool pipeline_merge(const struct host *host, const struct run_options *options, struct error *err);
