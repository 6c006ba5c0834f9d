#include "games/engines/budget.h"

#include "base/clock.h"
#include "games/engines/player.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHECK_EVERY = 2048, /* nodes */
    MOVES_AHEAD = 30,   /* that a clock is shared among, when it must last the game */
};

static void plan_time(struct budget *budget, const struct limits *limits) {
    double usual = INFINITY, most = INFINITY;
    const struct time_control *clock = &limits->clock;
    if (clock->time > 0) {
        double share =
            clock->time / (double)(clock->moves ? clock->moves : MOVES_AHEAD) + clock->increment;
        most = fmin(2.5 * share, 0.7 * (clock->time + clock->increment));
        /* A depth takes about as long as all those before it, so one begun later runs over. */
        usual = budget->request->history->legal.count == 1 ? 0 : 0.6 * fmin(share, most);
    }
    if (limits->move_time > 0)
        most = fmin(most, limits->move_time);
    budget->start = clock_wall();
    budget->deadline = budget->start + most;
    budget->usual = usual;
    budget_stretch(budget, 1);
}

void budget_stretch(struct budget *budget, double factor) {
    budget->last_start = fmin(budget->start + factor * budget->usual, budget->deadline);
}

struct budget budget_start(const struct search_request *request) {
    struct budget budget = {.next_check = CHECK_EVERY, .request = request};
    if (limits_are_timed(request->limits))
        plan_time(&budget, request->limits);
    return budget;
}

void budget_bind(struct budget *budget) {
    int64_t limit = budget->request->limits->nodes;
    budget->binding = true;
    if (limit && limit < budget->next_check)
        budget->next_check = limit;
}

static bool must_end(const struct budget *budget, int64_t more) {
    const struct search_watch *watch = budget->request->watch;
    int64_t limit = budget->request->limits->nodes;
    if (budget->request->stopwatch)
        stopwatch_read(budget->request->stopwatch);
    if (context_cancelled(budget->request->player->context))
        return true;
    return budget->binding && ((limit && budget->nodes + more > limit) ||
                               (budget->deadline > 0 && clock_wall() >= budget->deadline) ||
                               (watch && watch->interrupt(watch->context)));
}

bool budget_check(struct budget *budget, int64_t more) {
    budget->spent = budget->spent || must_end(budget, more);
    budget->next_check = budget->spent ? -1 : budget->nodes + more + CHECK_EVERY;
    if (budget->binding)
        budget_bind(budget);
    return !budget->spent;
}

bool budget_has_time(const struct budget *budget) {
    return budget->deadline == 0 || clock_wall() < budget->last_start;
}

bool budget_deepen(struct budget *budget, int stride,
                   bool (*search)(void *state, int depth, struct search_result *result),
                   void *state, struct search_result *result, struct error *err) {
    const struct search_request *request = budget->request;
    const struct limits *limits = request->limits;
    int last = limits->depth ? (int)limits->depth : ENGINE_MAX_DEPTH;
    if (!limits->depth || limits->nodes || limits_are_timed(limits) || request->watch)
        stride = 1;
    result->scored = true;
    for (int depth = (last - 1) % stride + 1; depth <= last; depth += stride) {
        bool open = search(state, depth, result);
        result->nodes = budget->nodes;
        if (budget->spent)
            break;
        result->depth = depth;
        if (request->watch)
            request->watch->progress(request->watch->context, result);
        bool solved = !open || GAME_WIN - abs(result->score) <= depth;
        budget_bind(budget);
        if (solved || depth == last || !budget_has_time(budget) || !budget_allows(budget, 2))
            break;
    }
    return context_check(budget->request->player->context, err);
}
