/* A learned evaluation. Each entry of a table holds four weights, and a position's entries are
 * added up into four sums. The counts of the pieces then say how to mix those sums, so that a
 * pattern can be worth one thing in the opening and another in the ending:
 *
 *     log-odds of the points of the side to move = mix(counts) . (entries + counts x pieces)
 *
 * It is all whole numbers, so every machine gives the same score. */
#pragma once

#include "games/learned/features.h"

enum {
    NETWORK_SUMS = 4,
    NETWORK_UNIT = 256,  /* a weight of 1, in entries and in mixes */
    NETWORK_SCORE = 100, /* the score for log-odds of 1, which is 73% of the points */
};

/* Four signed weights as the digits of one number in base 2^16, so that one addition adds all. */
typedef uint64_t packed_weights;

static inline packed_weights weights_pack(const int16_t weights[NETWORK_SUMS]) {
    packed_weights packed = 0;
    for (int i = 0; i < NETWORK_SUMS; i++)
        packed += (uint64_t)(int64_t)weights[i] << 16 * i;
    return packed;
}

static inline int16_t weights_unpack(packed_weights packed, int i) {
    return (int16_t)((int)((packed + 0x8000800080008000) >> 16 * i & 0xffff) - 0x8000);
}

/* Immutable once filled, so threads may share it. */
struct network {
    struct tuples tuples;
    struct features features;
    packed_weights *entries;           /* tuples.entry_count of them */
    packed_weights pieces[PIECE_SETS]; /* for each piece of the set */
    packed_weights *mixes;             /* one for each entry of the table of counts */
    /* For the side to move, in a position that is not over. */
    int (*score)(const struct network *network, struct feature_memory *memory,
                 const struct position *position);
};

/* All its weights are 0. */
struct network *network_new(const struct game *game, const struct tuples *tuples);
void network_free(struct network *network);

/* Readies `memory` for this network, whatever it held. */
void network_start(const struct network *network, struct feature_memory *memory);
