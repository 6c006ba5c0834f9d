#include "games/rules/catalog.h"

#include "base/file.h"
#include "base/mem.h"
#include "base/shipped.h"
#include "config/yaml.h"
#include "games/rules/board.h"
#include "games/rules/connect_four/connect_four.h"
#include "games/rules/draughts/draughts.h"
#include "games/rules/draughts/rules.h"
#include "games/rules/othello/othello.h"

#include <string.h>

enum { MAX_EXTENDS = 16 };

static const struct family *const families[] = {&draughts_family, &othello_family,
                                                &connect_four_family};

static const struct setting file_settings[] = {
    {"family", SETTING_TEXT, .fallback = "draughts",
     .help = "The kind of game, in a file that extends none: draughts, othello or connect-four."},
    {"extends", SETTING_TEXT,
     .help = "A shipped game or a rule file, whose settings hold where this file gives none."},
    {0},
};

const struct setting_group catalog_settings[] = {
    {"rule file", file_settings},
    {"draughts rules", draughts_settings},
    {"draughts endings", ending_settings},
    {"othello rules", othello_settings},
    {"connect-four rules", connect_four_settings},
    {0},
};

/* Where a layer of settings stands: in a file that extends none, one that does, or an experiment.
 */
enum source { ROOT, EXTENSION, OVERRIDES };

/* Settings gathered from a file, those that it extends and an experiment. */
struct gathered {
    struct inputs *inputs;
    struct arena *arena;
    const struct family *family;
    const struct node *map;
};

