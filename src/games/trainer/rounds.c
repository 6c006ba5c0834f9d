#include "games/trainer/rounds.h"

#include "games/learned/weights_file.h"
#include "games/trainer/round_match.h"
#include "games/trainer/self_play_study.h"
#include "stats/elo.h"

#include <math.h>
#include <stdlib.h>

/* Of the nodes of self-play. A gate has its share of its round, and the yardstick equal parts of
 * its share of all rounds, so that each point of the curve is known about as well. */
static const double GATE_SHARE = 0.05, YARDSTICK_SHARE = 0.03;

enum { FEWEST_PAIRS = 8, MOST_PAIRS = 5000 };
enum { YARDSTICK_DIVISOR = 4 }; /* of `nodes`: smaller searches buy more games */

/* A network, with its file. */
struct version {
    struct network *network;
    struct text file;
    struct hash128 hash;
};

struct trainer {
    const struct training *training;
    struct batch_runner *runner;
    struct learner *learner;
    struct version accepted;
    struct table *rounds;
    int64_t round;         /* from 1 */
    double moves_per_pair; /* in the latest match */
    struct {
        int64_t games, searches;
    } played, total;
    struct played_game game;
    bool damaged;
};

static struct version version_of(const struct game *game, struct network *network) {
    struct version version = {.network = network};
    weights_write(game, network, &version.file);
    version.hash = hash128(version.file.bytes, version.file.size);
    return version;
}

static void version_free(struct version *version) {
    network_free(version->network);
    text_free(&version->file);
}

/* Without a version, it evaluates as `positional`. */
static bool make_player(const struct training *training, const char *name,
                        const struct version *version, int64_t nodes, struct player *player,
                        struct error *err) {
    if (!self_play_player(training->inputs, training->game, version ? version->network : NULL,
                          nodes, player, err))
        return false;
    player->name = name;
    if (version)
        player->weights = version->hash;
    else
        player->evaluation.positional = true;
    return true;
}

static void take_game(void *user, size_t point, uint64_t trial, const struct record *record) {
    (void)point, (void)trial;
    struct trainer *trainer = user;
    trainer->damaged |= !self_play_read(record, &trainer->game) ||
                        !learner_add_game(trainer->learner, &trainer->game);
    trainer->played.games++;
    trainer->played.searches += trainer->game.searches;
}

static bool play_self(struct trainer *trainer, const struct round_plan *plan, struct error *err) {
    struct player player;
    struct self_play_point point = {&player, (uint64_t)trainer->training->seed};
    const struct trial_batch batch = {.study = &self_play_study,
                                      .points = &(struct batch_point){&point, plan->first_trial},
                                      .point_count = 1,
                                      .count = plan->games,
                                      .take = take_game,
                                      .user = trainer};
    trainer->played.games = trainer->played.searches = 0;
    if (!make_player(trainer->training, "learner", &trainer->accepted, plan->nodes, &player, err) ||
        !batch_run(trainer->runner, &batch, err))
        return false;
    trainer->total.games += trainer->played.games;
    trainer->total.searches += trainer->played.searches;
    if (trainer->round == 1)
        trainer->moves_per_pair = 2 * (double)trainer->played.searches / (double)plan->games;
    return !trainer->damaged ||
           error_set(err, ERROR_INPUT,
                     "the journal holds games that these rules do not allow; choose another "
                     "--folder");
}

static void note_match(struct table *rounds, const char *name, const struct round_match *match) {
    struct arena arena = {0};
    struct score_sample sample = score_sample_of(match->outcomes, PAIR_OUTCOMES);
    table_set_int(rounds, arena_printf(&arena, "%s_games", name), 2 * (int64_t)match->pairs);
    summary_set_interval(rounds, arena_printf(&arena, "%s_score", name), score_estimate(&sample));
    summary_set_interval(rounds, arena_printf(&arena, "%s_elo", name), elo_estimate(&sample));
    arena_free(&arena);
}

