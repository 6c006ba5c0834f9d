#include "engine/engine.h"

static bool search(void *state, const struct search_request *request, struct search_result *result,
                   struct error *err) {
    (void)state;
    (void)err;
    size_t count = request->history->legal.count;
    if (count > 1) {
        struct rng rng = search_stream(request);
        result->move = rng_below(&rng, count);
    }
    result->nodes = 1;
    return true;
}

const struct engine_type random_engine = {
    .name = "random",
    .summary = "A uniform choice among the legal moves",
    .search = search,
};
