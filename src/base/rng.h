/* Counter-based random streams (Philox4x64-10). A stream is named, not advanced to, so no trial
 * depends on any other. */
#pragma once

#include <stdint.h>

/* What a stream is for. The numbers are part of every seeded result: only add to them. */
enum rng_purpose {
    RNG_MAP = 1,
    RNG_OPENING = 2,
    RNG_ENGINE = 3,
    RNG_DESIGN = 4,
    RNG_RESAMPLE = 5,
    RNG_HASH_KEYS = 6,
    RNG_TEST = 7,
};

struct rng {
    uint64_t key[2], counter[4], words[4];
    unsigned left; /* words not yet handed out */
};

/* `a` and `b` tell apart the streams of one trial, such as colour and ply. */
static inline struct rng rng_stream(uint64_t seed, enum rng_purpose purpose, uint64_t trial,
                                    uint64_t a, uint64_t b) {
    return (struct rng){.key = {seed, (uint64_t)purpose}, .counter = {0, trial, a, b}};
}

void rng_refill(struct rng *rng);

uint64_t rng_first_of(uint64_t seed, uint64_t purpose, uint64_t trial, uint64_t a, uint64_t b);

/* The first word of a new stream, for a caller that needs no other. */
static inline uint64_t rng_first(struct rng stream) {
    return rng_first_of(stream.key[0], stream.key[1], stream.counter[1], stream.counter[2],
                        stream.counter[3]);
}

static inline uint64_t rng_next(struct rng *rng) {
    if (rng->left == 0)
        rng_refill(rng);
    return rng->words[4 - rng->left--];
}

static inline uint64_t rng_scale(uint64_t word, uint64_t bound) {
    return (uint64_t)(((unsigned __int128)word * bound) >> 64);
}

/* Uniform on [0, bound), from exactly one word, so that two points stay on the same draws. The
 * bias is below bound / 2^64. */
static inline uint64_t rng_below(struct rng *rng, uint64_t bound) {
    return rng_scale(rng_next(rng), bound);
}

static inline double rng_fraction(uint64_t word) {
    return (double)(int64_t)(word >> 11) * 0x1p-53;
}

/* Uniform on [0, 1), from one word. */
static inline double rng_unit(struct rng *rng) {
    return rng_fraction(rng_next(rng));
}
