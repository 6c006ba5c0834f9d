#include "runner/batch.h"

#include "base/clock.h"
#include "base/mem.h"
#include "runner/threads.h"
#include "table/codec.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

/* A job takes a hundredth of the batch so far, within these seconds. */
static const double SHORTEST_BUDGET = 0.02, LONGEST_BUDGET = 1;
static const double PROGRESS_SECONDS = 0.1;

struct batch_runner {
    struct batch_options options;
    uint64_t batches; /* begun */
    struct hash128 digest;
    bool started; /* whether any trial has had to be run */
    double start, reported, done, done_at_start;
};

/* One batch, as an experiment for the schedule and the workers. The schedule and `finished` count
 * each point's trials from 0, and the workers and their blocks from the point's first. */
struct batch_state {
    pthread_mutex_t mutex; /* guards all below while workers run */
    struct batch_runner *runner;
    const struct trial_batch *batch;
    struct arena arena;
    struct experiment experiment;
    uint64_t key; /* which its blocks carry as their manifest */
    bool may_differ;
    struct schedule *schedule;
    double start;
    struct text blocks;      /* each behind its length */
    struct series *finished; /* by part; offsets are into `blocks` */
    struct error error;      /* the first */
};

static void add_point(struct batch_state *state, size_t index, struct text *identities) {
    struct experiment *experiment = &state->experiment;
    const struct batch_point *given = &state->batch->points[index];
    size_t count = given->parts ? given->parts : 1;
    size_t *parts = arena_alloc(&state->arena, count, sizeof *parts);
    experiment->points[index] =
        (struct point){.data = given->data,
                       .plan = {.parts = count, .items = given->items ? given->items : count},
                       .parts = parts};
    experiment->parts = mem_reserve(experiment->parts, &experiment->part_capacity,
                                    experiment->part_count + count, sizeof *experiment->parts);
    wire_put_uint(identities, given->first);
    for (size_t i = 0; i < count; i++) {
        parts[i] = experiment->part_count++;
        experiment->parts[parts[i]] = (struct part){.point = index, .index = i};
        struct part_identity identity = {0};
        experiment->study->identify(given->data, i, &identity);
        wire_put_bytes(identities, text_string(&identity.values), identity.values.size);
        wire_put_uint(identities, identity.reversed);
        state->may_differ |= identity.may_differ;
        text_free(&identity.values);
        text_free(&identity.name);
    }
}

static void set_up(struct batch_state *state) {
    const struct trial_batch *batch = state->batch;
    struct experiment *experiment = &state->experiment;
    *experiment = (struct experiment){
        .host = state->runner->options.host,
        .study = batch->study,
        .trials = (int64_t)batch->count,
        .repeats = 1,
        .points = arena_alloc(&state->arena, batch->point_count, sizeof *experiment->points),
        .point_count = batch->point_count};
    struct text identities = {0};
    wire_put_text(&identities, batch->study->kind);
    wire_put_text(&identities, codec_describe(&state->arena, batch->study->schema));
    wire_put_uint(&identities, state->runner->options.seed);
    wire_put_uint(&identities, state->runner->batches++);
    wire_put_uint(&identities, batch->count);
    for (size_t i = 0; i < batch->point_count; i++)
        add_point(state, i, &identities);
    /* Ranks compare their points' keys. */
    experiment->points[0].key = hash128(identities.bytes, identities.size);
    state->key = experiment->points[0].key.low;
    state->finished = arena_alloc(&state->arena, experiment->part_count, sizeof *state->finished);
    text_free(&identities);
}

static bool keep_block(struct batch_state *state, const char *bytes, size_t size,
                       struct block *block, struct error *err) {
    const struct trial_batch *batch = state->batch;
    if (!block_read(bytes, size, block) || block->point >= batch->point_count ||
        block->part >= state->experiment.points[block->point].plan.parts)
        return error_set(err, ERROR_SYSTEM, "a block arrived damaged");
    const struct point *point = &state->experiment.points[block->point];
    series_add(&state->finished[point->parts[block->part]],
               (struct block_place){.first = block->first - batch->points[block->point].first,
                                    .count = block->count,
                                    .offset = state->blocks.size});
    wire_put_bytes(&state->blocks, bytes, size);
    state->runner->done += (double)(block->count * point->plan.items) / (double)point->plan.parts;
    return true;
}

/* --force carries unfinished work on, so work that cannot go on is noted as ended. */
static bool refuse_log(struct batch_log *log, const char *build, struct error *err) {
    return batch_log_finish(log, err) &&
           error_set(err, ERROR_INPUT,
                     "the trials in %s do not repeat under this build: they are from boardlab %s. "
                     "Choose another folder, or start again with --force",
                     log->journal.path, build);
}

