#include "games/training/fit.h"

#include "base/mem.h"

#include <math.h>
#include <stdlib.h>

static const float STEP = 0.02F, SQUARE_STEP = 0.03F, MIX_STEP = 0.02F, PIECE_STEP = 0.3F;
static const float CAUTION = 1;   /* added to an effort, so that a rare entry moves little */
static const float MEMORY = 0.7F; /* the share of an effort that the next run keeps */
static const float KEPT = 0.96F;  /* and of a pattern's weights, so that what is not met fades */
static const float SIDE = 0.35F;  /* the first size of all mixes but one */

enum { AHEAD = 8, CHECK_EVERY = 1 << 16, ERROR_SAMPLES = 1 << 16 };

typedef float sums __attribute__((vector_size(NETWORK_SUMS * sizeof(float))));

struct parameter {
    sums weights;
    float effort; /* the sum of the squares of its gradients, fading from run to run */
};

struct fit {
    const struct game *game;
    struct tuples tuples;
    struct features features;
    struct feature_memory memory;
    uint32_t *equal;
    struct parameter *entries, *mixes, pieces[PIECE_SETS];
    /* What a man is worth for standing on a square, whatever is round it. This is learned long
     * before any pattern is, and in the end is shared out among the patterns. It is left at 0 where
     * pieces are placed and never move, since there it gains nothing. */
    struct parameter squares[2 * BOARD_MAX_SQUARES][2];
    uint16_t square_at_bit[2][CELLS_MAX_WORDS * 64]; /* by the side to move */
};

/* What a position reads. */
struct reading {
    struct parameter *entries[1 + TUPLE_KINDS * TUPLES_MAX], *mix;
    struct parameter *squares[BOARD_MAX_SQUARES];
    size_t count, square_count;
    float counts[PIECE_SETS];
    sums sums;
    float points;
};

/* The first sum counts everywhere, so it learns fastest. The others begin as a slope and a bend
 * over the number of pieces, and as the presence of kings or else a second bend. */
static sums first_mix(const struct tuples *tuples, size_t entry) {
    size_t men = tuples->most_men + 1, kings = tuples->most_kings + 1;
    size_t crowned = entry / men / men % kings + entry / men / men / kings;
    size_t pieces = entry % men + entry / men % men + crowned;
    float most = (float)(tuples->most_kings ? 2 * tuples->most_men : tuples->most_men);
    float x = fminf(2 * (float)pieces / most - 1, 1);
    float last = tuples->most_kings ? (float)(crowned > 0) : x * (4 * x * x - 3);
    return (sums){1, SIDE * 1.5F * x, SIDE * (2 * x * x - 1), SIDE * last};
}

struct fit *fit_new(const struct game *game) {
    struct fit *fit = mem_alloc(1, sizeof *fit);
    fit->game = game;
    tuples_choose(game, &fit->tuples);
    features_init(&fit->features, game, &fit->tuples);
    fit->equal = tuples_equal_entries(game, &fit->tuples);
    for (unsigned side = 0; side < 2; side++)
        for (size_t square = 0; square < game->board->square_count; square++)
            fit->square_at_bit[side][game->board->squares[square].bit] =
                (uint16_t)tuples_equal_square(game->board, side, square);
    fit->entries = mem_alloc_huge(fit->tuples.entry_count, sizeof *fit->entries);
    size_t mixes = tuples_count_entries(&fit->tuples);
    fit->mixes = mem_alloc(mixes, sizeof *fit->mixes);
    for (size_t i = 0; i < mixes; i++)
        fit->mixes[i].weights = first_mix(&fit->tuples, i);
    return fit;
}

void fit_free(struct fit *fit) {
    if (!fit)
        return;
    features_free(&fit->features);
    free(fit->equal);
    free(fit->entries);
    free(fit->mixes);
    free(fit);
}

static struct parameter *entry_at(const struct fit *fit, size_t entry) {
    return &fit->entries[fit->equal ? fit->equal[entry] : entry];
}

