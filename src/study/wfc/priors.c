/* Reads weights, scales, affinities and profiles. An experiment's entries replace the tileset's
 * entries with the same two keys, and add to the rest. */
#include "image/png.h"
#include "study/wfc/point.h"
#include "wfc/select.h"
#include "wfc/tileset.h"
#include "wfc/weights.h"

#define MOST_AFFINITY 1e9

struct reading {
    struct inputs *inputs;
    struct arena scratch;
    struct wfc_problem *problem;
    struct error *err;
};

/* One value of a map of maps, such as affinity.coal.iron. */
struct entry {
    const struct wfc_group *tiles;
    const struct node *key, *value;
    const char *what;
};

/* Applies `weights` or `scale`. */
static bool adjust(struct reading *reading, const struct node *map, bool replaces,
                   double *weights) {
    const struct wfc_model *model = reading->problem->model;
    const char *name = replaces ? "weights" : "scale";
    if (map && !node_expect(map, NODE_MAP, name, reading->err))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        const struct wfc_group *group = wfc_select_group(
            model, map->keys[i], replaces ? WFC_TILE_ONLY : WFC_TAG_OR_TILE, name, reading->err);
        const char *what = arena_printf(&reading->scratch, "%s.%s", name, map->keys[i]->text);
        double value;
        if (!group || !node_real(map->items[i], what, 0, WFC_MAX_WEIGHT, &value, reading->err))
            return false;
        for (size_t j = 0; j < group->count; j++) {
            double *weight = &weights[group->tiles[j]];
            *weight = replaces ? value : wfc_scaled(*weight, value);
        }
    }
    return true;
}

static bool read_weights(struct reading *reading, const struct wfc_settings *settings) {
    const struct wfc_model *model = reading->problem->model;
    bool shared = settings->weight_per < 0 ? model->weight_per_tile : settings->weight_per == 1;
    double *weights =
        arena_alloc(inputs_arena(reading->inputs), model->tile_count, sizeof *weights);
    for (size_t i = 0; i < model->tile_count; i++)
        weights[i] = model->tiles[i].weight;
    if (!adjust(reading, settings->weights, true, weights) ||
        !adjust(reading, settings->scale, false, weights))
        return false;
    size_t banned = 0;
    for (size_t i = 0; i < model->tile_count; i++) {
        weights[i] /= shared ? model->tiles[i].state_count : 1;
        banned += weights[i] == 0;
    }
    reading->problem->weights = weights;
    if (banned == model->tile_count)
        inputs_warn(reading->inputs, model->tiles[0].place,
                    "every weight is 0, so no map can be made");
    else if (!model->overlap.size)
        wfc_warn_unplaceable(reading->inputs, model, weights);
    return true;
}

/* The entries of the tileset's map and then the experiment's; NULL on error. */
static struct entry *list_entries(struct reading *reading, const char *name,
                                  const struct node *const maps[2], size_t *count) {
    size_t room = 1;
    for (size_t m = 0; m < 2; m++) {
        if (maps[m] && !node_expect(maps[m], NODE_MAP, name, reading->err))
            return NULL;
        for (size_t i = 0; maps[m] && i < maps[m]->count; i++)
            room += maps[m]->items[i]->count;
    }
    struct entry *entries = arena_alloc(&reading->scratch, room, sizeof *entries);
    *count = 0;
    for (size_t m = 0; m < 2; m++) {
        for (size_t i = 0; maps[m] && i < maps[m]->count; i++) {
            const struct node *key = maps[m]->keys[i], *inner = maps[m]->items[i];
            const struct wfc_group *tiles =
                wfc_select_group(reading->problem->model, key, WFC_TILE_OR_TAG, name, reading->err);
            const char *what = arena_printf(&reading->scratch, "%s.%s", name, key->text);
            if (!tiles || !node_expect(inner, NODE_MAP, what, reading->err))
                return NULL;
            for (size_t j = 0; j < inner->count; j++)
                entries[(*count)++] = (struct entry){
                    tiles, inner->keys[j], inner->items[j],
                    arena_printf(&reading->scratch, "%s.%s", what, inner->keys[j]->text)};
        }
    }
    return entries;
}

