#include "runner/collector.h"

#include "base/clock.h"
#include "base/mem.h"
#include "journal/cursor.h"
#include "runner/threads.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* A job takes a hundredth of the run so far, within these seconds: a short run ends evenly, a
 * long one makes few blocks, and a kill loses little of either. */
static const double SHORTEST_BUDGET = 0.02, LONGEST_BUDGET = 1;
static const double SYNC_SECONDS = 3;
enum { TICK_NANOSECONDS = 100000000 };

struct collector {
    pthread_mutex_t mutex; /* guards all below, and the block index */
    pthread_cond_t finished;
    const struct experiment *experiment;
    struct block_index *blocks;
    struct ranks *ranks;
    struct schedule *schedule;
    struct cursor *rule_cursors; /* by point, if any point has a stopping rule */
    double start, done_at_start;
    size_t jobs_out;
    bool over;
    struct error error; /* the first */
};

static void fail(struct collector *collector, const struct error *error) {
    if (collector->error.kind == ERROR_NONE)
        collector->error = *error;
}

/* A rule sees the trials in order, so it stops at the same trial however the work was spread. A
 * part goes on until every point that has it has ended. */
static bool apply_stopping_rules(struct collector *collector, size_t part, struct error *err) {
    const struct experiment *experiment = collector->experiment;
    bool ended = true;
    for (const struct part_user *user = experiment->parts[part].users; user; user = user->next) {
        if (!experiment->points[user->point].plan.stops_early) {
            ended = false;
            continue;
        }
        struct cursor *cursor = &collector->rule_cursors[user->point];
        while (cursor_ready(cursor))
            if (!cursor_next(cursor, err))
                return false;
        ended &= cursor->ended;
    }
    if (ended)
        schedule_end_part(collector->schedule, part);
    return true;
}

static void receive(struct collector *collector, const struct delivery *delivery) {
    struct block block = {0};
    struct error error;
    if (delivery->block.size &&
        !(block_index_append_block(collector->blocks, &delivery->block, &error) &&
          block_read(delivery->block.bytes, delivery->block.size, &block) &&
          (!collector->rule_cursors ||
           apply_stopping_rules(collector, delivery->job.part, &error)))) {
        fail(collector, &error);
        block.count = 0;
    }
    if (delivery->job.count) {
        assert(collector->jobs_out > 0);
        schedule_return(collector->schedule, &delivery->job, block.count, block.seconds);
        collector->jobs_out--;
    }
    if (delivery->error.kind != ERROR_NONE)
        fail(collector, &delivery->error);
}

static enum answer exchange(void *context, const struct delivery *delivery, struct job *next) {
    struct collector *collector = context;
    pthread_mutex_lock(&collector->mutex);
    receive(collector, delivery);
    double elapsed = clock_wall() - collector->start;
    double budget = fmin(fmax(elapsed / 100, SHORTEST_BUDGET), LONGEST_BUDGET);
    enum answer answer = collector->error.kind != ERROR_NONE                ? ANSWER_END
                         : schedule_take(collector->schedule, budget, next) ? ANSWER_JOB
                         : collector->jobs_out                              ? ANSWER_WAIT
                                                                            : ANSWER_END;
    collector->jobs_out += answer == ANSWER_JOB;
    pthread_mutex_unlock(&collector->mutex);
    return answer;
}

/* Of the first point that its stopping rule has yet to end. */
static void add_status(struct text *out, const struct collector *collector) {
    const struct experiment *experiment = collector->experiment;
    for (size_t i = 0; collector->rule_cursors && i < experiment->point_count; i++) {
        const struct cursor *cursor = &collector->rule_cursors[i];
        if (cursor->ended || !cursor->point->plan.stops_early || !experiment->study->summary_status)
            continue;
        experiment->study->summary_status(cursor->summary, out);
        if (experiment->point_count > 1)
            text_printf(out, " at point %zu", i);
        return;
    }
}

/* The callback is the host's, so it is called without the mutex. */
static void report(struct collector *collector, enum progress_stage stage) {
    const struct experiment *experiment = collector->experiment;
    struct text status = {0};
    pthread_mutex_lock(&collector->mutex);
    struct tally tally = schedule_tally(collector->schedule);
    add_status(&status, collector);
    pthread_mutex_unlock(&collector->mutex);
    context_progress(experiment->host->context,
                     &(struct progress){stage, experiment->name, experiment->study->item_noun,
                                        tally.total, tally.done, collector->done_at_start,
                                        clock_wall() - collector->start, text_string(&status)});
    text_free(&status);
}