/* About `moves` searches of `nodes` each, between `fitted` and `other`. */
static bool play_match(struct trainer *trainer, enum training_match kind,
                       const struct version *fitted, const struct version *other, int64_t nodes,
                       double moves, struct round_match *match, struct error *err) {
    const struct training *training = trainer->training;
    double pairs = moves / fmax(1, trainer->moves_per_pair);
    *match = (struct round_match){.seed = training_match_seed(training, kind, trainer->round),
                                  .pairs = (uint64_t)fmin(fmax(pairs, FEWEST_PAIRS), MOST_PAIRS)};
    return make_player(training, "new", fitted, nodes, &match->players[0], err) &&
           make_player(training, "other", other, nodes, &match->players[1], err) &&
           round_match_play(training, trainer->runner, match, err);
}

static bool play_gate(struct trainer *trainer, const struct version *fitted, int64_t nodes,
                      bool *passed, struct error *err) {
    struct round_match match;
    if (!play_match(trainer, MATCH_GATE, fitted, &trainer->accepted, nodes,
                    GATE_SHARE * (double)trainer->played.searches, &match, err))
        return false;
    trainer->moves_per_pair = (double)match.moves / (double)match.pairs;
    *passed = !round_match_shows_worse(match.outcomes);
    note_match(trainer->rounds, "gate", &match);
    table_set_text(trainer->rounds, "gate", *passed ? "accepted" : "refused");
    return true;
}

static bool play_yardstick(struct trainer *trainer, const struct version *fitted,
                           struct error *err) {
    const struct training *training = trainer->training;
    int64_t nodes = (training->nodes + YARDSTICK_DIVISOR - 1) / YARDSTICK_DIVISOR;
    /* Searches grow as the rounds do, so the mean one has four fifths of `nodes`. */
    double all_nodes = (double)training->positions * (double)training->nodes * 4 / 5;
    struct round_match match;
    if (!play_match(trainer, MATCH_YARDSTICK, fitted, NULL, nodes,
                    YARDSTICK_SHARE * all_nodes / (double)(training->rounds * nodes), &match, err))
        return false;
    table_set_int(trainer->rounds, "yardstick_nodes", nodes);
    note_match(trainer->rounds, "yardstick", &match);
    return true;
}

static void note_round(const struct trainer *trainer, int64_t nodes, const struct round_fit *fit) {
    struct table *rounds = trainer->rounds;
    table_add_row(rounds);
    table_set_int(rounds, "round", trainer->round);
    table_set_int(rounds, "games", trainer->total.games);
    table_set_int(rounds, "positions", trainer->total.searches);
    table_set_int(rounds, "nodes", nodes);
    table_set_int(rounds, "samples", (int64_t)fit->samples);
    table_set_real(rounds, "error_unseen", fit->error_before);
    table_set_real(rounds, "error_fitted", fit->error_after);
}

static bool run_round(struct trainer *trainer, struct error *err) {
    const struct training *training = trainer->training;
    const struct round_plan plan = learner_next_round(trainer->learner);
    struct round_fit fit;
    if (!play_self(trainer, &plan, err) ||
        !learner_fit(trainer->learner, inputs_context(training->inputs), &fit, err))
        return false;
    note_round(trainer, plan.nodes, &fit);
    struct version fitted = version_of(training->game, fit.network);
    bool passed = false;
    bool ok = play_gate(trainer, &fitted, plan.nodes, &passed, err) &&
              play_yardstick(trainer, &fitted, err);
    version_free(passed ? &trainer->accepted : &fitted);
    if (passed)
        trainer->accepted = fitted;
    return ok;
}

bool rounds_run(const struct training *training, struct batch_runner *runner,
                const struct rounds_listener *listener, struct table *rounds, struct error *err) {
    const struct learning_plan plan = {.seed = (uint64_t)training->seed,
                                       .rounds = training->rounds,
                                       .positions = training->positions,
                                       .nodes = training->nodes};
    struct trainer trainer = {.training = training,
                              .runner = runner,
                              .learner = learner_new(training->game, &plan),
                              .rounds = rounds};
    trainer.accepted = version_of(training->game, learner_first_network(trainer.learner));
    bool ok = true;
    for (trainer.round = 1; ok && trainer.round <= training->rounds; trainer.round++)
        ok = run_round(&trainer, err) &&
             listener->round_ended(listener->user, rounds, &trainer.accepted.file, err);
    version_free(&trainer.accepted);
    learner_free(trainer.learner);
    free(trainer.game.steps);
    return ok;
}
