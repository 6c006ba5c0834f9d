/* Runs the searches that other threads ask for, one at a time, on one long-lived thread. An outside
 * engine's process ends with the thread that started it, so a connection's thread will not do. */
#pragma once

#include "engine/engine.h"

struct thinker *thinker_new(size_t seats);
void thinker_free(struct thinker *thinker);

/* Searches until a signal asks us to stop. From then on thinker_ask fails. */
void thinker_run(struct thinker *thinker);

/* Waits for its turn and for the result, which it adds as board_json_thought does. `seat` says
 * which of the thinker's engines to use. */
bool thinker_ask(struct thinker *thinker, size_t seat, const struct search_request *request,
                 struct text *out, struct error *err);

/* Adds the same for the last depth that the running search has completed, or else {}. */
void thinker_progress(struct thinker *thinker, struct text *out);

/* Ends the running search, with its best move so far. */
void thinker_hurry(struct thinker *thinker);
