#include "web/thinker.h"

#include "base/mem.h"
#include "base/stop.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { POLL_NANOSECONDS = 100000000 }; /* a signal cannot wake a wait on a condition */

struct job {
    struct thought *thought;
    struct error *err;
    bool done, ok;
};

struct thinker {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct job *job;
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
    free(thinker->engines);
    free(thinker);
}

static bool is_hurried(void *thinker) {
    return atomic_load(&((struct thinker *)thinker)->hurry);
}

static bool think(struct thinker *thinker, struct thought *thought, struct error *err) {
    struct engine *engine = &thinker->engines[thought->seat];
    struct search_request request = thought->request;
    request.watch = &(struct search_watch){.interrupt = is_hurried, .context = thinker};
    struct search_result *result = &thought->result;
    if (!engine_new_game(engine, request.player, err) ||
        !engine_search(engine, &request, result, err))
        return false;
    if (result->reply_count > THINKER_MAX_LINE)
        result->reply_count = THINKER_MAX_LINE;
    for (size_t i = 0; i < result->reply_count; i++)
        thought->replies[i] = result->replies[i];
    result->replies = thought->replies;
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
        bool ok = stop_check(job->err) && think(thinker, job->thought, job->err);
        pthread_mutex_lock(&thinker->lock);
        job->ok = ok;
        job->done = true;
        thinker->job = NULL;
        pthread_cond_broadcast(&thinker->changed);
    }
    thinker->closed = true;
    pthread_cond_broadcast(&thinker->changed);
    pthread_mutex_unlock(&thinker->lock);
}

bool thinker_ask(struct thinker *thinker, struct thought *thought, struct error *err) {
    struct job job = {.thought = thought, .err = err};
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

void thinker_hurry(struct thinker *thinker) {
    atomic_store(&thinker->hurry, true);
}