static bool read_affinities(struct reading *reading, const struct node *map) {
    struct wfc_problem *problem = reading->problem;
    size_t count;
    const struct entry *entries = list_entries(
        reading, "affinity", (const struct node *[]){problem->model->affinity, map}, &count);
    if (!entries)
        return false;
    struct wfc_affinity *all = arena_alloc(inputs_arena(reading->inputs), count, sizeof *all);
    problem->affinities = all;
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        struct wfc_affinity read = {.tiles = entry->tiles};
        read.neighbours =
            wfc_select_group(problem->model, entry->key, WFC_TILE_OR_TAG, "affinity", reading->err);
        if (!read.neighbours)
            return false;
        if (!node_real(entry->value, entry->what, 1 / MOST_AFFINITY, MOST_AFFINITY, &read.factor,
                       reading->err))
            return error_append(reading->err, "; a tileset's `forbid` bans a pair outright");
        size_t i = 0;
        while (i < problem->affinity_count &&
               (all[i].tiles != read.tiles || all[i].neighbours != read.neighbours))
            i++;
        problem->affinity_count += i == problem->affinity_count;
        all[i] = read;
    }
    return true;
}

static bool read_knots(struct reading *reading, const struct entry *entry,
                       struct wfc_profile *profile) {
    const struct node *list = entry->value;
    struct wfc_knot *knots = arena_alloc(inputs_arena(reading->inputs), list->count, sizeof *knots);
    const char *position = arena_printf(&reading->scratch, "a position in %s", entry->what);
    const char *factor = arena_printf(&reading->scratch, "a factor in %s", entry->what);
    for (size_t i = 0; i < list->count || i == 0; i++) {
        const struct node *knot = list->kind == NODE_LIST && list->count ? list->items[i] : NULL;
        if (!knot || knot->kind != NODE_LIST || knot->count != 2)
            return error_at(reading->err, (knot ? knot : list)->place,
                            "%s must be a list of [position, factor], such as [[0, 0], [1, 2]]",
                            entry->what);
        if (!node_real(knot->items[0], position, 0, 1, &knots[i].position, reading->err) ||
            !node_real(knot->items[1], factor, 0, WFC_MAX_WEIGHT, &knots[i].factor, reading->err))
            return false;
        if (i > 0 && knots[i].position < knots[i - 1].position)
            return error_at(reading->err, knot->place, "the positions in %s must rise",
                            entry->what);
    }
    profile->knots = knots;
    profile->knot_count = list->count;
    return true;
}

static bool read_profiles(struct reading *reading, const struct node *map) {
    static const char *const axes[] = {"x", "y", "mask", NULL};
    struct wfc_problem *problem = reading->problem;
    size_t count;
    const struct entry *entries = list_entries(
        reading, "profile", (const struct node *[]){problem->model->profile, map}, &count);
    if (!entries)
        return false;
    struct wfc_profile *all = arena_alloc(inputs_arena(reading->inputs), count, sizeof *all);
    problem->profiles = all;
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        int by;
        if (!node_choice(entry->key, "what a profile goes by", axes, &by, reading->err))
            return false;
        struct wfc_profile read = {.tiles = entry->tiles, .by = (enum wfc_axis)by};
        if (read.by == WFC_BY_MASK)
            read.mask = image_open_png(reading->inputs, entry->value, NULL, reading->err);
        if (read.by == WFC_BY_MASK ? !read.mask : !read_knots(reading, entry, &read))
            return false;
        size_t i = 0;
        while (i < problem->profile_count && (all[i].tiles != read.tiles || all[i].by != read.by))
            i++;
        problem->profile_count += i == problem->profile_count;
        all[i] = read;
    }
    return true;
}

bool wfc_read_priors(const struct wfc_settings *settings, struct inputs *inputs,
                     struct wfc_problem *problem, struct error *err) {
    struct reading reading = {.inputs = inputs, .problem = problem, .err = err};
    problem->neighbourhood = settings->neighbourhood < 0 ? problem->model->neighbourhood
                                                         : 4 + 4 * settings->neighbourhood;
    bool ok = read_weights(&reading, settings) && read_affinities(&reading, settings->affinity) &&
              read_profiles(&reading, settings->profile);
    arena_free(&reading.scratch);
    return ok;
}