/* Runs a block's first trial again. */
static bool check_repeats(const struct batch_state *state, struct block block, const char *build,
                          struct error *err) {
    const struct study *study = state->batch->study;
    const void *point = state->batch->points[block.point].data;
    struct record then = {.schema = study->schema}, now = {.schema = study->schema};
    void *scratch = study->worker_new();
    if (study->gather)
        study->gather(scratch, point, block.first, 1);
    bool ok = study->run(scratch, point, block.first, block.part, &now, err) &&
              context_check(state->experiment.host->context, err) &&
              ((codec_read(&block.records, &then) && codec_same(&then, &now)) ||
               refuse_log(state->runner->options.log, build, err));
    study->worker_free(scratch);
    record_free(&then);
    record_free(&now);
    return ok;
}

/* Another build's work is tried in the batches numbered 1, 2, 4 and so on. */
static bool read_log(struct batch_state *state, struct error *err) {
    const struct batch_log *log = state->runner->options.log;
    uint64_t number = state->runner->batches;
    bool ok = true, to_check = !state->may_differ && (number & (number - 1)) == 0;
    size_t count = 0;
    const struct logged_block *logged = log ? batch_log_find(log, state->key, &count) : NULL;
    struct text bytes = {0};
    for (size_t i = 0; ok && i < count; i++) {
        struct block block;
        ok = journal_read(&log->journal, logged[i].offset, &bytes, err) &&
             keep_block(state, bytes.bytes, bytes.size, &block, err);
        if (ok && to_check && logged[i].other_build) {
            ok = check_repeats(state, block, logged[i].other_build, err);
            to_check = false;
        }
    }
    text_free(&bytes);
    return ok;
}

static void report(struct batch_runner *runner, enum progress_stage stage, const char *status) {
    const struct batch_options *options = &runner->options;
    runner->reported = clock_wall();
    if (options->name)
        context_progress(options->host->context,
                         &(struct progress){stage, options->name, options->noun,
                                            fmax(options->total, runner->done), runner->done,
                                            runner->done_at_start, runner->reported - runner->start,
                                            status ? status : ""});
}

static void receive(struct batch_state *state, const struct delivery *delivery) {
    struct batch_log *log = state->runner->options.log;
    struct block block = {0};
    struct error error = delivery->error;
    if (delivery->block.size &&
        !(keep_block(state, delivery->block.bytes, delivery->block.size, &block, &error) &&
          (!log || batch_log_append(log, &delivery->block, &error))))
        block.count = 0;
    struct job job = delivery->job;
    job.first -= state->batch->points[state->experiment.parts[job.part].point].first;
    if (job.count)
        schedule_return(state->schedule, &job, block.count, block.seconds);
    if (state->error.kind == ERROR_NONE)
        state->error = error;
}

/* A thread that hands trials back takes them up again itself, so none need wait for another. */
static enum answer exchange(void *context, const struct delivery *delivery, struct job *next) {
    struct batch_state *state = context;
    pthread_mutex_lock(&state->mutex);
    receive(state, delivery);
    double now = clock_wall();
    if (state->runner->started && now - state->runner->reported > PROGRESS_SECONDS)
        report(state->runner, PROGRESS_RUNNING, state->batch->status);
    double budget = fmin(fmax((now - state->start) / 100, SHORTEST_BUDGET), LONGEST_BUDGET);
    bool more = state->error.kind == ERROR_NONE && schedule_take(state->schedule, budget, next);
    if (more)
        next->first += state->batch->points[state->experiment.parts[next->part].point].first;
    pthread_mutex_unlock(&state->mutex);
    return more ? ANSWER_JOB : ANSWER_END;
}

static void *serve_ranks(void *context) {
    struct batch_state *state = context;
    ranks_serve(state->runner->options.ranks, &state->experiment, state->key, exchange, state);
    return NULL;
}

/* Before the first trial that has to be run. */
static bool start(struct batch_state *state, struct error *err) {
    struct batch_runner *runner = state->runner;
    if (!threads_check(runner->options.threads + (runner->options.ranks != NULL), err) ||
        !workers_preflight(&state->experiment, err))
        return false;
    runner->started = true;
    runner->start = clock_wall();
    runner->done_at_start = runner->done;
    report(runner, PROGRESS_START, NULL);
    return true;
}

