#include "runner/schedule.h"

#include "base/mem.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A job covers at most this share of its part, unless that would take less than SHORTEST_JOB. */
static const double LARGEST_SHARE = 1.0 / 32, SHORTEST_JOB = 0.002;
enum { GROWTH = 8 }; /* a job holds at most this many times the trials timed before it */

struct span {
    uint64_t first, end;
};

/* What is left of one part in one repeat. */
struct backlog {
    size_t part;
    uint64_t repeat, trials;
    double items_per_trial;
    struct span *spans; /* descending, so that the next is the last */
    size_t span_count, span_capacity;
    uint64_t timed;
    double seconds, slowest; /* of the trials timed, and of one trial */
    double rank;             /* its key while in the heap */
    bool queued, ended;
};

struct schedule {
    struct backlog *backlogs; /* by repeat, then part */
    size_t backlog_count, part_count;
    struct backlog **heap; /* of backlogs with spans, least far along first */
    size_t heap_size;
    struct tally tally;
};

static bool before(const struct backlog *a, const struct backlog *b) {
    return a->rank != b->rank ? a->rank < b->rank : a < b;
}

static void enqueue(struct schedule *schedule, struct backlog *backlog) {
    if (backlog->queued || !backlog->span_count)
        return;
    backlog->queued = true;
    backlog->rank = (double)backlog->repeat +
                    (double)backlog->spans[backlog->span_count - 1].first / (double)backlog->trials;
    size_t at = schedule->heap_size++;
    for (; at > 0 && before(backlog, schedule->heap[(at - 1) / 2]); at = (at - 1) / 2)
        schedule->heap[at] = schedule->heap[(at - 1) / 2];
    schedule->heap[at] = backlog;
}

