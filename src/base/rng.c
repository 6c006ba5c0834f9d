#include "base/rng.h"

#include <Random123/philox.h>

void rng_refill(struct rng *rng) {
    philox4x64_ctr_t counter = {
        {rng->counter[0], rng->counter[1], rng->counter[2], rng->counter[3]}};
    philox4x64_ctr_t words =
        philox4x64_R(10, counter, (philox4x64_key_t){{rng->key[0], rng->key[1]}});
    /* Word by word: a wider copy of what has just been stored would stall. */
    volatile uint64_t *out = rng->words;
    out[0] = words.v[0], out[1] = words.v[1], out[2] = words.v[2], out[3] = words.v[3];
    rng->counter[0]++;
    rng->left = 4;
}

uint64_t rng_first_of(uint64_t seed, uint64_t purpose, uint64_t trial, uint64_t a, uint64_t b) {
    return philox4x64_R(10, (philox4x64_ctr_t){{0, trial, a, b}},
                        (philox4x64_key_t){{seed, purpose}})
        .v[0];
}