/* On the first rank, which is the only one without MPI. */
static bool collect(struct batch_state *state, struct error *err) {
    const struct batch_options *options = &state->runner->options;
    if (!read_log(state, err))
        return false;
    state->schedule = schedule_new_beyond(&state->experiment, state->finished);
    bool has_work = schedule_has_work(state->schedule);
    if (has_work && !state->runner->started && !start(state, err))
        return false;
    state->start = clock_wall();
    pthread_t server;
    if (options->ranks && (errno = pthread_create(&server, NULL, serve_ranks, state)) != 0)
        return error_errno(err, ERROR_SYSTEM, "cannot start a thread");
    if (has_work)
        workers_run(&state->experiment, state->key, options->threads, exchange, state);
    if (options->ranks)
        pthread_join(server, NULL);
    bool ok = state->error.kind == ERROR_NONE;
    if (options->ranks)
        ranks_share(options->ranks, ok ? &state->blocks : NULL);
    if (!ok)
        *err = state->error;
    return ok;
}

/* On the other ranks. */
static bool assist(struct batch_state *state, struct error *err) {
    const struct batch_options *options = &state->runner->options;
    struct text shared = {0};
    bool ok = ranks_work_on_batch(options->ranks, &state->experiment, options->threads, &shared) ||
              error_set(err, ERROR_STOPPED, "rank 0 has stopped");
    for (struct wire wire = wire_over(shared.bytes, shared.size); ok && wire.at < wire.end;) {
        size_t size;
        const char *bytes = wire_bytes(&wire, &size);
        ok = keep_block(state, bytes, size, &(struct block){0}, err);
    }
    text_free(&shared);
    return ok;
}

/* Where one part's trials are being read. */
struct reading {
    size_t next;
    struct block block; /* what is left of the one being read */
};

/* Only missing trials are run, so blocks do not overlap. */
static bool read_part(const struct batch_state *state, size_t part, struct reading *reading,
                      uint64_t trial, struct record *record) {
    const struct series *series = &state->finished[part];
    if (reading->block.count == 0 && reading->next < series->count) {
        size_t size, offset = series->entries[reading->next++].offset;
        struct wire wire = wire_over(state->blocks.bytes + offset, state->blocks.size - offset);
        const char *bytes = wire_bytes(&wire, &size);
        block_read(bytes, size, &reading->block);
    }
    return reading->block.count-- > 0 && reading->block.first++ == trial &&
           codec_read(&reading->block.records, record);
}

static bool hand_over(struct batch_state *state, struct error *err) {
    const struct trial_batch *batch = state->batch;
    struct reading *readings =
        arena_alloc(&state->arena, state->experiment.part_count, sizeof *readings);
    struct record record = {.schema = batch->study->schema};
    struct text digested = {0};
    struct hasher *hasher = hasher_new();
    hasher_add(hasher, &state->runner->digest, sizeof state->runner->digest);
    bool ok = true;
    for (size_t p = 0; ok && p < batch->point_count; p++) {
        const struct point *point = &state->experiment.points[p];
        for (uint64_t i = 0, trial = batch->points[p].first; ok && i < batch->count; i++, trial++) {
            record_clear(&record);
            for (const size_t *part = point->parts; ok && part < point->parts + point->plan.parts;
                 part++)
                ok = read_part(state, *part, &readings[*part], trial, &record) ||
                     error_set(err, ERROR_SYSTEM, "a block does not hold what it says");
            ok = ok && context_check(state->experiment.host->context, err);
            if (!ok)
                break;
            text_truncate(&digested, 0);
            codec_write_digested(&digested, p, trial, &record);
            hasher_add(hasher, text_string(&digested), digested.size);
            batch->take(batch->user, p, trial, &record);
        }
    }
    state->runner->digest = hasher_finish(hasher);
    text_free(&digested);
    record_free(&record);
    return ok;
}

struct batch_runner *batch_runner_new(const struct batch_options *options) {
    struct batch_runner *runner = mem_alloc(1, sizeof *runner);
    runner->options = *options;
    return runner;
}

bool batch_run(struct batch_runner *runner, const struct trial_batch *batch, struct error *err) {
    assert(batch->point_count > 0 && batch->count > 0);
    struct batch_state state = {
        .mutex = PTHREAD_MUTEX_INITIALIZER, .runner = runner, .batch = batch};
    set_up(&state);
    bool ok = (ranks_is_collector(runner->options.ranks) ? collect : assist)(&state, err) &&
              hand_over(&state, err);
    for (size_t i = 0; i < state.experiment.part_count; i++)
        free(state.finished[i].entries);
    free(state.experiment.parts);
    schedule_free(state.schedule);
    text_free(&state.blocks);
    arena_free(&state.arena);
    return ok;
}

struct hash128 batch_runner_digest(const struct batch_runner *runner) {
    return runner->digest;
}

void batch_runner_free(struct batch_runner *runner) {
    if (runner && runner->started)
        report(runner, PROGRESS_END, NULL);
    free(runner);
}