/* Reports progress and syncs the journal on a thread of its own, so that neither waits for a long
 * trial, and no trial waits for the disk. */
static void *report_and_sync(void *context) {
    struct collector *collector = context;
    double synced = clock_wall();
    pthread_mutex_lock(&collector->mutex);
    while (!collector->over) {
        pthread_mutex_unlock(&collector->mutex);
        report(collector, PROGRESS_RUNNING);
        struct error error = {0};
        journal_start_sync(&collector->blocks->journals[0]);
        if (clock_wall() - synced > SYNC_SECONDS) {
            journal_sync(&collector->blocks->journals[0], &error);
            synced = clock_wall();
        }
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += TICK_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        pthread_mutex_lock(&collector->mutex);
        fail(collector, &error);
        while (!collector->over &&
               pthread_cond_timedwait(&collector->finished, &collector->mutex, &until) == 0)
            continue;
    }
    pthread_mutex_unlock(&collector->mutex);
    return NULL;
}

static void *serve_ranks(void *context) {
    struct collector *collector = context;
    ranks_serve(collector->ranks, collector->experiment, block_index_latest(collector->blocks)->id,
                exchange, collector);
    return NULL;
}

static bool start_thread(pthread_t *thread, void *(*body)(void *), struct collector *collector,
                         struct error *err) {
    errno = pthread_create(thread, NULL, body, collector);
    return errno == 0 || error_errno(err, ERROR_SYSTEM, "cannot start a thread");
}

static bool compute(struct collector *collector, int threads, struct error *err) {
    pthread_t reporter, server;
    if (!threads_check(threads + 2, err) || !workers_preflight(collector->experiment, err) ||
        !start_thread(&reporter, report_and_sync, collector, err))
        return false;
    bool serving = collector->ranks != NULL;
    bool ok = !serving || start_thread(&server, serve_ranks, collector, err);
    if (ok)
        workers_run(collector->experiment, block_index_latest(collector->blocks)->id, threads,
                    exchange, collector);
    if (ok && serving)
        pthread_join(server, NULL);

    pthread_mutex_lock(&collector->mutex);
    collector->over = true;
    pthread_cond_signal(&collector->finished);
    pthread_mutex_unlock(&collector->mutex);
    pthread_join(reporter, NULL);
    report(collector, PROGRESS_END);
    if (ok && collector->error.kind != ERROR_NONE) {
        *err = collector->error;
        return false;
    }
    return ok && journal_sync(&collector->blocks->journals[0], err);
}

bool collector_run(const struct experiment *experiment, struct block_index *blocks,
                   const struct collect_options *options, struct error *err) {
    struct collector collector = {.mutex = PTHREAD_MUTEX_INITIALIZER,
                                  .finished = PTHREAD_COND_INITIALIZER,
                                  .experiment = experiment,
                                  .blocks = blocks,
                                  .ranks = options->ranks,
                                  .schedule = schedule_new(experiment, blocks, options->shard)};
    size_t ruled = experiment_plan(experiment).stops_early ? experiment->point_count : 0;
    collector.rule_cursors = ruled ? mem_alloc(ruled, sizeof *collector.rule_cursors) : NULL;
    for (size_t point = 0; point < ruled; point++)
        cursor_open(&collector.rule_cursors[point], experiment, point, blocks);
    bool ok = true;
    for (size_t part = 0; ok && ruled && part < experiment->part_count; part++)
        ok = apply_stopping_rules(&collector, part, err);
    collector.start = clock_wall();
    collector.done_at_start = schedule_tally(collector.schedule).done;
    report(&collector, PROGRESS_START);
    ok = ok &&
         (!schedule_has_work(collector.schedule) || compute(&collector, options->threads, err));

    for (size_t point = 0; point < ruled; point++)
        cursor_close(&collector.rule_cursors[point], NULL);
    free(collector.rule_cursors);
    schedule_free(collector.schedule);
    return ok;
}
