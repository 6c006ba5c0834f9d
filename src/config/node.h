/* A YAML document as a tree that remembers where each value was written. Nodes are immutable and
 * live in an arena; a changed tree shares the parts that stayed the same. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

#include <stdint.h>

enum node_kind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct place place;
    const char *folder;        /* what a relative path written here is relative to; see inputs.h */
    const char *text;          /* a scalar's text; "" for the other kinds */
    size_t count;              /* of items */
    const struct node **items; /* a list's items, or a map's values */
    const struct node **keys;  /* a map's keys: distinct scalars, in the order written */
};

/* The value of `key`, matched exactly; NULL if `map` is NULL, is no map or lacks the key. */
const struct node *node_get(const struct node *map, const char *key);

/* As node_get for a key of ours, which may be written in any letter case and with - for _. */
const struct node *node_setting(const struct node *map, const char *key);

/* New nodes, placed where `origin` was written. */
const struct node *node_scalar(struct arena *arena, const struct node *origin, const char *text);
const struct node *node_empty_map(struct arena *arena, const struct node *origin);

/* `map` with the scalar `key` set to `value`, or removed if `value` is NULL. */
const struct node *node_with(struct arena *arena, const struct node *map, const struct node *key,
                             const struct node *value);

/* Checked readings. `what` names the value in the message: "weights.grass must be a number". */
bool node_expect(const struct node *node, enum node_kind kind, const char *what, struct error *err);
bool node_int(const struct node *node, const char *what, int64_t min, int64_t max, int64_t *value,
              struct error *err);
bool node_real(const struct node *node, const char *what, double min, double max, double *value,
               struct error *err);
bool node_bool(const struct node *node, const char *what, bool *value, struct error *err);
/* `choices` ends with NULL; `value` gets the index. */
bool node_choice(const struct node *node, const char *what, const char *const *choices, int *value,
                 struct error *err);
