/* Dotted keys, such as weights.grass or weights."a.b", which reach into nested settings. */
#pragma once

#include "config/node.h"

struct dotted {
    const char *text;          /* spelled one way, with quotes only where they are needed */
    const struct node **parts; /* scalars, placed where the key was written */
    size_t count;
};

bool dotted_parse(struct arena *arena, const struct node *key, struct dotted *out,
                  struct error *err);

/* Adds one part to a key's text. */
void dotted_add_part(struct text *key, const char *part);

/* Whether one key is the other, or lies within it. */
bool dotted_overlap(const char *a, const char *b);

/* `root` with the key set to `value`, and maps made on the way. A number picks an item of a list.
 */
const struct node *dotted_set(struct arena *arena, const struct node *root,
                              const struct dotted *key, const struct node *value,
                              struct error *err);
