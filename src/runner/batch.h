/* Runs batches of trials one after another, for a driver that chooses each batch's points by what
 * the earlier ones gave: a tuner, or a trainer.
 *
 * The driver is a plain loop around batch_run, and keeps no checkpoint. With a log, finished trials
 * are written down as they come, and a driver that is started again is handed the same records
 * without their being run. Under MPI every rank runs the same driver and is handed every record.
 * Both rest on one rule: a driver's choices depend on its seed and the records alone, and not on
 * timings, the threads or libm.
 *
 * pipeline/batch_folder.h gives a runner a log in a locked folder. */
#pragma once

#include "journal/batch_log.h"
#include "runner/ranks.h"

struct batch_options {
    const struct host *host;
    uint64_t seed; /* that the points were made with, since `identify` leaves it out */
    int threads;
    struct ranks *ranks;   /* NULL without MPI */
    struct batch_log *log; /* NULL to keep nothing, as on all ranks but the first */

    /* For the progress line, which is left out if `name` is NULL. */
    const char *name, *noun;
    double total; /* the items that all batches are expected to hold */
};

struct batch_point {
    void *data;     /* what the study's `run` takes; the caller's again once batch_run returns */
    uint64_t first; /* its first trial */
    size_t parts, items; /* of one trial, as in its plan; 0 stands for 1 */
};

/* Of the study, only `kind`, `schema`, `identify`, `worker_new`, `worker_free`, `run` and the
 * optional `preflight` and `gather` are used. Logged work is known by the batch's place in the
 * sequence and by what `identify` says, which must therefore cover, say, a hash of weights. Workers
 * last for one batch. */
struct trial_batch {
    const struct study *study;
    const struct batch_point *points;
    size_t point_count;
    uint64_t count; /* trials of each point; at least 1 */

    /* Gets each whole trial, on the caller's thread, in order of point and trial, once all are
     * finished. Until then they are held in memory, packed as in a journal. */
    void (*take)(void *user, size_t point, uint64_t trial, const struct record *record);
    void *user;
    const char *status; /* a few words for the progress line; may be NULL */
};

struct batch_runner *batch_runner_new(const struct batch_options *options);

/* After a failure, the runner is good only for freeing. */
bool batch_run(struct batch_runner *runner, const struct trial_batch *batch, struct error *err);

/* Of all the trials handed over so far, by the fields that their schemas mark for the digest. */
struct hash128 batch_runner_digest(const struct batch_runner *runner);

/* Ends the progress line. Accepts NULL. The ranks are still the caller's, and must then be left as
 * in a plain run: ranks other than the first call ranks_work, with more work, with their failure or
 * with neither, and all call ranks_leave. */
void batch_runner_free(struct batch_runner *runner);
