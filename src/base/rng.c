#include "base/rng.h"

#include <Random123/philox.h>
#include <string.h>

void rng_refill(struct rng *rng) {
    philox4x64_ctr_t counter;
    philox4x64_key_t key;
    memcpy(counter.v, rng->counter, sizeof counter.v);
    memcpy(key.v, rng->key, sizeof key.v);
    philox4x64_ctr_t words = philox4x64_R(10, counter, key);
    memcpy(rng->words, words.v, sizeof rng->words);
    rng->counter[0]++;
    rng->left = 4;
}

uint64_t rng_first(uint64_t seed, enum rng_purpose purpose, uint64_t trial, uint64_t a,
                   uint64_t b) {
    return philox4x64_R(10, (philox4x64_ctr_t){{0, trial, a, b}},
                        (philox4x64_key_t){{seed, (uint64_t)purpose}})
        .v[0];
}
