#include "config/settings.h"

#include "base/names.h"
#include "base/number.h"
#include "config/yaml.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Room for the value of any setting. */
union setting_value {
    int64_t integer;
    double real;
    bool flag;
    int choice;
    const void *pointer;
};

const struct setting *settings_find(const struct setting *table, const char *name) {
    for (; table->name; table++)
        if (text_same_keyword(table->name, name))
            return table;
    return NULL;
}

static int64_t whole_bound(double bound) {
    return bound >= 0x1p63 ? INT64_MAX : bound <= -0x1p63 ? INT64_MIN : (int64_t)bound;
}

static bool read_value(const struct setting *setting, const struct node *node, const char *what,
                       void *field, struct error *err) {
    switch (setting->type) {
    case SETTING_INT:
        return node_int(node, what, whole_bound(setting->min), whole_bound(setting->max), field,
                        err);
    case SETTING_REAL:
        return node_real(node, what, setting->min, setting->max, field, err);
    case SETTING_BOOL:
        return node_bool(node, what, field, err);
    case SETTING_CHOICE:
        return node_choice(node, what, setting->choices, field, err);
    case SETTING_TEXT:
        *(const char **)field = node->text;
        return node_expect(node, NODE_SCALAR, what, err);
    case SETTING_NODE:
        *(const struct node **)field = node;
    }
    return true;
}

static bool unknown_key(const struct names *known, const struct node *key, const char *where,
                        struct error *err) {
    error_at(err, key->place, "unknown setting \"%.80s\"%s%s", key->text, *where ? " in " : "",
             where);
    if (strchr(key->text, ':'))
        return error_append(err, "; a colon needs a space after it");
    if (strchr(key->text, '.'))
        return error_append(err,
                            "; dotted keys belong in sweep, cases and --set, so nest this one");
    return error_suggest(err, key->text, known->items, known->count);
}

bool settings_check_keys(const struct setting *const *tables, const struct node *map,
                         const char *where, struct error *err) {
    for (size_t i = 0; i < map->count; i++) {
        const struct node *key = map->keys[i];
        const struct setting *const *table = tables;
        while (*table && !settings_find(*table, key->text))
            table++;
        if (!*table) {
            struct names known = {0};
            for (table = tables; *table; table++)
                for (const struct setting *setting = *table; setting->name; setting++)
                    names_add(&known, setting->name);
            unknown_key(&known, key, where, err);
            names_free(&known);
            return false;
        }
        for (size_t j = 0; j < i; j++)
            if (text_same_keyword(key->text, map->keys[j]->text))
                return error_at(err, key->place,
                                "the key \"%s\" is repeated; it is first on line %d", key->text,
                                map->keys[j]->place.line);
    }
    return true;
}

bool settings_read(const struct setting *table, const struct node *map, const char *where,
                   void *out, struct error *err) {
    if (map && map->kind != NODE_NULL &&
        !(node_expect(map, NODE_MAP, *where ? where : "the file", err) &&
          settings_check_keys((const struct setting *const[]){table, NULL}, map, where, err)))
        return false;
    for (const struct setting *setting = table; setting->name; setting++) {
        char what[256];
        snprintf(what, sizeof what, "%s%s%s", where, *where ? "." : "", setting->name);
        const struct node *node = node_setting(map, setting->name);
        const struct node fallback = {.kind = NODE_SCALAR, .text = setting->fallback};
        if (!node || node->kind == NODE_NULL) {
            if (setting->required)
                return error_at(err,
                                node  ? node->place
                                : map ? map->place
                                      : fallback.place,
                                "%s is missing", what);
            if (!setting->fallback || setting->type == SETTING_NODE)
                continue;
            node = &fallback;
        }
        if (!read_value(setting, node, what, (char *)out + setting->offset, err))
            return false;
    }
    return true;
}

const struct node *settings_respell(struct arena *arena, const struct setting *setting,
                                    const struct node *node) {
    union setting_value value = {0};
    struct error ignored;
    if (!read_value(setting, node, "", &value, &ignored))
        return node;
    switch (setting->type) {
    case SETTING_INT:
        return node_scalar(arena, node, arena_printf(arena, "%" PRId64, value.integer));
    case SETTING_REAL:
        return node_scalar(arena, node, number_text(value.real).text);
    case SETTING_BOOL:
        return node_scalar(arena, node, value.flag ? "true" : "false");
    case SETTING_CHOICE:
        return node_scalar(arena, node, setting->choices[value.choice]);
    default:
        return node;
    }
}

const struct node *settings_resolve(struct arena *arena, const struct setting *table,
                                    const struct node *map) {
    const struct node *resolved = node_empty_map(arena, map);
    for (const struct setting *setting = table; setting->name; setting++) {
        const struct node *node = node_setting(map, setting->name);
        struct error ignored;
        if (!node || node->kind == NODE_NULL)
            node = setting->fallback ? yaml_read(arena, NULL, map->folder, setting->fallback,
                                                 strlen(setting->fallback), &ignored)
                                     : NULL;
        if (node)
            resolved = node_with(arena, resolved, node_scalar(arena, node, setting->name),
                                 settings_respell(arena, setting, node));
    }
    return resolved;
}

void settings_describe(struct text *out, const struct setting *setting) {
    if (setting->form)
        text_add(out, setting->form);
    else if (setting->type == SETTING_INT)
        text_printf(out, "%" PRId64 " to %" PRId64, whole_bound(setting->min),
                    whole_bound(setting->max));
    else if (setting->type == SETTING_REAL)
        text_printf(out, "%g to %g", setting->min, setting->max);
    else if (setting->type == SETTING_BOOL)
        text_add(out, "true, false");
    else if (setting->type == SETTING_CHOICE)
        for (size_t i = 0; setting->choices[i]; i++)
            text_printf(out, "%s%s", i ? ", " : "", setting->choices[i]);
    else
        text_add(out, "text");
}
