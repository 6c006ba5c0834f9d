#include "base/rng_buffer.h"

#include "base/avx512.h"

#include <Random123/philox.h>

#if CPU_HAS_FAST_PATH
#include <immintrin.h>

typedef uint64_t lanes __attribute__((vector_size(64)));

CPU_AVX512 static inline lanes times_low_halves(lanes a, uint64_t b) {
    return (lanes)_mm512_mul_epu32((__m512i)a, _mm512_set1_epi64((int64_t)b));
}

struct product {
    lanes high, low;
};

CPU_AVX512 static inline struct product times(lanes a, uint64_t b) {
    lanes bottom = times_low_halves(a, b);
    lanes first = times_low_halves(a >> 32, b) + (bottom >> 32);
    lanes second = times_low_halves(a, b >> 32) + (first & UINT32_MAX);
    return (struct product){times_low_halves(a >> 32, b >> 32) + (first >> 32) + (second >> 32),
                            second << 32 | (bottom & UINT32_MAX)};
}

/* Philox4x64-10 on eight counters at once. They are dealt to the lanes in the order that suits the
 * shuffles at the end. */
CPU_AVX512 static void make_eight_blocks(struct rng *rng, uint64_t *words) {
    lanes zero = {0}, a = (lanes){0, 4, 1, 5, 2, 6, 3, 7} + rng->counter[0],
          b = zero + rng->counter[1], c = zero + rng->counter[2], d = zero + rng->counter[3];
    for (uint64_t round = 0; round < 10; round++) {
        struct product left = times(a, PHILOX_M4x64_0), right = times(c, PHILOX_M4x64_1);
        a = right.high ^ b ^ (rng->key[0] + round * PHILOX_W64_0);
        b = right.low;
        c = left.high ^ d ^ (rng->key[1] + round * PHILOX_W64_1);
        d = left.low;
    }
    const __m512i fronts[] = {_mm512_unpacklo_epi64((__m512i)a, (__m512i)b),
                              _mm512_unpackhi_epi64((__m512i)a, (__m512i)b)};
    const __m512i backs[] = {_mm512_unpacklo_epi64((__m512i)c, (__m512i)d),
                             _mm512_unpackhi_epi64((__m512i)c, (__m512i)d)};
    for (size_t i = 0; i < 4; i++) {
        lanes order = (lanes){0, 1, 8, 9, 2, 3, 10, 11} + i % 2 * 4;
        _mm512_storeu_si512(words + 8 * i,
                            _mm512_permutex2var_epi64(fronts[i / 2], (__m512i)order, backs[i / 2]));
    }
    rng->counter[0] += 8;
}
#endif

/* The blocks do not depend on one another, so the processor works on several at once. */
static void make_blocks(struct rng *rng, uint64_t *restrict words) {
    philox4x64_ctr_t counter = {
        {rng->counter[0], rng->counter[1], rng->counter[2], rng->counter[3]}};
    const philox4x64_key_t key = {{rng->key[0], rng->key[1]}};
    for (size_t i = 0; i < RNG_BUFFER_WORDS; i += 4, counter.v[0]++) {
        philox4x64_ctr_t block = philox4x64_R(10, counter, key);
        for (size_t j = 0; j < 4; j++)
            words[i + j] = block.v[j];
    }
    rng->counter[0] = counter.v[0];
}

void rng_buffer_refill(struct rng_buffer *buffer) {
    buffer->used = 0;
#if CPU_HAS_FAST_PATH
    if (buffer->avx512 && buffer->rest.left == 0) {
        make_eight_blocks(&buffer->rest, buffer->words);
        return;
    }
#endif
    if (buffer->rest.left == 0) {
        make_blocks(&buffer->rest, buffer->words);
        return;
    }
    for (size_t i = 0; i < RNG_BUFFER_WORDS; i++)
        buffer->words[i] = rng_next(&buffer->rest);
}
