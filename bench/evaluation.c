/* What the positional evaluation is worth, and the fit of its weights.
 *   bench_evaluation [GAME...]   its score against material at equal depth, and depth against depth
 *   bench_evaluation --fit GAME  new weights for src/games/rules/draughts/weights.c, by self-play
 */
#include "base/mem.h"
#include "games/engines/sparring.h"
#include "games/rules/catalog.h"
#include "games/rules/draughts/variant.h"
#include "runner/batch.h"
#include "runner/workers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPENINGS = 200, PAIRS = 50000, PAIRS_IN_STEP = 200 };

/* A change in each weight that play can notice. A man keeps its value, as the unit of the rest. */
static const double nudges[FEATURE_COUNT] = {
    [FEATURE_KINGS] = 40,       [FEATURE_ANY_KING] = 40,  [FEATURE_ADVANCE] = 3,
    [FEATURE_HOME] = 8,         [FEATURE_ONE_TO_GO] = 25, [FEATURE_TWO_TO_GO] = 20,
    [FEATURE_THREE_TO_GO] = 12, [FEATURE_CENTRE] = 6,     [FEATURE_EDGE] = 6,
    [FEATURE_LOPSIDED] = 4,     [FEATURE_PAIRS] = 4,      [FEATURE_TRIPLES] = 4,
    [FEATURE_STEPS] = 4,        [FEATURE_SAFE_STEPS] = 4, [FEATURE_RUNAWAYS] = 20,
    [FEATURE_KING_CENTRE] = 15, [FEATURE_KING_EDGE] = 15, [FEATURE_TURN] = 8,
};

static void measure(const struct game *game) {
    struct sparrer material = {game, {false, 100, 200}, 4, true};
    struct sparrer positional = {game, {true, 100, 200}, 4, true};
    printf("%-14s %22.3f", game->name, sparring_match(&positional, &material, OPENINGS));
    for (int kind = 0; kind < 2; kind++) {
        struct sparrer deep = {game, {kind, 100, 200}, 4, false}, shallow = deep;
        shallow.depth = 2;
        printf(" %18.3f", sparring_match(&deep, &shallow, OPENINGS));
    }
    puts("");
}

/* A game whose weights can be changed. */
struct candidate {
    struct variant variant;
    struct weights weights;
    struct sparrer sparrer;
};

/* Where the fit stands, which is the point of one step's trials. */
struct fit {
    const struct game *game;
    double centre[2 * FEATURE_COUNT];
    int64_t leads[2 * FEATURE_COUNT]; /* in this step, of each weight's higher value */
};

/* Sets the weights `reach` nudges from the centre, each in the direction of a bit of `signs`. */
static void displace(struct candidate *candidate, const struct fit *fit, uint64_t signs,
                     double reach) {
    candidate->variant = *variant_of(fit->game);
    candidate->variant.weights = &candidate->weights;
    candidate->sparrer = (struct sparrer){&candidate->variant.game, {true, 100, 200}, 3, true};
    for (int i = 0; i < 2 * FEATURE_COUNT; i++) {
        int16_t *half = i < FEATURE_COUNT ? candidate->weights.full : candidate->weights.bare;
        double nudge = (signs >> i & 1 ? reach : -reach) * nudges[i % FEATURE_COUNT];
        half[i % FEATURE_COUNT] = (int16_t)lround(fit->centre[i] + nudge);
    }
}

struct fit_worker {
    struct candidate plus, minus;
    struct bout bout;
};

static void *worker_new(void) {
    return mem_alloc(1, sizeof(struct fit_worker));
}

static void worker_free(void *worker) {
    free(((struct fit_worker *)worker)->bout.positions);
    free(worker);
}

enum { PAIR_SIGNS, PAIR_LEAD };

/* Two opposite displacements play a pair of games. */
static bool play_pair(void *scratch, const void *fit, uint64_t trial, size_t part,
                      struct record *out, struct error *err) {
    (void)part, (void)err;
    struct fit_worker *worker = scratch;
    struct rng rng = rng_stream(1, RNG_TEST, trial, 1, 0);
    uint64_t signs = rng_next(&rng) >> 1, opening = rng_next(&rng);
    displace(&worker->plus, fit, signs, 1);
    displace(&worker->minus, fit, signs, -1);
    union value *row = record_add_row(out, 0);
    row[PAIR_SIGNS].integer = (int64_t)signs;
    sparring_play(&worker->plus.sparrer, &worker->minus.sparrer, opening, &worker->bout);
    row[PAIR_LEAD].integer = worker->bout.result;
    sparring_play(&worker->minus.sparrer, &worker->plus.sparrer, opening, &worker->bout);
    row[PAIR_LEAD].integer -= worker->bout.result;
    return true;
}