static size_t read_squares(struct fit *fit, const struct view *view, unsigned side,
                           struct parameter **squares) {
    size_t count = 0, words = fit->features.cells.words;
    for (size_t set = OWN_MEN; set <= OTHER_MEN; set++)
        for (size_t word = 0; word < words; word++)
            for (uint64_t men = view->sets[set * words + word]; men; men &= men - 1) {
                size_t bit = word * 64 + (size_t)__builtin_ctzll(men);
                squares[count++] = &fit->squares[fit->square_at_bit[side][bit]][set];
            }
    return count;
}

static void read_position(struct fit *fit, const struct position *position,
                          struct reading *reading) {
    unsigned words = fit->features.cells.words;
    struct view view;
    features_view(&fit->features, position, words, &view);
    size_t count = 0;
    reading->entries[count++] = &fit->entries[view.count_entry];
    for (size_t b = 0; b < view.block_count; b++) {
        const struct tuple_block *block = &fit->features.sides[position->side].blocks[b];
        struct block_memory *last = &fit->memory.blocks[b][position->side];
        features_update(block, &view, words, last);
        for (size_t i = 0; i < block->count; i++)
            reading->entries[count++] = entry_at(fit, block->tables[i] + last->indices.of[i]);
    }
    sums total = {0};
    for (size_t i = 0; i < count; i++)
        total += reading->entries[i]->weights;
    reading->square_count =
        fit->features.cells.kings ? read_squares(fit, &view, position->side, reading->squares) : 0;
    for (size_t i = 0; i < reading->square_count; i++)
        total += reading->squares[i]->weights;
    for (int set = 0; set < PIECE_SETS; set++) {
        reading->counts[set] = (float)view.counts[set];
        total += fit->pieces[set].weights * reading->counts[set];
    }
    reading->count = count;
    reading->sums = total;
    reading->mix = &fit->mixes[view.count_entry];
    sums mixed = total * reading->mix->weights;
    reading->points = (float)points_of_odds((mixed[0] + mixed[1]) + (mixed[2] + mixed[3]));
}

static void descend(struct parameter *parameter, sums step, float effort) {
    parameter->effort += effort;
    parameter->weights += step * (1 / sqrtf(parameter->effort + CAUTION));
}

/* A piece is worth to one side what it costs the other. */
static void descend_pieces(struct fit *fit, const struct reading *reading, float miss, float pace) {
    for (int set = 0; set < PIECE_SETS; set += 2) {
        float slope = miss * (reading->counts[set] - reading->counts[set + 1]);
        descend(&fit->pieces[set], reading->mix->weights * (slope * PIECE_STEP * pace),
                slope * slope);
        fit->pieces[set + 1].weights = -fit->pieces[set].weights;
    }
}

static void learn(struct fit *fit, const struct reading *reading, float miss, float pace) {
    sums step = reading->mix->weights * (miss * pace);
    sums pattern_step = step * STEP, square_step = step * SQUARE_STEP;
    for (size_t i = 0; i < reading->count; i++)
        descend(reading->entries[i], pattern_step, miss * miss);
    for (size_t i = 0; i < reading->square_count; i++)
        descend(reading->squares[i], square_step, miss * miss);
    descend_pieces(fit, reading, miss, pace);
    sums slope = reading->sums * miss, square = slope * slope;
    descend(reading->mix, slope * (MIX_STEP * pace),
            (square[0] + square[1]) + (square[2] + square[3]));
}

static void fade(struct parameter *parameters, size_t count) {
    for (size_t i = 0; i < count; i++)
        parameters[i].effort *= MEMORY;
}

static void age(struct fit *fit) {
    fade(fit->entries, fit->tuples.entry_count);
    fade(fit->mixes, tuples_count_entries(&fit->tuples));
    fade(fit->pieces, PIECE_SETS);
    for (size_t i = 0; i < COUNT_OF(fit->squares); i++)
        fade(fit->squares[i], 2);
    for (size_t i = tuples_count_entries(&fit->tuples); i < fit->tuples.entry_count; i++)
        fit->entries[i].weights *= KEPT;
}

