#include "runner/ranks.h"

#include "base/build_info.h"
#include "base/mem.h"
#include "runner/threads.h"

#include <stdlib.h>
#include <string.h>

struct ranks {
    int rank, count;
    int present; /* other ranks that have yet to leave; known on rank 0 */
    int waiting; /* of those, the ones that wait for the outcome of a batch */
    bool *waits; /* by rank */
    void (*on_leaving)(void);
};

bool ranks_is_collector(const struct ranks *ranks) {
    return !ranks || ranks->rank == 0;
}

int ranks_count(const struct ranks *ranks) {
    return ranks ? ranks->count : 1;
}

#ifdef BOARDLAB_MPI

#include <mpi.h>
#include <pthread.h>
#include <time.h>

enum tag {
    TAG_HELLO,
    TAG_DELIVERY,
    TAG_GOODBYE,
    TAG_REPLY,
    TAG_WAITING,
    TAG_OUTCOME,
    TAG_NO_OUTCOME
};
enum { POLL_NANOSECONDS = 50000 };

/* A rank says hello with the hash of its experiment and the reply carries the manifest's id, or
 * ANSWER_END. All ranks run one build, so structures go as they lie in memory. */
struct reply {
    int64_t answer;
    uint64_t manifest;
    struct job job;
};

struct ranks *ranks_new(void (*on_leaving)(void)) {
    struct ranks *ranks = mem_alloc(1, sizeof *ranks);
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks->count);
    ranks->present = ranks->count - 1;
    ranks->waits = mem_alloc((size_t)ranks->count, sizeof *ranks->waits);
    ranks->on_leaving = on_leaving;
    return ranks;
}

