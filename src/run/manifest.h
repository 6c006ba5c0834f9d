/* What a journal's blocks were computed for. A run adds one to the journal before its blocks. */
#pragma once

#include "base/wire.h"
#include "run/identity.h"
#include "run/shard.h"

struct manifest {
    uint64_t id; /* the hash of its bytes, which each block carries */
    const char *build_id, *build_name;
    uint64_t layout; /* of the records */
    struct shard shard;
    uint64_t trials, repeats;
    struct identity identity;
    struct origin origin;
    const struct hash128 *point_keys;
    size_t point_count;
};

void manifest_write(struct text *out, const struct experiment *experiment, struct shard shard);

/* `out` lives in `arena`. */
bool manifest_read(struct arena *arena, const char *bytes, size_t size, struct manifest *out);

/* Whether work done under `was` is unfit for `now`; if so, adds why. More or fewer trials and
 * points are no obstacle, nor is any change to a key in `swept`. */
bool manifest_differs(struct text *out, const struct manifest *was, const struct manifest *now,
                      const struct names *swept);

/* The same for shards, which must also agree on the trials and the points. */
bool manifest_differs_at_all(struct text *out, const struct manifest *was,
                             const struct manifest *now);
