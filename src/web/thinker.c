#include "web/thinker.h"

#include "base/mem.h"
#include "base/stop.h"
#include "match/referee.h"
#include "web/board_json.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { POLL_NANOSECONDS = 100000000 }; /* a signal cannot wake a wait on a condition */

struct job {
    size_t seat;
    const struct search_request *request;
    struct text *out;
    struct error *err;
    bool done, ok;
};

struct thinker {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct job *job;
    struct text progress; /* of the job */
    bool closed;
    atomic_bool hurry;
    struct engine *engines;
    size_t seats;
};

struct thinker *thinker_new(size_t seats) {
    struct thinker *thinker = mem_alloc(1, sizeof *thinker);
    pthread_mutex_init(&thinker->lock, NULL);
    pthread_cond_init(&thinker->changed, NULL);
    thinker->engines = mem_alloc(seats, sizeof *thinker->engines);
    thinker->seats = seats;
    return thinker;
}

void thinker_free(struct thinker *thinker) {
    if (!thinker)
        return;
    for (size_t i = 0; i < thinker->seats; i++)
        engine_free(&thinker->engines[i]);
    pthread_cond_destroy(&thinker->changed);
    pthread_mutex_destroy(&thinker->lock);
    text_free(&thinker->progress);
    free(thinker->engines);
    free(thinker);
}

static bool is_hurried(void *thinker) {
    return atomic_load(&((struct thinker *)thinker)->hurry);
}

static void note_progress(void *context, const struct search_result *result) {
    struct thinker *thinker = context;
    pthread_mutex_lock(&thinker->lock);
    text_truncate(&thinker->progress, 0);
    board_json_thought(&thinker->progress, thinker->job->request->history, result);
    pthread_mutex_unlock(&thinker->lock);
}

static bool think(struct thinker *thinker, const struct job *job) {
    struct engine *engine = &thinker->engines[job->seat];
    struct search_request request = *job->request;
    request.watch = &(struct search_watch){is_hurried, note_progress, thinker};
    struct search_result result;
    if (!engine_new_game(engine, request.player, job->err) ||
        !engine_search(engine, &request, &result, job->err))
        return false;
    if (result.fault)
        return error_set(job->err, ERROR_SYSTEM, "%s gave no move: %s", request.player->name,
                         referee_fault_name(result.fault));
    board_json_thought(job->out, request.history, &result);
    return true;
}

static void doze(struct thinker *thinker) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += POLL_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&thinker->changed, &thinker->lock, &until);
}

void thinker_run(struct thinker *thinker) {
    pthread_mutex_lock(&thinker->lock);
    while (thinker->job || !stop_requested()) {
        struct job *job = thinker->job;
        if (!job) {
            doze(thinker);
            continue;
        }
        pthread_mutex_unlock(&thinker->lock);
        bool ok = stop_check(job->err) && think(thinker, job);
        pthread_mutex_lock(&thinker->lock);
        job->ok = ok;
        job->done = true;
        thinker->job = NULL;
        text_truncate(&thinker->progress, 0);
        pthread_cond_broadcast(&thinker->changed);
    }
    thinker->closed = true;
    pthread_cond_broadcast(&thinker->changed);
    pthread_mutex_unlock(&thinker->lock);
}

bool thinker_ask(struct thinker *thinker, size_t seat, const struct search_request *request,
                 struct text *out, struct error *err) {
    struct job job = {.seat = seat, .request = request, .out = out, .err = err};
    pthread_mutex_lock(&thinker->lock);
    while (thinker->job && !thinker->closed)
        pthread_cond_wait(&thinker->changed, &thinker->lock);
    if (!thinker->closed) {
        atomic_store(&thinker->hurry, false);
        thinker->job = &job;
        pthread_cond_broadcast(&thinker->changed);
        while (thinker->job == &job)
            pthread_cond_wait(&thinker->changed, &thinker->lock);
    }
    pthread_mutex_unlock(&thinker->lock);
    return job.done ? job.ok : error_set(err, ERROR_STOPPED, "the server is stopping");
}

void thinker_progress(struct thinker *thinker, struct text *out) {
    pthread_mutex_lock(&thinker->lock);
    text_add(out, thinker->progress.size ? thinker->progress.bytes : "{}");
    pthread_mutex_unlock(&thinker->lock);
}

void thinker_hurry(struct thinker *thinker) {
    atomic_store(&thinker->hurry, true);
}
