#include "base/hash.h"

#include "base/mem.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

uint64_t hash64(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

struct hash128 hash128(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (struct hash128){hash.high64, hash.low64};
}

struct hash_text hash_text(struct hash128 hash) {
    struct hash_text out;
    snprintf(out.text, sizeof out.text, "%016" PRIx64 "%016" PRIx64, hash.high, hash.low);
    return out;
}

struct hasher *hasher_new(void) {
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        mem_exhausted();
    XXH3_128bits_reset(state);
    return (struct hasher *)state;
}

void hasher_add(struct hasher *hasher, const void *bytes, size_t size) {
    XXH3_128bits_update((XXH3_state_t *)hasher, bytes, size);
}

struct hash128 hasher_finish(struct hasher *hasher) {
    XXH128_hash_t hash = XXH3_128bits_digest((XXH3_state_t *)hasher);
    XXH3_freeState((XXH3_state_t *)hasher);
    return (struct hash128){hash.high64, hash.low64};
}
