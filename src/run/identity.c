#include "run/identity.h"

#include "base/mem.h"
#include "base/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct flattener {
    struct arena *arena;
    const struct inputs *inputs;
    struct text key;
    struct text keys, values; /* arrays of strings */
};

static void add_entry(struct flattener *flat, const char *key, const char *value) {
    key = arena_strdup(flat->arena, key);
    value = arena_strdup(flat->arena, value);
    text_add_bytes(&flat->keys, &key, sizeof key);
    text_add_bytes(&flat->values, &value, sizeof value);
}

static const char *spell(const struct flattener *flat, const struct node *scalar) {
    int64_t integer;
    double real;
    if (number_parse_int(scalar->text, &integer))
        return arena_printf(flat->arena, "%" PRId64, integer);
    if (number_parse_real(scalar->text, &real))
        return arena_strdup(flat->arena, number_text(real).text);
    /* The same text is another file when it is given with --set from another folder. */
    const struct input *file = inputs_known(flat->inputs, scalar);
    return file ? file->name : scalar->text;
}

static void flatten(struct flattener *flat, const struct node *node) {
    if (node->kind == NODE_SCALAR)
        add_entry(flat, text_string(&flat->key), spell(flat, node));
    else if (node->kind != NODE_NULL && node->count == 0 && strchr(text_string(&flat->key), '.'))
        add_entry(flat, text_string(&flat->key), "empty");
    for (size_t i = 0, size = flat->key.size; i < node->count; i++) {
        dotted_add_part(&flat->key,
                        node->keys ? node->keys[i]->text : arena_printf(flat->arena, "%zu", i));
        flatten(flat, node->items[i]);
        text_truncate(&flat->key, size);
    }
}

static const char **settle(struct arena *arena, struct text *strings) {
    const char **kept = arena_copy(arena, strings->bytes, strings->size);
    text_free(strings);
    return kept;
}

static struct identity flatten_settings(struct arena *arena, const struct experiment *experiment,
                                        const struct node *settings) {
    struct flattener flat = {.arena = arena, .inputs = experiment->inputs};
    add_entry(&flat, "kind", experiment->work->kind);
    add_entry(&flat, "seed", arena_printf(arena, "%" PRId64, experiment->seed));
    flatten(&flat, settings_resolve(arena, experiment->work->settings, settings));
    text_free(&flat.key);
    struct identity identity = {.count = flat.keys.size / sizeof(char *)};
    identity.keys = settle(arena, &flat.keys);
    identity.values = settle(arena, &flat.values);
    return identity;
}

struct identity identity_of(struct arena *arena, const struct experiment *experiment) {
    struct identity identity = flatten_settings(arena, experiment, experiment->settings);
    struct text swept = {0};
    for (size_t a = 0; a < experiment->sweep.axis_count; a++) {
        const struct axis *axis = &experiment->sweep.axes[a];
        if (!axis->cases)
            text_add_bytes(&swept, &axis->key.text, sizeof axis->key.text);
        for (size_t c = 0; axis->cases && c < axis->count; c++)
            for (size_t k = 0; k < axis->cases[c]->count; k++) {
                struct dotted key;
                struct error ignored; /* the sweep has been checked */
                dotted_parse(arena, axis->cases[c]->keys[k], &key, &ignored);
                text_add_bytes(&swept, &key.text, sizeof key.text);
            }
    }
    identity.swept_count = swept.size / sizeof(char *);
    identity.swept = settle(arena, &swept);
    return identity;
}

struct hash128 identity_key(const struct experiment *experiment, const struct node *settings) {
    struct arena arena = {0};
    struct identity identity = flatten_settings(&arena, experiment, settings);
    struct hasher *hasher = hasher_new();
    for (size_t i = 0; i < identity.count; i++) {
        hasher_add(hasher, identity.keys[i], strlen(identity.keys[i]) + 1);
        hasher_add(hasher, identity.values[i], strlen(identity.values[i]) + 1);
    }
    arena_free(&arena);
    return hasher_finish(hasher);
}

static const char *value_of(const struct identity *identity, const char *key) {
    for (size_t i = 0; i < identity->count; i++)
        if (strcmp(identity->keys[i], key) == 0)
            return identity->values[i];
    return NULL;
}

/* The first entry from `at` on that is not swept. */
static size_t next_fixed(const struct identity *identity, size_t at, const struct names *swept) {
    for (; at < identity->count; at++) {
        bool varies = false;
        for (size_t i = 0; i < swept->count; i++)
            varies |= dotted_overlap(identity->keys[at], swept->items[i]);
        if (!varies)
            break;
    }
    return at;
}

static bool value_differs(struct text *out, const struct identity *was, const struct identity *now,
                          const char *key) {
    const char *before = value_of(was, key), *after = value_of(now, key);
    if (before && after && strcmp(before, after) == 0)
        return false;
    text_printf(out, "%s was %s and is now %s", key, before ? before : "not set",
                after ? after : "not set");
    return true;
}

bool identity_differs(struct text *out, const struct identity *was, const struct identity *now,
                      const struct names *swept) {
    for (size_t i = 0, j = 0;; i++, j++) {
        i = next_fixed(was, i, swept);
        j = next_fixed(now, j, swept);
        if (i == was->count || j == now->count)
            return (i < was->count && value_differs(out, was, now, was->keys[i])) ||
                   (j < now->count && value_differs(out, was, now, now->keys[j]));
        bool same_key = strcmp(was->keys[i], now->keys[j]) == 0;
        if (same_key && strcmp(was->values[i], now->values[j]) == 0)
            continue;
        if (!value_differs(out, was, now, was->keys[i]) &&
            !value_differs(out, was, now, now->keys[j]))
            text_printf(out, "%s and %s have changed places", was->keys[i], now->keys[j]);
        return true;
    }
}

void identity_add_swept(struct names *swept, const struct identity *identity) {
    for (size_t i = 0; i < identity->swept_count; i++)
        names_add(swept, identity->swept[i]);
}