static struct backlog *dequeue(struct schedule *schedule) {
    struct backlog **heap = schedule->heap, *top = heap[0], *last = heap[--schedule->heap_size];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < schedule->heap_size; at = child) {
        child += child + 1 < schedule->heap_size && before(heap[child + 1], heap[child]);
        if (!before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    top->queued = false;
    return top;
}

static void add_span(struct backlog *backlog, struct span span) {
    assert(span.first < span.end && span.end <= backlog->trials);
    backlog->spans =
        mem_reserve(backlog->spans, &backlog->span_capacity, backlog->span_count + 1, sizeof span);
    size_t at = backlog->span_count++;
    for (; at > 0 && backlog->spans[at - 1].first < span.first; at--)
        backlog->spans[at] = backlog->spans[at - 1];
    backlog->spans[at] = span;
}

/* Adds the parts of `wanted` that the series lacks, and returns their size. `finished` is the end
 * of the finished work that the last call saw. */
static uint64_t add_missing(struct backlog *backlog, const struct series *series,
                            struct span wanted, uint64_t *finished, size_t *hint) {
    uint64_t missing = 0;
    for (uint64_t at = wanted.first;;) {
        at = *finished = series_gap(series, at > *finished ? at : *finished, hint);
        if (at >= wanted.end)
            return missing;
        uint64_t next = *hint < series->count ? series->entries[*hint].first : UINT64_MAX;
        struct span span = {at, next < wanted.end ? next : wanted.end};
        add_span(backlog, span);
        missing += span.end - span.first;
        at = span.end;
    }
}

static void plan_backlog(struct schedule *schedule, struct backlog *backlog,
                         const struct experiment *experiment, const struct series *series,
                         struct shard shard) {
    const struct part *part = &experiment->parts[backlog->part];
    const struct point_plan *plan = &experiment->points[part->point].plan;
    uint64_t owned = 0, missing = 0, finished = 0;
    size_t hint = 0;
    for (uint64_t trial = 0, end; trial < backlog->trials; trial = end)
        if (shard_owns(shard, part->key, trial, &end)) {
            struct span wanted = {trial, end < backlog->trials ? end : backlog->trials};
            owned += wanted.end - wanted.first;
            missing += add_missing(backlog, series, wanted, &finished, &hint);
        }
    backlog->items_per_trial = (double)plan->items / (double)plan->parts;
    schedule->tally.total += (double)owned * backlog->items_per_trial;
    schedule->tally.done += (double)(owned - missing) * backlog->items_per_trial;
    enqueue(schedule, backlog);
}

static struct schedule *unplanned(const struct experiment *experiment) {
    struct schedule *schedule = mem_alloc(1, sizeof *schedule);
    schedule->part_count = experiment->part_count;
    schedule->backlog_count = experiment->part_count * (size_t)experiment->repeats;
    schedule->backlogs = mem_alloc(schedule->backlog_count, sizeof *schedule->backlogs);
    schedule->heap = mem_alloc(schedule->backlog_count, sizeof *schedule->heap);
    for (size_t i = 0; i < schedule->backlog_count; i++)
        schedule->backlogs[i] = (struct backlog){.part = i % schedule->part_count,
                                                 .repeat = i / schedule->part_count,
                                                 .trials = (uint64_t)experiment->trials};
    return schedule;
}

struct schedule *schedule_new(const struct experiment *experiment, struct block_index *blocks,
                              struct shard shard) {
    struct schedule *schedule = unplanned(experiment);
    for (size_t i = 0; i < schedule->backlog_count; i++) {
        struct backlog *backlog = &schedule->backlogs[i];
        struct hash128 key = experiment->parts[backlog->part].key;
        plan_backlog(schedule, backlog, experiment,
                     block_index_series(blocks, key, backlog->repeat), shard);
    }
    return schedule;
}

struct schedule *schedule_new_beyond(const struct experiment *experiment,
                                     const struct series *finished) {
    assert(experiment->repeats == 1);
    struct schedule *schedule = unplanned(experiment);
    for (size_t i = 0; i < schedule->backlog_count; i++)
        plan_backlog(schedule, &schedule->backlogs[i], experiment, &finished[i], (struct shard){0});
    return schedule;
}

void schedule_free(struct schedule *schedule) {
    if (!schedule)
        return;
    for (size_t i = 0; i < schedule->backlog_count; i++)
        free(schedule->backlogs[i].spans);
    free(schedule->backlogs);
    free(schedule->heap);
    free(schedule);
}

static uint64_t job_size(const struct backlog *backlog, double budget) {
    /* Where one trial can fill a job, others must not wait behind it. */
    if (backlog->timed == 0 || backlog->slowest > budget)
        return 1;
    double per_trial = backlog->seconds / (double)backlog->timed + 1e-9;
    double even = fmax(LARGEST_SHARE * (double)backlog->trials, SHORTEST_JOB / per_trial);
    double size = fmin(fmin(budget / per_trial, even), GROWTH * (double)backlog->timed);
    return size < 1 ? 1 : (uint64_t)size;
}

bool schedule_take(struct schedule *schedule, double budget, struct job *job) {
    while (schedule->heap_size) {
        struct backlog *backlog = dequeue(schedule);
        if (!backlog->span_count)
            continue;
        struct span *span = &backlog->spans[backlog->span_count - 1];
        uint64_t size = job_size(backlog, budget), left = span->end - span->first;
        *job = (struct job){backlog->part, backlog->repeat, span->first, size < left ? size : left,
                            1.5 * budget};
        span->first += job->count;
        backlog->span_count -= span->first == span->end;
        enqueue(schedule, backlog);
        return true;
    }
    return false;
}

void schedule_return(struct schedule *schedule, const struct job *job, uint64_t done,
                     double seconds) {
    assert(done <= job->count && job->part < schedule->part_count);
    struct backlog *backlog = &schedule->backlogs[job->repeat * schedule->part_count + job->part];
    backlog->timed += done;
    backlog->seconds += seconds;
    /* A job that was cut short may have ended on one slow trial. */
    if (done)
        backlog->slowest = fmax(backlog->slowest,
                                done < job->count ? seconds - job->budget : seconds / (double)done);
    schedule->tally.done += (double)done * backlog->items_per_trial;
    if (backlog->ended) {
        schedule->tally.total -= (double)(job->count - done) * backlog->items_per_trial;
    } else if (done < job->count) {
        add_span(backlog, (struct span){job->first + done, job->first + job->count});
        enqueue(schedule, backlog);
    }
}

void schedule_end_part(struct schedule *schedule, size_t part) {
    struct backlog *backlog = &schedule->backlogs[part];
    for (; backlog->span_count; backlog->span_count--) {
        struct span span = backlog->spans[backlog->span_count - 1];
        schedule->tally.total -= (double)(span.end - span.first) * backlog->items_per_trial;
    }
    backlog->ended = true;
}

struct tally schedule_tally(const struct schedule *schedule) {
    return schedule->tally;
}

bool schedule_has_work(const struct schedule *schedule) {
    for (size_t i = 0; i < schedule->heap_size; i++)
        if (schedule->heap[i]->span_count)
            return true;
    return false;
}