static void take_pair(void *user, size_t point, uint64_t trial, const struct record *record) {
    (void)point, (void)trial;
    struct fit *fit = user;
    const union value *row = record->tables[0].values;
    for (int i = 0; i < 2 * FEATURE_COUNT; i++)
        fit->leads[i] += (row[PAIR_SIGNS].integer >> i & 1 ? 1 : -1) * row[PAIR_LEAD].integer;
}

/* The fit keeps no journal, so its steps need not be told apart. */
static void identify(const void *fit, size_t part, struct part_identity *out) {
    (void)fit, (void)part, (void)out;
}

static const struct field pair_fields[] = {
    [PAIR_SIGNS] = {"signs", FIELD_I64}, [PAIR_LEAD] = {"lead", FIELD_I32}};
static const struct study pair_study = {
    .kind = "fit",
    .identify = identify,
    .schema = &(const struct schema){&(const struct table_schema){"pairs", pair_fields, 2}, 1},
    .worker_new = worker_new,
    .worker_free = worker_free,
    .run = play_pair};

static void print_half(const char *name, const int16_t *weights) {
    printf(".%s = {", name);
    for (int i = 0; i < FEATURE_COUNT; i++)
        printf("%s%d", i ? ", " : "", weights[i]);
    puts("},");
}

/* SPSA (Spall 1992): at each step the weights move towards the winners of some pairs of games. */
static bool fit_weights(const struct game *game, struct error *err) {
    struct fit fit = {game};
    for (int i = 0; i < FEATURE_COUNT; i++) {
        fit.centre[i] = variant_of(game)->weights->full[i];
        fit.centre[FEATURE_COUNT + i] = variant_of(game)->weights->bare[i];
    }
    static const struct host host;
    struct batch_runner *runner = batch_runner_new(
        &(struct batch_options){.host = &host, .threads = workers_default_count()});
    struct batch_point step = {.data = &fit};
    const struct trial_batch batch = {&pair_study, &step, 1, PAIRS_IN_STEP, take_pair, &fit};
    for (; step.first < PAIRS && batch_run(runner, &batch, err); step.first += batch.count) {
        double rate = 0.008 * (1.05 - (double)step.first / PAIRS);
        for (int i = 0; i < 2 * FEATURE_COUNT; i++) {
            fit.centre[i] += rate * (double)fit.leads[i] * nudges[i % FEATURE_COUNT];
            fit.leads[i] = 0;
        }
    }
    batch_runner_free(runner);
    if (step.first < PAIRS)
        return false;
    struct candidate fitted;
    displace(&fitted, &fit, 0, 0);
    struct sparrer before = fitted.sparrer;
    before.game = game;
    printf("/* scores %.3f against the built-in weights */\n",
           sparring_match(&fitted.sparrer, &before, 5 * OPENINGS));
    print_half("full", fitted.weights.full);
    print_half("bare", fitted.weights.bare);
    return true;
}

int main(int argc, char **argv) {
    struct inputs *inputs = inputs_new("", NULL);
    bool fitting = argc == 3 && strcmp(argv[1], "--fit") == 0;
    if (!fitting)
        printf("%-14s %22s %18s %18s\n", "game", "positional v material", "material 4 v 2",
               "positional 4 v 2");
    for (int i = 1 + fitting;; i++) {
        const char *name =
            argc > 1 ? argv[i] : catalog_shipped(inputs_arena(inputs), (size_t)i - 1);
        if (!name)
            break;
        struct error err;
        const struct game *game = catalog_open_name(inputs, name, &err);
        if (!game || (fitting && game->board->ops.piece != variant_piece)) {
            fprintf(stderr, "%s\n", game ? "only draughts has weights to fit" : err.message);
            return 2;
        }
        if (!fitting) {
            measure(game);
        } else if (!fit_weights(game, &err)) {
            fprintf(stderr, "%s\n", err.message);
            return (int)err.kind;
        }
    }
    inputs_free(inputs);
    return 0;
}
