/* A random stream whose words are made many at a time, for a caller that takes them in pairs. */
#pragma once

#include "base/rng.h"

#include <stdbool.h>
#include <stddef.h>

enum { RNG_BUFFER_WORDS = 32 };

struct rng_buffer {
    uint64_t words[RNG_BUFFER_WORDS];
    size_t used;
    struct rng rest; /* what follows the words */
    bool avx512;     /* its owner sets this, once, from cpu_avx512_path() */
};

static inline void rng_buffer_start(struct rng_buffer *buffer, struct rng stream) {
    buffer->rest = stream;
    buffer->used = RNG_BUFFER_WORDS;
}

void rng_buffer_refill(struct rng_buffer *buffer);

/* The stream's next two words, which last until the next call. */
static inline const uint64_t *rng_buffer_pair(struct rng_buffer *buffer) {
    if (__builtin_expect(buffer->used == RNG_BUFFER_WORDS, 0))
        rng_buffer_refill(buffer);
    buffer->used += 2;
    return buffer->words + buffer->used - 2;
}
