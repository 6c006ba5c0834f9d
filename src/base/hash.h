/* XXH3, for digests, checksums and keys. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct hash128 {
    uint64_t high, low;
};

struct hash_text {
    char text[33];
};

uint64_t hash64(const void *bytes, size_t size);
struct hash128 hash128(const void *bytes, size_t size);
struct hash_text hash_text(struct hash128 hash);

/* A hash of bytes that arrive in pieces. hasher_finish frees the hasher. */
struct hasher *hasher_new(void);
void hasher_add(struct hasher *hasher, const void *bytes, size_t size);
struct hash128 hasher_finish(struct hasher *hasher);
