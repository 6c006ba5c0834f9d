/* The trials pass in rounds, each of a few slices. While threads read the next round's slices from
 * the journal and compress the last round's chunks, this round's slices go through the lanes. A
 * lane is a job that must see all trials in order, such as the digest. Lanes run side by side. */
#include "pipeline/assemble.h"

#include "analysis/estimates.h"
#include "base/clock.h"
#include "base/mem.h"
#include "journal/cursor.h"
#include "result/trials.h"

#include <glib.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>

enum { SLICES_A_THREAD = 2 };

/* The sink's lanes come first. The file's is the calling thread's, as HDF5 needs. */
enum { LANE_METRICS = TRIAL_SINK_LANES, LANE_SUMMARIES, LANE_FILE, LANE_COUNT };

struct round {
    struct round_slice {
        struct cursor reader;
        uint64_t end; /* of its trials */
        bool ends_point;
        struct slice slice;
        struct error error;
    } * slices;
    size_t count;
};

struct assembly {
    const struct experiment *experiment;
    struct block_index *blocks;
    struct writer *writer;
    struct trial_sink *trials;
    bool unfinished;

    size_t point; /* the one being cut into slices */
    struct cursor cursor;
    uint64_t point_trials;

    void *summary;
    struct summary_sink summaries, estimated, timings;
    struct estimates estimates;
    double seconds[LANE_COUNT]; /* in this round */
    struct assembly_times times;
};

struct duration {
    double seconds, cpu_seconds;
};

/* Adds the time that the first `trials` of a series took, and returns whether all are finished. A
 * block that reaches past them counts in proportion. */
static bool add_duration(struct duration *sum, const struct series *series, uint64_t trials) {
    uint64_t counted = 0;
    for (size_t i = 0; i < series->count && series->entries[i].first <= counted; i++) {
        const struct block_place *entry = &series->entries[i];
        uint64_t end = entry->first + entry->count < trials ? entry->first + entry->count : trials;
        if (end <= counted)
            continue;
        double share = (double)(end - counted) / (double)entry->count;
        sum->seconds += share * entry->seconds;
        sum->cpu_seconds += share * entry->cpu_seconds;
        counted = end;
    }
    return counted == trials;
}

static void add_timings(struct assembly *assembly, const struct point *point, uint64_t trials) {
    const struct experiment *experiment = assembly->experiment;
    for (int64_t repeat = 0; repeat < experiment->repeats; repeat++) {
        struct duration sum = {0};
        bool whole = true;
        for (size_t i = 0; i < point->plan.parts; i++) {
            struct hash128 key = experiment->parts[point->parts[i]].key;
            whole &= add_duration(&sum, block_index_series(assembly->blocks, key, (uint64_t)repeat),
                                  trials);
        }
        assembly->unfinished |= !whole;
        struct table *table = summary_row(&assembly->timings, "timing/points", false);
        table_set_int(table, "repeat", repeat);
        table_set_int(table, "trials", (int64_t)trials);
        table_set_real(table, "seconds", whole ? sum.seconds : NAN);
        table_set_real(table, "cpu_seconds", whole ? sum.cpu_seconds : NAN);
    }
}

/* Finds how many trials the point has. Only its summary can tell where a rule stops it. */
static bool start_point(struct assembly *assembly, struct error *err) {
    const struct experiment *experiment = assembly->experiment;
    struct cursor *cursor = &assembly->cursor;
    cursor_open_plain(cursor, experiment, assembly->point, assembly->blocks);
    assembly->point_trials = cursor_finished(cursor);
    bool ok = true, ended = assembly->point_trials == (uint64_t)experiment->trials;
    if (cursor->point->plan.stops_early) {
        struct cursor rule;
        cursor_open(&rule, experiment, assembly->point, assembly->blocks);
        while (ok && cursor_ready(&rule))
            ok = context_check(experiment->host->context, err) && cursor_next(&rule, err);
        assembly->point_trials = rule.trials;
        ended = rule.ended;
        cursor_close(&rule, NULL);
    }
    assembly->unfinished |= !ended;
    assembly->timings.point = assembly->point;
    add_timings(assembly, cursor->point, assembly->point_trials);
    return ok;
}

