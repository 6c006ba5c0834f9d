#include "games/training/learner.h"

#include "base/mem.h"
#include "games/training/fit.h"

#include <math.h>
#include <stdlib.h>

static const double SLOWING = 0.7; /* the share of its pace that the fit has lost by the end */
/* Targets are at first the games' results, and follow the searches more as those come to know more.
 */
static const double LAST_LOOK_AHEAD = 0.7;

enum { UPDATES_PER_SAMPLE = 2 };
enum { FIRST_GUESS_AT_SEARCHES = 100, MOST_SAMPLES = 1 << 23, FEWEST_NODES = 30 };

struct learner {
    struct learning_plan plan;
    struct samples samples;
    struct fit *fit;
    int64_t round; /* from 0 */
    uint64_t games;
    double searches_per_game;
    struct {
        uint64_t games, searches;
        size_t first_sample;
    } current;
};

struct learner *learner_new(const struct game *game, const struct learning_plan *plan) {
    struct learner *learner = mem_alloc(1, sizeof *learner);
    *learner = (struct learner){
        .plan = *plan, .fit = fit_new(game), .searches_per_game = FIRST_GUESS_AT_SEARCHES};
    samples_init(&learner->samples, game,
                 plan->positions < MOST_SAMPLES ? (size_t)plan->positions : MOST_SAMPLES);
    return learner;
}

void learner_free(struct learner *learner) {
    if (!learner)
        return;
    samples_free(&learner->samples);
    fit_free(learner->fit);
    free(learner);
}

struct network *learner_first_network(const struct learner *learner) {
    return fit_network(learner->fit);
}

/* How far the training has come by the end of this round, up to 1. */
static double progress(const struct learner *learner) {
    return (double)(learner->round + 1) / (double)learner->plan.rounds;
}

/* A poor evaluation is soon improved on, so the first rounds are short and their searches small. */
struct round_plan learner_next_round(const struct learner *learner) {
    const struct learning_plan *plan = &learner->plan;
    double positions = 2 * progress(learner) * (double)plan->positions / (double)(plan->rounds + 1);
    double nodes = (double)plan->nodes;
    nodes = fmax(nodes * sqrt(progress(learner)), fmin(nodes, FEWEST_NODES));
    return (struct round_plan){.first_trial = learner->games,
                               .games = (uint64_t)ceil(positions / learner->searches_per_game),
                               .nodes = (int64_t)nodes};
}

bool learner_add_game(struct learner *learner, const struct played_game *game) {
    learner->current.games++;
    learner->current.searches += (uint64_t)game->searches;
    double look_ahead = 1 - (1 - LAST_LOOK_AHEAD) * sqrt(progress(learner));
    return samples_add(&learner->samples, game, look_ahead);
}

bool learner_fit(struct learner *learner, const struct context *context, struct round_fit *fitted,
                 struct error *err) {
    const struct samples *samples = &learner->samples;
    size_t added = samples->added - learner->current.first_sample, held = samples_held(samples);
    size_t fresh = added < held ? added : held;
    struct rng rng = rng_stream(learner->plan.seed, RNG_RESAMPLE, (uint64_t)learner->round, 0, 0);
    double before = fit_error(learner->fit, samples, fresh);
    fit_run(learner->fit, samples, fresh, UPDATES_PER_SAMPLE * added,
            1 - SLOWING * progress(learner), rng, context);
    if (!context_check(context, err))
        return false;
    *fitted = (struct round_fit){.network = fit_network(learner->fit),
                                 .samples = added,
                                 .error_before = before,
                                 .error_after = fit_error(learner->fit, samples, fresh)};
    learner->searches_per_game =
        fmax(1, (double)learner->current.searches / fmax(1, (double)learner->current.games));
    learner->games += learner->current.games;
    learner->round++;
    learner->current.games = learner->current.searches = 0;
    learner->current.first_sample = samples->added;
    return true;
}
