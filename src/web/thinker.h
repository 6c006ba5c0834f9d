/* Runs the searches that other threads ask for, one at a time, on one long-lived thread. An outside
 * engine's process ends with the thread that started it, so a connection's thread will not do. */
#pragma once

#include "engine/engine.h"

enum { THINKER_MAX_LINE = 16 };

struct thought {
    size_t seat; /* which of the thinker's engines to use */
    struct search_request request;
    struct search_result result; /* its replies point into `replies` */
    uint16_t replies[THINKER_MAX_LINE];
};

struct thinker *thinker_new(size_t seats);
void thinker_free(struct thinker *thinker);

/* Searches until a signal asks us to stop. From then on thinker_ask fails. */
void thinker_run(struct thinker *thinker);

/* Waits for its turn and for the result. */
bool thinker_ask(struct thinker *thinker, struct thought *thought, struct error *err);

/* Ends the running search of one of our own engines, with its best move so far. */
void thinker_hurry(struct thinker *thinker);
