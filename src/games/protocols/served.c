#include "games/protocols/served.h"

#include "base/mem.h"
#include "games/protocols/engine_types.h"

#include <inttypes.h>
#include <string.h>

#define NO_FILE "<empty>" /* as UCI spells an empty string */

static const struct node *word(const struct served *served, const char *text) {
    return inputs_ref(served->inputs, NULL, (struct place){0},
                      arena_strdup(inputs_arena(served->inputs), text));
}

static const struct node *with(const struct served *served, const struct node *settings,
                               const char *name, const char *value) {
    return node_with(inputs_arena(served->inputs), settings, word(served, name),
                     word(served, value));
}

/* What has been set, and the positional evaluation for a type that would only count material. */
static const struct node *in_full(const struct served *served, const struct node *settings) {
    struct error err;
    const struct engine_type *type = engine_type_find(node_get(settings, "type"), &err);
    bool counts =
        type->takes & TAKES_EVALUATION && !type->usual_eval && !node_get(settings, "eval");
    return counts ? with(served, settings, "eval", "positional") : settings;
}

static bool adopt(struct served *served, const struct game *game, const struct node *settings,
                  struct error *err) {
    const struct node *name = node_get(settings, "type");
    struct player player;
    if (!player_read(name->text, in_full(served, settings), game, served->inputs, &player, err))
        return false;
    served->game = game;
    served->settings = settings;
    served->player = player;
    return true;
}

/* Keeps those settings that the new type has too. */
static bool set_type(struct served *served, const char *name, struct error *err) {
    struct arena *arena = inputs_arena(served->inputs);
    const struct engine_type *type = engine_type_find(word(served, name), err);
    if (!type)
        return false;
    if (type->outside)
        return error_set(err, ERROR_INPUT, "only boardlab's own engines can be served");
    const struct node *settings =
        with(served, node_empty_map(arena, word(served, "")), "type", type->name);
    const struct setting *table = engine_type_settings(arena, type);
    const struct node *old = served->settings;
    for (size_t i = 0; old && i < old->count; i++)
        if (settings_find(table, old->keys[i]->text))
            settings = node_with(arena, settings, old->keys[i], old->items[i]);
    return adopt(served, served->game, settings, err);
}

bool served_init(struct served *served, struct inputs *inputs, const struct game *game,
                 struct error *err) {
    *served = (struct served){.inputs = inputs, .game = game, .seed = 1};
    return set_type(served, "pvs", err);
}

bool served_set_game(struct served *served, const struct game *game, struct error *err) {
    return adopt(served, game, served->settings, err);
}

static bool is_weights(const struct setting *setting) {
    return strcmp(setting->name, "weights") == 0;
}

static const struct node *without(const struct served *served, const struct node *settings,
                                  const char *key) {
    return node_with(inputs_arena(served->inputs), settings, word(served, key), NULL);
}

/* Options come one at a time, and `eval: learned` may have been refused for want of these. So a
 * file turns it on, and taking the file away turns it off again. */
static bool set_weights(struct served *served, const char *file, struct error *err) {
    const struct node *settings = served->settings;
    if (*file && strcmp(file, NO_FILE) != 0)
        settings = with(served, with(served, settings, "weights", file), "eval", "learned");
    else if (node_get(settings, "weights") && served->player.network)
        settings = without(served, without(served, settings, "weights"), "eval");
    else
        settings = without(served, settings, "weights");
    return adopt(served, served->game, settings, err);
}

bool served_set(struct served *served, const char *name, const char *value, struct error *err) {
    if (text_same_keyword(name, "engine") || text_same_keyword(name, "type"))
        return set_type(served, value, err);
    if (text_same_keyword(name, "seed")) {
        int64_t seed;
        if (!node_int(word(served, value), "seed", 0, INT64_MAX, &seed, err))
            return false;
        served->seed = (uint64_t)seed;
        return true;
    }
    const struct setting *setting = settings_find(
        engine_type_settings(inputs_arena(served->inputs), served->player.type), name);
    if (setting && is_weights(setting))
        return set_weights(served, value, err);
    return adopt(served, served->game,
                 with(served, served->settings, setting ? setting->name : name, value), err);
}

bool served_has(const struct served *served, const char *name) {
    static const char *const ours[] = {"engine", "type", "seed"};
    struct arena arena = {0};
    bool has = settings_find(engine_type_settings(&arena, served->player.type), name) != NULL;
    arena_free(&arena);
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        has |= text_same_keyword(ours[i], name);
    return has;
}

void served_declare(const struct served *served,
                    void (*declare)(const struct setting *setting, const char *value,
                                    struct text *out),
                    struct text *out) {
    struct arena arena = {0};
    size_t count = 0;
    while (engine_types[count])
        count++;
    const char **types = arena_alloc(&arena, count + 1, sizeof *types);
    for (size_t i = 0, own = 0; i < count; i++)
        if (!engine_types[i]->outside)
            types[own++] = engine_types[i]->name;
    declare(&(struct setting){"engine", SETTING_CHOICE, .choices = types},
            served->player.type->name, out);
    declare(&(struct setting){"seed", SETTING_INT, .max = INT32_MAX},
            arena_printf(&arena, "%" PRIu64, served->seed), out);
    for (const struct setting *setting = engine_type_settings(&arena, served->player.type);
         setting->name; setting++) {
        const struct node *given = node_get(in_full(served, served->settings), setting->name);
        const char *fallback = is_weights(setting) ? NO_FILE : setting->fallback;
        if (fallback)
            declare(setting, given ? given->text : fallback, out);
    }
    arena_free(&arena);
}
