/* A block is a run of one point's units, and the unit of scheduling, journalling and sharding.
 * Unit u is part u % parts of trial u / parts. */
#pragma once

#include "base/hash.h"
#include "base/wire.h"

struct block {
    uint64_t manifest; /* the id of the manifest that it was computed under */
    struct hash128 point_key;
    uint64_t repeat;
    uint64_t first, count; /* units */
    double seconds, cpu_seconds;
    struct wire records; /* one for each unit; none past the first repeat */
};

void block_write(struct text *out, const struct block *block);

/* `records` points into `bytes`. */
bool block_read(const char *bytes, size_t size, struct block *block);