static bool find_family(const struct node *name, struct gathered *rules, struct error *err) {
    const char *names[COUNT_OF(families) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        names[i] = families[i]->name;
    int index = 0;
    if (name && !node_choice(name, "family", names, &index, err))
        return false;
    rules->family = families[index];
    return true;
}

static void put(struct gathered *rules, const struct node *key, const char *name,
                const struct node *value) {
    rules->map = node_with(rules->arena, rules->map, node_scalar(rules->arena, key, name), value);
}

static bool refuse_key(const struct family *family, const struct node *key, struct error *err) {
    const char *names[64];
    size_t count = 0;
    for (; family->settings[count].name && count < COUNT_OF(names); count++)
        names[count] = family->settings[count].name;
    (void)error_at(err, key->place, "unknown rule \"%s\" for %s", key->text, family->name);
    return error_suggest(err, key->text, names, count);
}

static bool is_given(const struct node *layer, const char *name) {
    const struct node *value = node_setting(layer, name);
    return value && value->kind != NODE_NULL;
}

/* `size` is spelt out here, so that it replaces an inherited width and height. */
static bool add_layer(struct gathered *rules, const struct node *layer, enum source source,
                      struct error *err) {
    const struct node *size = node_setting(layer, "size");
    if (is_given(layer, "size") && settings_find(rules->family->settings, "size")) {
        put(rules, size, "width", size);
        put(rules, size, "height", size);
        if (is_given(layer, "width") && is_given(layer, "height"))
            inputs_warn(rules->inputs, size->place,
                        "size has no effect: width and height replace it");
    }
    for (size_t i = 0; i < layer->count; i++) {
        const struct node *key = layer->keys[i], *value = layer->items[i];
        const struct setting *setting = settings_find(rules->family->settings, key->text);
        bool heading = (source != OVERRIDES && text_same_keyword(key->text, "family")) ||
                       (source == EXTENSION && text_same_keyword(key->text, "extends"));
        if (!setting && !heading)
            return refuse_key(rules->family, key, err);
        if (setting && value != size && value->kind != NODE_NULL)
            put(rules, key, setting->name, value);
    }
    return true;
}

static bool add_root(struct gathered *rules, const struct node *root, struct error *err) {
    rules->map = node_empty_map(rules->arena, root);
    return find_family(node_setting(root, "family"), rules, err) &&
           add_layer(rules, root, ROOT, err);
}

static const struct input *add_file(struct inputs *inputs, const struct node *ref, int depth,
                                    struct gathered *rules, struct error *err) {
    if (!node_expect(ref, NODE_SCALAR, depth ? "extends" : "game", err))
        return NULL;
    if (depth > MAX_EXTENDS) {
        (void)error_at(err, ref->place, "rule files extend each other in a circle, or over %d deep",
                       MAX_EXTENDS);
        return NULL;
    }
    const struct input *file = inputs_open(inputs, ref, CATALOG_SHELF, err);
    const struct node *root = file ? inputs_yaml(inputs, file, err) : NULL;
    if (!root || !node_expect(root, NODE_MAP, "a rule file", err))
        return NULL;
    const struct node *parent = node_setting(root, "extends");
    if (!parent)
        return add_root(rules, root, err) ? file : NULL;
    if (!add_file(inputs, parent, depth + 1, rules, err))
        return NULL;
    const struct node *family = node_setting(root, "family");
    if (family && !text_same_keyword(family->text, rules->family->name)) {
        (void)error_at(err, family->place, "family contradicts extends: %s is of the family %s",
                       parent->text, rules->family->name);
        return NULL;
    }
    return add_layer(rules, root, EXTENSION, err) ? file : NULL;
}

/* What a shipped file says is no fault of the user's. */
static void warn_of_no_effect(const struct gathered *rules, const struct game *game) {
    for (size_t i = 0; rules->family->why_no_effect && i < rules->map->count; i++) {
        const char *name = rules->map->keys[i]->text,
                   *reason = rules->family->why_no_effect(game, name);
        struct place place = rules->map->items[i]->place;
        if (reason && !(place.file && inputs_is_shipped(place.file)))
            inputs_warn(rules->inputs, place, "%s has no effect: %s", name, reason);
    }
}

static uint64_t hash_play(const struct family *family, const struct game *game) {
    struct text values = {0};
    text_printf(&values, "%s %dx%d ", family->name, game->board->width, game->board->height);
    if (family->identify_play)
        family->identify_play(game, &values);
    uint64_t hash = hash64(values.bytes, values.size);
    text_free(&values);
    return hash;
}

static struct hash128 hash_rules(const struct family *family, const struct game *game) {
    struct text rules = {0};
    text_printf(&rules, "%s %dx%d ", family->name, game->board->width, game->board->height);
    if (family->identify)
        family->identify(game, &rules);
    struct hash128 hash = hash128(rules.bytes, rules.size);
    text_free(&rules);
    return hash;
}

static const struct game *build(struct inputs *inputs, const struct gathered *rules,
                                const char *name, bool shipped, struct error *err) {
    struct arena *arena = rules->arena;
    const struct node *whole =
        node_with(arena, rules->map, node_scalar(arena, rules->map, "family"),
                  node_scalar(arena, rules->map, rules->family->name));
    struct text key = {0};
    text_printf(&key, "game %s %d ", name, shipped);
    size_t rules_start = key.size;
    yaml_write_flow(&key, whole);
    struct game *game = inputs_recall(inputs, key.bytes);
    if (!game && (game = rules->family->open(arena, rules->map, err))) {
        game->name = arena_strdup(arena, name);
        game->rules_hash = hash_rules(rules->family, game);
        game->play_hash = hash_play(rules->family, game);
        game->own_rules = shipped ? NULL : arena_strdup(arena, key.bytes + rules_start);
        inputs_keep(inputs, arena_strdup(arena, key.bytes), game, NULL);
    }
    text_free(&key);
    return game;
}

const struct game *catalog_open(struct inputs *inputs, const struct node *ref,
                                const struct node *rules, struct error *err) {
    struct gathered gathered = {inputs, .arena = inputs_arena(inputs)};
    const struct input *file = add_file(inputs, ref, 0, &gathered, err);
    if (!file)
        return NULL;
    bool changed = rules && rules->kind != NODE_NULL;
    if (changed && !(node_expect(rules, NODE_MAP, "rules", err) &&
                     add_layer(&gathered, rules, OVERRIDES, err)))
        return NULL;
    bool shipped = inputs_is_shipped(file->name);
    const struct game *game = build(inputs, &gathered, path_stem(gathered.arena, file->name),
                                    shipped && !(changed && rules->count), err);
    if (game)
        warn_of_no_effect(&gathered, game);
    return game;
}

const struct game *catalog_open_name(struct inputs *inputs, const char *name, struct error *err) {
    return catalog_open(inputs, inputs_ref(inputs, NULL, (struct place){0}, name), NULL, err);
}

const struct game *catalog_open_rules(struct inputs *inputs, const char *name,
                                      const struct node *rules, struct error *err) {
    struct gathered gathered = {inputs, .arena = inputs_arena(inputs)};
    if (!node_expect(rules, NODE_MAP, "rules", err) || !add_root(&gathered, rules, err))
        return NULL;
    return build(inputs, &gathered, name, false, err);
}

const char *catalog_shipped(struct arena *arena, size_t index) {
    for (const struct shipped_file *file = shipped_files; file->path; file++)
        if (strncmp(file->path, CATALOG_SHELF "/", sizeof CATALOG_SHELF) == 0 && index-- == 0)
            return path_stem(arena, file->path);
    return NULL;
}

const char *catalog_hub_game(const char *variant) {
    static const char *const games[][2] = {
        {"normal", "international"}, {"killer", "killer"},       {"bt", "breakthrough"},
        {"frisian", "frisian"},      {"losing", "antidraughts"},
    };
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (text_same_keyword(variant, games[i][0]))
            return games[i][1];
    return NULL;
}
