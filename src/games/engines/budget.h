/* Holds one search to its limits on nodes and time, and to requests to stop. */
#pragma once

#include "games/engines/engine.h"

struct budget {
    int64_t nodes;      /* visited so far; the search counts them */
    int64_t next_check; /* up to here, nothing needs a look */
    bool spent;         /* the search must unwind, and trust nothing that it has not finished */
    bool binding;       /* false until there is a move to play: only a signal ends that */

    const struct search_request *request;
    double start, last_start, deadline; /* on clock_wall; 0 if the search is not timed */
    double usual; /* seconds after which no more work is begun, unless that is stretched */
};

struct budget budget_start(const struct search_request *request);

/* From now on the limits apply. */
void budget_bind(struct budget *budget);

bool budget_check(struct budget *budget, int64_t more);

/* Whether `more` nodes may be visited; once false, always false. */
static inline bool budget_allows(struct budget *budget, size_t more) {
    return __builtin_expect(budget->nodes + (int64_t)more <= budget->next_check, 1) ||
           budget_check(budget, (int64_t)more);
}

/* Under a clock, lets work be begun for `factor` times as long as usual. The deadline stays. */
void budget_stretch(struct budget *budget, double factor);

/* Whether to begin more work that is of use only if finished, such as another depth. */
bool budget_has_time(const struct budget *budget);

/* Calls `search` at rising depths until a limit is met or the game is solved. It updates `result`
 * with whatever it can vouch for, and returns whether a deeper search could see more. A search that
 * may be cut short takes every depth, to have an answer to fall back on; one that is limited by
 * depth alone takes every `stride`th. Fails only on a signal. */
bool budget_deepen(struct budget *budget, int stride,
                   bool (*search)(void *state, int depth, struct search_result *result),
                   void *state, struct search_result *result, struct error *err);