/* Every point gets a slice, even if it has no trials. */
static bool plan_round(struct assembly *assembly, struct round *round, size_t room,
                       struct error *err) {
    const struct experiment *experiment = assembly->experiment;
    struct cursor *cursor = &assembly->cursor;
    for (round->count = 0; round->count < room && assembly->point < experiment->point_count;) {
        if (!cursor->parts && !start_point(assembly, err))
            return false;
        struct round_slice *next = &round->slices[round->count++];
        slice_start(&next->slice, experiment->study->schema, assembly->point, cursor->trials);
        cursor_split(cursor, assembly->point_trials, &next->reader);
        next->end = cursor->trials;
        next->ends_point = next->end == assembly->point_trials;
        if (next->ends_point) {
            cursor_close(cursor, NULL);
            assembly->point++;
        }
    }
    return true;
}

static void read_slice(struct round_slice *item) {
    while (item->reader.trials < item->end && cursor_next(&item->reader, &item->error))
        slice_add(&item->slice, &item->reader.record);
    cursor_close(&item->reader, NULL);
}

static void sum_up(struct assembly *assembly, const struct slice *slice, bool ends_point) {
    const struct study *study = assembly->experiment->study;
    struct record record = {0};
    if (slice->first == 0)
        assembly->summary = study->summary_new(assembly->experiment->points[slice->point].data);
    for (uint64_t i = 0; i < slice->count; i++) {
        slice_view(slice, i, &record);
        study->summary_add(assembly->summary, slice->first + i, &record);
    }
    assembly->summaries.point = slice->point;
    if (ends_point)
        study->summary_end(g_steal_pointer(&assembly->summary), &assembly->summaries);
}

static void estimate(struct assembly *assembly, const struct slice *slice, bool ends_point) {
    struct record record = {0};
    if (slice->first == 0)
        estimates_start_point(&assembly->estimates, slice->point);
    for (uint64_t i = 0; i < slice->count; i++) {
        slice_view(slice, i, &record);
        estimates_add_trial(&assembly->estimates, slice->point, slice->first + i, &record);
    }
    assembly->estimated.point = slice->point;
    if (ends_point)
        estimates_end_point(&assembly->estimates, &assembly->estimated);
}

static void run_lane(struct assembly *assembly, size_t lane, const struct round *round) {
    double start = clock_thread();
    if (lane == LANE_FILE)
        writer_store(assembly->writer);
    for (size_t i = 0; lane != LANE_FILE && i < round->count; i++) {
        const struct round_slice *item = &round->slices[i];
        if (lane == LANE_SUMMARIES)
            sum_up(assembly, &item->slice, item->ends_point);
        else if (lane == LANE_METRICS)
            estimate(assembly, &item->slice, item->ends_point);
        else
            trial_sink_add(assembly->trials, lane, &item->slice);
    }
    assembly->seconds[lane] = clock_thread() - start;
}

static void add_times(struct assembly_times *times, const double *seconds) {
    double longest = 0;
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        longest = fmax(longest, seconds[lane]);
    times->longest += longest;
    times->summaries += seconds[LANE_SUMMARIES];
    times->metrics += seconds[LANE_METRICS];
    times->digest += seconds[TRIAL_SINK_DIGEST];
    times->file += seconds[LANE_FILE];
}

