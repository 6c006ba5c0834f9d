/* When two experiments, or two points, ask for the same work. Settings are compared as lists of
 * dotted keys and values, with defaults written out and numbers spelled one way. */
#pragma once

#include "run/experiment.h"

struct identity {
    const char **keys, **values; /* kind, seed and the study's settings before any sweep */
    size_t count;
    const char **swept; /* keys that axes and cases set */
    size_t swept_count;
};

struct identity identity_of(struct arena *arena, const struct experiment *experiment);

/* What a point with these settings is known by. */
struct hash128 identity_key(const struct experiment *experiment, const struct node *settings);

/* Adds the first difference, as "size was 32 and is now 48", passing over the keys in `swept`. */
bool identity_differs(struct text *out, const struct identity *was, const struct identity *now,
                      const struct names *swept);

void identity_add_swept(struct names *swept, const struct identity *identity);