/* MPI's own waits spin, and would take a core from the workers. */
static MPI_Status await(int source) {
    MPI_Status status;
    for (int arrived = 0;;) {
        MPI_Iprobe(source, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
        if (arrived)
            return status;
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
}

/* Equal on two ranks only if they would compute the same blocks. */
static uint64_t experiment_hash(const struct experiment *experiment) {
    struct hasher *hasher = hasher_new();
    hasher_add(hasher, build_info.id, strlen(build_info.id));
    for (size_t i = 0; i < experiment->point_count; i++)
        hasher_add(hasher, &experiment->points[i].key, sizeof(struct hash128));
    return hasher_finish(hasher).low;
}

static void write_delivery(struct text *out, const struct delivery *delivery) {
    wire_put_bytes(out, &delivery->job, sizeof delivery->job);
    wire_put_uint(out, delivery->error.kind);
    wire_put_text(out, delivery->error.message);
    wire_put_bytes(out, delivery->block.bytes, delivery->block.size);
}

static void read_delivery(struct wire *wire, int rank, struct delivery *delivery) {
    size_t size;
    const char *bytes = wire_bytes(wire, &size);
    if (size == sizeof delivery->job)
        memcpy(&delivery->job, bytes, size);
    enum error_kind kind = (enum error_kind)wire_uint(wire);
    const char *message = wire_text(wire);
    if (kind != ERROR_NONE)
        error_set(&delivery->error, kind, "rank %d: %s", rank, message);
    bytes = wire_bytes(wire, &size);
    delivery->block = (struct text){.bytes = (char *)bytes, .size = size};
}

/* Replaces `message` with the next one from `source`. */
static MPI_Status receive(int source, struct text *message) {
    MPI_Status status = await(source);
    int size;
    MPI_Get_count(&status, MPI_BYTE, &size);
    text_truncate(message, 0);
    MPI_Recv(text_extend(message, (size_t)size), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return status;
}

/* With no `exchange`, everyone is told to end. */
static void serve(struct ranks *ranks, uint64_t hash, uint64_t manifest, job_exchange *exchange,
                  void *context) {
    struct text message = {0};
    while (ranks->present > ranks->waiting) {
        MPI_Status status = receive(MPI_ANY_SOURCE, &message);
        int rank = status.MPI_SOURCE, tag = status.MPI_TAG;
        if (tag == TAG_WAITING) {
            ranks->waits[rank] = true;
            ranks->waiting++;
            continue;
        }
        if (tag == TAG_GOODBYE) {
            ranks->present--;
            continue;
        }
        struct wire wire = wire_over(message.bytes, message.size);
        struct delivery delivery = {0};
        struct reply reply = {.answer = ANSWER_END, .manifest = manifest};
        if (tag == TAG_DELIVERY)
            read_delivery(&wire, rank, &delivery);
        else if (wire_uint(&wire) != hash)
            error_set(&delivery.error, ERROR_INPUT,
                      "rank %d has another experiment, input or build than rank 0", rank);
        if (exchange && tag == TAG_HELLO && delivery.error.kind == ERROR_NONE)
            reply.answer = ANSWER_WAIT;
        else if (exchange)
            reply.answer = exchange(context, &delivery, &reply.job);
        MPI_Send(&reply, sizeof reply, MPI_BYTE, rank, TAG_REPLY, MPI_COMM_WORLD);
    }
    text_free(&message);
}

void ranks_serve(struct ranks *ranks, const struct experiment *experiment, uint64_t manifest,
                 job_exchange *exchange, void *context) {
    serve(ranks, experiment_hash(experiment), manifest, exchange, context);
}

void ranks_share(struct ranks *ranks, const struct text *outcome) {
    for (int rank = 1; rank < ranks->count; rank++) {
        if (ranks->waits[rank])
            MPI_Send(outcome ? outcome->bytes : NULL, outcome ? (int)outcome->size : 0, MPI_BYTE,
                     rank, outcome ? TAG_OUTCOME : TAG_NO_OUTCOME, MPI_COMM_WORLD);
        ranks->waits[rank] = false;
    }
    ranks->waiting = 0;
}

/* Sends the message and frees it. */
static struct reply ask(struct text *message, enum tag tag) {
    struct reply reply;
    MPI_Send(message->bytes, (int)message->size, MPI_BYTE, 0, (int)tag, MPI_COMM_WORLD);
    text_free(message);
    await(0);
    MPI_Recv(&reply, sizeof reply, MPI_BYTE, 0, TAG_REPLY, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return reply;
}

static enum answer exchange_remotely(void *mutex, const struct delivery *delivery,
                                     struct job *next) {
    struct text message = {0};
    write_delivery(&message, delivery);
    pthread_mutex_lock(mutex);
    struct reply reply = ask(&message, TAG_DELIVERY);
    pthread_mutex_unlock(mutex);
    *next = reply.job;
    return (enum answer)reply.answer;
}

static void tell_failure(const struct error *failure) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    exchange_remotely(&mutex, &(struct delivery){.error = *failure}, &(struct job){0});
}

static void work(const struct experiment *experiment, int threads) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    struct text hello = {0};
    wire_put_uint(&hello, experiment_hash(experiment));
    struct reply reply = ask(&hello, TAG_HELLO);
    struct error failure;
    if (reply.answer != ANSWER_END && !threads_check(threads, &failure))
        tell_failure(&failure);
    else if (reply.answer != ANSWER_END)
        workers_run(experiment, reply.manifest, threads, exchange_remotely, &mutex);
}

bool ranks_work_on_batch(struct ranks *ranks, const struct experiment *experiment, int threads,
                         struct text *outcome) {
    (void)ranks;
    work(experiment, threads);
    MPI_Send(NULL, 0, MPI_BYTE, 0, TAG_WAITING, MPI_COMM_WORLD);
    return receive(0, outcome).MPI_TAG == TAG_OUTCOME;
}

void ranks_work(struct ranks *ranks, const struct experiment *experiment, int threads,
                const struct error *failure) {
    (void)ranks;
    if (experiment)
        work(experiment, threads);
    else if (failure)
        tell_failure(failure);
    MPI_Send(NULL, 0, MPI_BYTE, 0, TAG_GOODBYE, MPI_COMM_WORLD);
}

void ranks_leave(struct ranks *ranks) {
    if (!ranks)
        return;
    while (ranks->rank == 0 && ranks->present > 0) {
        serve(ranks, 0, 0, NULL, NULL);
        ranks_share(ranks, NULL);
    }
    ranks->on_leaving();
    free(ranks->waits);
    free(ranks);
}

#else

/* With no ranks to be had, nothing calls any but the last. */
void ranks_share(struct ranks *ranks, const struct text *outcome) {
    (void)ranks, (void)outcome;
}

bool ranks_work_on_batch(struct ranks *ranks, const struct experiment *experiment, int threads,
                         struct text *outcome) {
    (void)ranks, (void)experiment, (void)threads, (void)outcome;
    return false;
}

void ranks_serve(struct ranks *ranks, const struct experiment *experiment, uint64_t manifest,
                 job_exchange *exchange, void *context) {
    (void)ranks, (void)experiment, (void)manifest, (void)exchange, (void)context;
}

void ranks_work(struct ranks *ranks, const struct experiment *experiment, int threads,
                const struct error *failure) {
    (void)ranks, (void)experiment, (void)threads, (void)failure;
}

void ranks_leave(struct ranks *ranks) {
    (void)ranks;
}

#endif
