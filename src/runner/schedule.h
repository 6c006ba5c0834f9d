/* Decides what to run next. The part that is least far along goes first, so that any prefix of a
 * run covers the points evenly, and jobs are sized by what trials have cost so far. Outcomes never
 * depend on any of this. Not for use by two threads at once. */
#pragma once

#include "journal/block_index.h"

struct job {
    uint64_t part, repeat; /* `part` is an index into the experiment's */
    uint64_t first, count; /* trials */
    double budget;         /* seconds after which the rest is handed back */
};

/* Maps, games or searches, over the trials that this shard owns. */
struct tally {
    double total, done;
};

struct schedule *schedule_new(const struct experiment *experiment, struct block_index *blocks,
                              struct shard shard);

/* The same for work that has no block index: `finished` has a series for each part. */
struct schedule *schedule_new_beyond(const struct experiment *experiment,
                                     const struct series *finished);
void schedule_free(struct schedule *schedule);

/* False if nothing is left to hand out, though a job that is out may yet hand some back.
 * `budget` is the time that a job should take. */
bool schedule_take(struct schedule *schedule, double budget, struct job *job);

/* Takes back a job of which the first `done` trials took `seconds`. */
void schedule_return(struct schedule *schedule, const struct job *job, uint64_t done,
                     double seconds);

/* Hands out no more of a part that stopping rules have ended. */
void schedule_end_part(struct schedule *schedule, size_t part);

struct tally schedule_tally(const struct schedule *schedule);

/* Whether there is a job to hand out. */
bool schedule_has_work(const struct schedule *schedule);
