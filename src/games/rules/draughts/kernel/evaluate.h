/* Material, and the features of games/rules/draughts/weights.h. */
#pragma once

#include "games/rules/draughts/kernel/bitboards.h"

#include <stdlib.h>

INLINE int material(const struct variant *variant, struct piece_count own, struct piece_count other,
                    const struct evaluation *evaluation) {
    int kings = own.kings - other.kings, men = own.pieces - other.pieces - kings;
    return (men * evaluation->man + kings * evaluation->king) * variant->material_sign;
}

INLINE int count_in(bits pieces, const struct square_set *zone) {
    return bits_count(pieces & bits_load(zone->words));
}

/* The squares that men of `colour` could ever reach or stand beside on their way. */
INLINE bits span_of(const struct variant *variant, bits men, unsigned colour) {
    bits squares = bits_load(variant->squares.words), span = men;
    for (int64_t row = 2; row < variant->rules.height; row++) {
        bits next = span;
        EACH_DIRECTION(d, man_steps(variant, colour))
        next |= step(variant, span, d);
        span = next & squares;
    }
    return span;
}

/* Adds `sign` times the features of one side. */
INLINE void add_features(const struct bitboards *sets, bits pieces, int sign, int *features,
                         unsigned colour) {
    const struct variant *variant = sets->variant;
    const struct zones *zones = &variant->zones;
    bits men = pieces & ~sets->kings, kings = pieces & sets->kings;
    bits foes = (sets->own | sets->other) & ~pieces & ~sets->kings;
    features[FEATURE_MEN] += sign * bits_count(men);
    features[FEATURE_KINGS] += sign * bits_count(kings);
    features[FEATURE_ANY_KING] += sign * bits_any(kings);
    for (int i = 0; i < 4; i++)
        features[FEATURE_ADVANCE] += sign * (count_in(men, &zones->advance[colour][i]) << i);
    features[FEATURE_HOME] += sign * count_in(men, &variant->far_row[!colour]);
    for (int i = 0; i < 3; i++)
        features[FEATURE_ONE_TO_GO + i] += sign * count_in(men, &zones->rows_to_go[colour][i]);
    features[FEATURE_CENTRE] += sign * count_in(men, &zones->centre);
    features[FEATURE_EDGE] += sign * count_in(men, &zones->edge);
    features[FEATURE_LOPSIDED] +=
        sign * abs(count_in(men, &zones->left) - count_in(men, &zones->right));
    features[FEATURE_RUNAWAYS] += sign * bits_count(men & ~span_of(variant, foes, !colour));
    features[FEATURE_KING_CENTRE] += sign * count_in(kings, &zones->centre);
    features[FEATURE_KING_EDGE] += sign * count_in(kings, &zones->edge);

    unsigned ahead = man_steps(variant, colour);
    bits covered = NO_BITS;
    EACH_DIRECTION(d, ahead)
    covered |= step(variant, foes, 7 - d) & step(variant, sets->empty, d);
    EACH_DIRECTION(d, ahead) {
        bits front = step(variant, men, d), pairs = front & men, steps = front & sets->empty;
        features[FEATURE_PAIRS] += sign * bits_count(pairs);
        features[FEATURE_TRIPLES] += sign * bits_count(step(variant, pairs, d) & men);
        features[FEATURE_STEPS] += sign * bits_count(steps);
        features[FEATURE_SAFE_STEPS] +=
            sign * bits_count(steps & ~covered & ~step(variant, foes, 7 - d));
    }
}

/* `features` must be zeroed. */
INLINE void count_features(const struct bitboards *sets, int *features) {
    bool white = sets->colour == WHITE;
    add_features(sets, white ? sets->own : sets->other, white ? 1 : -1, features, WHITE);
    add_features(sets, white ? sets->other : sets->own, white ? -1 : 1, features, BLACK);
    features[FEATURE_TURN] = 1;
}

APART int add_positional(const struct variant *variant, bits own, bits other, bits kings,
                         unsigned colour, int score) {
    bits empty = bits_load(variant->squares.words) & ~(own | other);
    struct bitboards sets = {variant, own, other, kings, empty, .colour = colour};
    int features[FEATURE_COUNT] = {0}, full = 0, bare = 0;
    count_features(&sets, features);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        full += features[i] * variant->weights->full[i];
        bare += features[i] * variant->weights->bare[i];
    }
    int all = variant->start_pieces, pieces = bits_count(own | other);
    return game_clamp(score +
                      (pieces >= all ? full : (full * pieces + bare * (all - pieces)) / all));
}

INLINE int evaluate(const struct bitboards *sets, const struct evaluation *evaluation) {
    int score = material(sets->variant, count_pieces(sets, sets->own),
                         count_pieces(sets, sets->other), evaluation);
    if (evaluation->positional)
        return add_positional(sets->variant, sets->own, sets->other, sets->kings, sets->colour,
                              score);
    return game_clamp(score);
}