void fit_run(struct fit *fit, const struct samples *samples, size_t window, size_t updates,
             double pace, struct rng rng, const struct context *context) {
    if (window == 0)
        return;
    age(fit);
    /* Samples lie all over memory, so each is drawn some steps before it is needed. */
    const uint64_t *drawn[AHEAD];
    for (size_t i = 0; i < AHEAD; i++)
        drawn[i] = samples_at(samples, rng_below(&rng, window));
    struct position position = {0};
    struct reading reading;
    for (size_t i = 0; i < updates && (i % CHECK_EVERY || !context_cancelled(context)); i++) {
        float target = samples_read(samples, drawn[i % AHEAD], &position);
        drawn[i % AHEAD] = samples_at(samples, rng_below(&rng, window));
        __builtin_prefetch(drawn[i % AHEAD]);
        read_position(fit, &position, &reading);
        /* Steps shrink to nothing within a run, so that it ends on no one sample's noise. */
        float left = (float)(updates - i) / (float)updates;
        learn(fit, &reading, target - reading.points, (float)pace * 2 * left);
    }
}

double fit_error(struct fit *fit, const struct samples *samples, size_t latest) {
    struct position position = {0};
    struct reading reading;
    double squares = 0;
    size_t count = 0;
    for (size_t age = 0; age < latest; age += latest / ERROR_SAMPLES + 1, count++) {
        float target = samples_read(samples, samples_at(samples, age), &position);
        read_position(fit, &position, &reading);
        double miss = target - reading.points;
        squares += miss * miss;
    }
    return sqrt(squares / (double)count);
}

static packed_weights rounded(sums weights) {
    int16_t whole[NETWORK_SUMS];
    for (int i = 0; i < NETWORK_SUMS; i++)
        whole[i] = (int16_t)lroundf(fminf(fmaxf(weights[i] * NETWORK_UNIT, -INT16_MAX), INT16_MAX));
    return weights_pack(whole);
}

/* Each tuple of men takes an equal part of the worth of its squares. */
static void share_out_squares(const struct fit *fit, unsigned side, sums *parts) {
    const struct tuple_list *list = &fit->tuples.lists[side][TUPLE_MEN];
    unsigned tuples_on[BOARD_MAX_SQUARES] = {0};
    for (const struct tuple *tuple = list->items; tuple < list->items + list->count; tuple++)
        for (unsigned i = 0; i < tuple->length; i++)
            tuples_on[tuple->squares[i]]++;
    for (const struct tuple *tuple = list->items; tuple < list->items + list->count; tuple++) {
        sums *table = parts + tuple->table;
        size_t filled = 1;
        for (unsigned i = 0; i < tuple->length; i++, filled *= 3) {
            size_t square = tuples_equal_square(fit->game->board, side, tuple->squares[i]);
            for (size_t set = OWN_MEN; set <= OTHER_MEN; set++) {
                sums part = fit->squares[square][set].weights / (float)tuples_on[tuple->squares[i]];
                for (size_t lower = 0; lower < filled; lower++)
                    table[(set + 1) * filled + lower] = table[lower] + part;
            }
        }
    }
}

struct network *fit_network(const struct fit *fit) {
    struct network *network = network_new(fit->game, &fit->tuples);
    sums *parts = mem_alloc(fit->tuples.entry_count, sizeof *parts);
    for (unsigned side = 0; side < 2; side++)
        share_out_squares(fit, side, parts);
    for (size_t i = 0; i < fit->tuples.entry_count; i++) {
        const struct parameter *entry = entry_at(fit, i);
        network->entries[i] = rounded(entry->weights + parts[entry - fit->entries]);
    }
    free(parts);
    for (size_t i = 0; i < tuples_count_entries(&fit->tuples); i++)
        network->mixes[i] = rounded(fit->mixes[i].weights);
    for (int set = 0; set < PIECE_SETS; set++)
        network->pieces[set] = rounded(fit->pieces[set].weights);
    return network;
}
