/* One run over several MPI processes. Rank 0 holds the journal and works too; each thread of the
 * others asks it for jobs. */
#pragma once

#include "runner/workers.h"

struct ranks;

/* The processes of MPI's world, which the caller has started with MPI_THREAD_SERIALIZED. Once they
 * are no longer needed, ranks_leave calls `on_leaving`. Only in a build with MPI. */
struct ranks *ranks_new(void (*on_leaving)(void));

/* Here and below, NULL stands for one process without MPI. */
bool ranks_is_collector(const struct ranks *ranks);
int ranks_count(const struct ranks *ranks);

/* On rank 0: answers the others, through `exchange`, until they have all left or wait for
 * ranks_share. */
void ranks_serve(struct ranks *ranks, const struct experiment *experiment, uint64_t manifest,
                 job_exchange *exchange, void *context);

/* On rank 0: sends the outcome of a batch to those that wait for it, or NULL if it failed. */
void ranks_share(struct ranks *ranks, const struct text *outcome);

/* On the others: works for rank 0 on one of several batches, and puts in `outcome` what it then
 * shares. False if it shares nothing. */
bool ranks_work_on_batch(struct ranks *ranks, const struct experiment *experiment, int threads,
                         struct text *outcome);

/* On the others, once and last: works for rank 0, or, if `experiment` is NULL, tells it of
 * `failure`, unless that is NULL too. */
void ranks_work(struct ranks *ranks, const struct experiment *experiment, int threads,
                const struct error *failure);

/* Every rank calls this; rank 0 first sends away any that it has not served. Accepts NULL. */
void ranks_leave(struct ranks *ranks);