/* The longest tasks are made first, so that the round ends evenly. */
static bool run_round(struct assembly *assembly, const struct round *round, struct round *next,
                      struct error *err) {
    for (size_t i = 0; i < round->count; i++)
        trial_sink_announce(assembly->trials, &round->slices[i].slice);
    writer_gather(assembly->writer);
    double start = clock_thread();
#pragma omp taskgroup
    {
        for (size_t lane = LANE_FILE; lane-- > 0;) {
#pragma omp task
            run_lane(assembly, lane, round);
        }
        writer_compress(assembly->writer);
        for (size_t i = 0; i < next->count; i++) {
#pragma omp task
            read_slice(&next->slices[i]);
        }
        run_lane(assembly, LANE_FILE, round);
    }
    assembly->times.rounds += clock_thread() - start;
    add_times(&assembly->times, assembly->seconds);
    for (size_t i = 0; i < next->count; i++)
        if (next->slices[i].error.kind != ERROR_NONE) {
            *err = next->slices[i].error;
            return false;
        }
    return writer_check(assembly->writer, err) &&
           context_check(assembly->experiment->host->context, err);
}

static bool add_trials(struct assembly *assembly, struct error *err) {
    size_t room = SLICES_A_THREAD * (size_t)omp_get_num_threads();
    struct round_slice *slices = mem_alloc(2 * room, sizeof *slices);
    struct round round = {slices}, next = {slices + room};
    bool ok;
    do {
        ok = plan_round(assembly, &next, room, err) && run_round(assembly, &round, &next, err);
        struct round spent = round;
        round = next;
        next = spent;
    } while (ok && round.count);
    for (size_t i = 0; i < 2 * room; i++) {
        cursor_close(&slices[i].reader, NULL);
        slice_free(&slices[i].slice);
    }
    free(slices);
    cursor_close(&assembly->cursor, NULL);
    if (assembly->summary)
        assembly->experiment->study->summary_end(assembly->summary, NULL);
    return ok;
}

static bool write_file(const struct experiment *experiment, struct block_index *blocks,
                       const char *path, const struct provenance *provenance, bool partial,
                       struct assembly_times *times, struct error *err) {
    struct writer *writer = writer_open(path, err);
    if (!writer)
        return false;
    writer_text(writer, "/", "kind", experiment->study->kind);
    writer_table(writer, experiment->point_table);
    struct assembly assembly = {.experiment = experiment,
                                .blocks = blocks,
                                .writer = writer,
                                .trials = trial_sink_new(writer, experiment->study->schema),
                                .summaries.points = experiment->point_table,
                                .estimated.points = experiment->point_table,
                                .timings.points = experiment->point_table};
    bool ok =
        estimates_start(&assembly.estimates, experiment, blocks, err) && add_trials(&assembly, err);
    writer_text(writer, "/", "digest", hash_text(trial_sink_finish(assembly.trials)).text);
    if (ok && assembly.unfinished && !partial)
        ok = error_set(err, ERROR_SYSTEM, "trials are missing from %s", blocks->journals[0].path);
    if (assembly.unfinished)
        writer_int(writer, "/", "unfinished", 1);
    struct summary_sink *const sinks[] = {&assembly.timings, &assembly.summaries,
                                          &assembly.estimated};
    for (size_t s = 0; s < COUNT_OF(sinks); s++) {
        for (size_t i = 0; ok && i < sinks[s]->count; i++)
            writer_table(writer, sinks[s]->tables[i]);
        summary_free(sinks[s]);
    }
    if (ok && experiment->study->store_context)
        experiment->study->store_context(experiment, writer);
    estimates_free(&assembly.estimates);
    provenance_write(writer, experiment, provenance);
    if (!ok || !context_check(experiment->host->context, err)) {
        writer_abandon(writer);
        return false;
    }
    double waited = clock_wall() - clock_thread();
    ok = writer_commit(writer, err);
    assembly.times.waiting = clock_wall() - clock_thread() - waited;
    if (times)
        *times = assembly.times;
    return ok;
}

bool assemble(const struct experiment *experiment, struct block_index *blocks, const char *path,
              const struct provenance *provenance, bool partial, struct assembly_times *times,
              struct error *err) {
    bool ok = false;
#pragma omp parallel num_threads(MIN(provenance->threads, ASSEMBLY_MOST_THREADS))
#pragma omp master
    ok = write_file(experiment, blocks, path, provenance, partial, times, err);
    return ok;
}
