#include "config/node.h"

#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const struct node *node_get(const struct node *map, const char *key) {
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++)
        if (strcmp(map->keys[i]->text, key) == 0)
            return map->items[i];
    return NULL;
}

const struct node *node_setting(const struct node *map, const char *key) {
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++)
        if (text_same_keyword(map->keys[i]->text, key))
            return map->items[i];
    return NULL;
}

static struct node *new_node(struct arena *arena, const struct node *origin, enum node_kind kind) {
    struct node *node = arena_alloc(arena, 1, sizeof *node);
    *node =
        (struct node){.kind = kind, .place = origin->place, .folder = origin->folder, .text = ""};
    return node;
}

const struct node *node_scalar(struct arena *arena, const struct node *origin, const char *text) {
    struct node *node = new_node(arena, origin, NODE_SCALAR);
    node->text = arena_strdup(arena, text);
    return node;
}

const struct node *node_empty_map(struct arena *arena, const struct node *origin) {
    return new_node(arena, origin, NODE_MAP);
}

const struct node *node_with(struct arena *arena, const struct node *map, const struct node *key,
                             const struct node *value) {
    struct node *copy = new_node(arena, map, NODE_MAP);
    copy->keys = arena_alloc(arena, map->count + 1, sizeof *copy->keys);
    copy->items = arena_alloc(arena, map->count + 1, sizeof *copy->items);
    bool placed = false;
    for (size_t i = 0; i <= map->count; i++) {
        bool here = i < map->count ? strcmp(map->keys[i]->text, key->text) == 0 : !placed;
        if (here ? value != NULL : i < map->count) {
            copy->keys[copy->count] = here ? key : map->keys[i];
            copy->items[copy->count++] = here ? value : map->items[i];
        }
        placed |= here;
    }
    return copy;
}

/* "size must be a whole number, not a list" */
static bool mismatch(const struct node *node, const char *what, const char *wanted,
                     struct error *err) {
    if (node->kind == NODE_SCALAR)
        return error_at(err, node->place, "%s must be %s, not \"%.80s\"", what, wanted, node->text);
    const char *found = node->kind == NODE_LIST  ? "a list"
                        : node->kind == NODE_MAP ? "a map"
                                                 : "empty";
    return error_at(err, node->place, "%s must be %s, not %s", what, wanted, found);
}

bool node_expect(const struct node *node, enum node_kind kind, const char *what,
                 struct error *err) {
    static const char *const wanted[] = {[NODE_NULL] = "empty",
                                         [NODE_SCALAR] = "a single value",
                                         [NODE_LIST] = "a list, such as [a, b]",
                                         [NODE_MAP] = "a map, such as {key: value}"};
    return node->kind == kind || mismatch(node, what, wanted[kind], err);
}

static bool not_a_number(const struct node *node, const char *what, const char *wanted,
                         struct error *err) {
    mismatch(node, what, wanted, err);
    if (strchr(node->text, ',') && !node->text[strspn(node->text, "0123456789+-,.")])
        error_append(err, "; write numbers with a decimal point and no comma");
    return false;
}

bool node_int(const struct node *node, const char *what, int64_t min, int64_t max, int64_t *value,
              struct error *err) {
    int64_t read;
    double real;
    bool whole = number_parse_int(node->text, &read);
    if (!whole && !(number_parse_real(node->text, &real) && real == floor(real)))
        return not_a_number(node, what, "a whole number", err);
    if (!whole || read < min || read > max)
        return error_at(err, node->place, "%s must be from %" PRId64 " to %" PRId64 ", not %s",
                        what, min, max, node->text);
    *value = read;
    return true;
}

bool node_real(const struct node *node, const char *what, double min, double max, double *value,
               struct error *err) {
    double read;
    if (!number_parse_real(node->text, &read))
        return not_a_number(node, what, "a number", err);
    if (read < 0 && min == 0)
        return error_at(err, node->place, "%s must not be negative, but is %s", what, node->text);
    if (read < min || read > max)
        return error_at(err, node->place, "%s must be at %s %g, not %s", what,
                        read < min ? "least" : "most", read < min ? min : max, node->text);
    *value = read;
    return true;
}

bool node_bool(const struct node *node, const char *what, bool *value, struct error *err) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (text_same_keyword(node->text, words[i])) {
            *value = i % 2;
            return true;
        }
    return mismatch(node, what, "true or false", err);
}

bool node_choice(const struct node *node, const char *what, const char *const *choices, int *value,
                 struct error *err) {
    if (!node_expect(node, NODE_SCALAR, what, err))
        return false;
    size_t count = 0;
    for (; choices[count]; count++)
        if (text_same_keyword(node->text, choices[count])) {
            *value = (int)count;
            return true;
        }
    error_at(err, node->place, "unknown %s \"%.80s\"", what, node->text);
    return error_suggest(err, node->text, choices, count);
}
