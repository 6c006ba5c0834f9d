#include "experiment/load.h"

#include "base/file.h"
#include "base/mem.h"
#include "config/yaml.h"
#include "experiment/points.h"
#include "experiment/questions.h"
#include "stats/design.h"

#include <stdlib.h>
#include <string.h>

struct common {
    const char *kind, *description;
    int64_t seed, trials, repeats;
    const struct node *sweep, *cases, *design, *baseline, *figures, *metrics, *tune;
};

#define COMMON(field) .name = #field, .offset = offsetof(struct common, field)
const struct setting experiment_settings[] = {
    {COMMON(kind), .type = SETTING_TEXT, .required = true, .form = "wfc, tournament, search",
     .help = "The kind of study"},
    {COMMON(description), .type = SETTING_TEXT,
     .help = "The question that the experiment asks; it heads the report"},
    {COMMON(seed), .type = SETTING_INT, .fallback = "1", .min = 0, .max = 0x1p63,
     .form = "0 to 2^63 - 1", .help = "Fixes every random choice"},
    {COMMON(trials), .type = SETTING_INT, .fallback = "100", .min = 1, .max = 1e10,
     .help = "Maps, or openings, for each point"},
    {COMMON(sweep), .type = SETTING_NODE, .form = "{KEY: [VALUE, ...] or a range}",
     .help = "Axes by dotted key; the points are their product, the last varying fastest"},
    {COMMON(cases), .type = SETTING_NODE, .form = "{NAME: {KEY: VALUE}}",
     .help = "One more axis, the column case: named groups of settings"},
    {COMMON(design), .type = SETTING_NODE, .form = "{type, samples}",
     .help = "Samples the sweep's ranges in place of stepping through them"},
    {COMMON(repeats), .type = SETTING_INT, .fallback = "1", .min = 1, .max = 1000,
     .help = "Runs the same work this many times, for timings only"},
    {COMMON(baseline), .type = SETTING_NODE, .form = "{KEY: VALUE} or a point's number",
     .help = "The point from which the table differences measures the others"},
    {COMMON(metrics), .type = SETTING_NODE, .form = "[METRIC, ...]",
     .help = "The metrics that get differences and sensitivity indices; by default all"},
    {COMMON(figures), .type = SETTING_NODE, .form = "[{x, y, by, ...}]",
     .help = "Figures of your own, drawn before the study's"},
    {COMMON(tune), .type = SETTING_NODE, .form = "{vary, maximise, budget, ...}",
     .help = "What `boardlab tune` varies, and to what end; `run` passes it over"},
    {0},
};

struct design {
    int type;
    int64_t samples;
};

const struct setting design_settings[] = {
    {.name = "type",
     .type = SETTING_CHOICE,
     .offset = offsetof(struct design, type),
     .required = true,
     .choices = (const char *const[]){"grid", "latin", "sobol", NULL},
     .help = "latin: a Latin hypercube. sobol: Saltelli's scheme, with sensitivity indices"},
    {.name = "samples",
     .type = SETTING_INT,
     .offset = offsetof(struct design, samples),
     .fallback = "256",
     .min = 2,
     .max = SWEEP_MAX_POINTS,
     .help = "Points for latin; sobol runs samples x (ranges + 2) points"},
    {0},
};

static const struct study *find_study(const struct node *root, const struct host *host,
                                      struct error *err) {
    const struct node *kind = node_setting(root, "kind");
    struct names kinds = {0};
    const struct study *study;
    for (size_t i = 0;
         (study = host->studies[i]) && !(kind && text_same_keyword(kind->text, study->kind)); i++)
        names_add(&kinds, study->kind);
    if (!study && kind && text_same_keyword(kind->text, "training")) {
        error_at(err, kind->place, "a training is run by `boardlab train`");
    } else if (!study) {
        if (kind)
            error_at(err, kind->place, "unknown kind \"%.80s\"", kind->text);
        else
            error_at(err, root->place, "kind is missing");
        error_suggest(err, kind ? kind->text : "", kinds.items, kinds.count);
    }
    names_free(&kinds);
    return study;
}

static struct node *placed_at(struct arena *arena, const struct node *node, struct place place) {
    struct node *copy = arena_copy(arena, node, sizeof *node);
    copy->place = place;
    copy->items = arena_alloc(arena, node->count, sizeof *copy->items);
    copy->keys = node->keys ? arena_alloc(arena, node->count, sizeof *copy->keys) : NULL;
    for (size_t i = 0; i < node->count; i++) {
        copy->items[i] = placed_at(arena, node->items[i], place);
        if (node->keys)
            copy->keys[i] = placed_at(arena, node->keys[i], place);
    }
    return copy;
}

/* The = that ends the key of KEY=VALUE, passing over any within quotes. */
static const char *find_equals(const char *text) {
    for (const char *c = text; *c; c++) {
        const char *close = *c == '"' || *c == '\'' ? strchr(c + 1, *c) : NULL;
        if (close && (c == text || c[-1] == '.'))
            c = close;
        else if (*c == '=')
            return c;
    }
    return NULL;
}

/* The keys of `sweep` are themselves dotted, so sweep.weights.grass is one axis. */
static void join_axis_key(struct arena *arena, struct dotted *key) {
    if (key->count > 2 && strcmp(key->parts[0]->text, "sweep") == 0) {
        key->parts[1] = node_scalar(arena, key->parts[1], key->text + strlen("sweep."));
        key->count = 2;
    }
}

/* `root` without its axis for `key`: setting a swept key fixes it. */
static const struct node *unswept(struct arena *arena, const struct node *root, const char *key) {
    const struct node *axes = node_setting(root, "sweep");
    for (size_t i = 0; axes && axes->kind == NODE_MAP && i < axes->count; i++) {
        struct dotted axis, sweep;
        struct error ignored;
        if (!dotted_parse(arena, axes->keys[i], &axis, &ignored) || strcmp(axis.text, key) != 0)
            continue;
        const struct node *left = node_with(arena, axes, axes->keys[i], NULL);
        const struct node *none = arena_copy(arena, &(struct node){.text = ""}, sizeof *none);
        dotted_parse(arena, node_scalar(arena, axes, "sweep"), &sweep, &ignored);
        return dotted_set(arena, root, &sweep, left->count ? left : none, &ignored);
    }
    return root;
}

static const struct node *apply_override(struct experiment *experiment, const struct node *root,
                                         const char *override, struct error *err) {
    struct arena *arena = &experiment->arena;
    const struct node origin = {.place.file = arena_printf(arena, "--set %s", override),
                                .folder = experiment->origin.overrides_folder};
    const char *equals = find_equals(override);
    if (!equals) {
        error_at(err, origin.place, "expected KEY=VALUE");
        return NULL;
    }
    struct dotted key;
    const char *key_text = arena_copy(arena, override, (size_t)(equals - override));
    const struct node *value =
        yaml_read(arena, origin.place.file, origin.folder, equals + 1, strlen(equals + 1), err);
    if (!value || !dotted_parse(arena, node_scalar(arena, &origin, key_text), &key, err))
        return NULL;
    join_axis_key(arena, &key);
    if (value->kind == NODE_NULL && key.count == 2 && strcmp(key.parts[0]->text, "sweep") == 0)
        return unswept(arena, root, key.parts[1]->text);
    return points_set(arena, experiment->study, unswept(arena, root, key.text), &key,
                      placed_at(arena, value, origin.place), err);
}

static bool read_file(struct experiment *experiment, const struct input *file,
                      const struct host *host, struct error *err) {
    experiment->name = path_stem(&experiment->arena, file->name);
    const struct node *root = inputs_yaml(experiment->inputs, file, err);
    if (!root || !node_expect(root, NODE_MAP, "an experiment", err))
        return false;
    const struct origin *origin = &experiment->origin;
    struct error no_kind; /* an override may yet supply it */
    for (size_t i = 0; root && i < origin->override_count; i++) {
        experiment->study = find_study(root, host, &no_kind);
        root = apply_override(experiment, root, origin->overrides[i], err);
    }
    experiment->study = root ? find_study(root, host, err) : NULL;
    experiment->whole = root;
    return experiment->study != NULL;
}

/* Checks every top-level key against both tables at once, so that a misspelt one gets the right
 * suggestion, and then parts the study's settings from the common ones. */
static bool split_settings(struct experiment *experiment, struct common *common,
                           struct error *err) {
    struct arena *arena = &experiment->arena;
    const struct node *whole = experiment->whole, *own = whole, *shared = whole;
    if (!settings_check_keys(
            (const struct setting *const[]){experiment_settings, experiment->study->settings, NULL},
            whole, "", err))
        return false;
    for (size_t i = 0; i < whole->count; i++)
        if (settings_find(experiment_settings, whole->keys[i]->text))
            own = node_with(arena, own, whole->keys[i], NULL);
        else
            shared = node_with(arena, shared, whole->keys[i], NULL);
    const struct study *study = experiment->study;
    experiment->settings = study->normalise ? study->normalise(arena, own, err) : own;
    return experiment->settings && settings_read(experiment_settings, shared, "", common, err);
}

static bool read_sweep(struct experiment *experiment, const struct common *common,
                       struct error *err) {
    struct design design = {0};
    struct sweep *sweep = &experiment->sweep;
    const struct node *axes = node_setting(experiment->whole, "sweep");
    if (axes && axes->kind == NODE_NULL && axes->place.line > 0) /* a bare `sweep:` in the file */
        return sweep_read(sweep, &experiment->arena, axes, NULL, NULL, false, err);
    if ((common->design &&
         !settings_read(design_settings, common->design, "design", &design, err)) ||
        !sweep_read(sweep, &experiment->arena, common->sweep, common->cases,
                    experiment->study->settings, design.type != DESIGN_GRID, err))
        return false;
    if (!common->design || design.type == DESIGN_GRID)
        return true;

    experiment->design = (enum design_type)design.type;
    experiment->samples = (size_t)design.samples;
    size_t factors = sweep->sampled_count;
    if (factors == 0)
        return error_at(err, common->design->place,
                        "a design samples ranges such as {from: 0, to: 1}, and the sweep has none");
    for (struct axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        if (axis->sampled && axis->steps_given)
            inputs_warn(experiment->inputs, axis->place,
                        "steps has no effect in a design; `step` keeps the samples of %s to evenly "
                        "spaced values",
                        axis->key.text);
        if (axis->sampled && experiment->origin.revision < REVISION_DESIGNS_KEEP_STEP)
            axis->step = 0;
    }
    bool sobol = design.type == DESIGN_SOBOL;
    double *rows =
        (sobol ? design_sobol : design_latin)((uint64_t)common->seed, experiment->samples, factors);
    bool ok = sweep_sample(sweep, &experiment->arena, rows,
                           experiment->samples * (sobol ? factors + 2 : 1), err);
    free(rows);
    return ok;
}

static bool set_up(struct experiment *experiment, const struct input *file, const struct host *host,
                   struct error *err) {
    struct common common = {.description = ""};
    experiment->host = host;
    if (!read_file(experiment, file, host, err) || !split_settings(experiment, &common, err) ||
        !read_sweep(experiment, &common, err))
        return false;
    experiment->description = common.description;
    experiment->seed = common.seed;
    experiment->trials = common.trials;
    experiment->repeats = common.repeats;
    if (!points_prepare(experiment, err) || !questions_read(experiment, err))
        return false;
    if (common.repeats > 1 && experiment_plan(experiment).stops_early)
        return error_at(err, node_setting(experiment->whole, "repeats")->place,
                        "repeats cannot go with a stopping rule");

    struct origin *origin = &experiment->origin;
    origin->input_count = inputs_count(experiment->inputs);
    origin->inputs = arena_alloc(&experiment->arena, origin->input_count, sizeof *origin->inputs);
    for (size_t i = 0; i < origin->input_count; i++)
        origin->inputs[i] = *inputs_at(experiment->inputs, i);
    return true;
}

static struct experiment *experiment_new(const struct origin *origin) {
    struct experiment *experiment = mem_alloc(1, sizeof *experiment);
    struct arena *arena = &experiment->arena;
    experiment->origin = (struct origin){
        .root = arena_strdup(arena, origin->root),
        .overrides = arena_alloc(arena, origin->override_count, sizeof *origin->overrides),
        .override_count = origin->override_count,
        .overrides_folder = arena_strdup(arena, origin->overrides_folder),
        .revision = origin->revision,
    };
    for (size_t i = 0; i < origin->override_count; i++)
        experiment->origin.overrides[i] = arena_strdup(arena, origin->overrides[i]);
    return experiment;
}

static struct experiment *finish(struct experiment *experiment, const struct input *file,
                                 const struct host *host, struct error *err) {
    if (file && inputs_accept(experiment->inputs, set_up(experiment, file, host, err), err))
        return experiment;
    experiment_free(experiment);
    return NULL;
}

struct experiment *experiment_load(const char *name, const char *const *overrides,
                                   size_t override_count, const struct host *host,
                                   struct error *err) {
    return experiment_parse(name, NULL, overrides, override_count, host, err);
}

struct experiment *experiment_parse(const char *name, const char *text,
                                    const char *const *overrides, size_t override_count,
                                    const struct host *host, struct error *err) {
    struct arena arena = {0};
    const char *root = path_folder(&arena, name), *slash = strrchr(name, '/');
    struct experiment *experiment =
        experiment_new(&(struct origin){.root = root,
                                        .overrides = (const char **)overrides,
                                        .override_count = override_count,
                                        .overrides_folder = path_back(&arena, root),
                                        .revision = REVISION_CURRENT});
    experiment->inputs = inputs_new(root, host->context);
    const struct node *ref =
        inputs_ref(experiment->inputs, NULL, (struct place){0}, slash ? slash + 1 : name);
    arena_free(&arena);
    const struct input *file =
        text ? inputs_add_text(experiment->inputs, ref->text, text)
             : inputs_open(experiment->inputs, ref, slash ? NULL : "experiments", err);
    return finish(experiment, file, host, err);
}

struct experiment *experiment_restore(const struct origin *origin, const struct host *host,
                                      struct error *err) {
    struct experiment *experiment = experiment_new(origin);
    experiment->inputs =
        inputs_restore(origin->root, origin->inputs, origin->input_count, host->context);
    bool held = origin->input_count > 0 && origin->inputs[0].bytes;
    if (!held)
        error_set(err, ERROR_INPUT, "the result does not hold its experiment");
    return finish(experiment, held ? inputs_at(experiment->inputs, 0) : NULL, host, err);
}

void experiment_write(struct text *out, const struct experiment *experiment) {
    struct arena arena = {0};
    yaml_write_block(out, settings_resolve(&arena, experiment_settings, experiment->whole));
    yaml_write_block(out,
                     settings_resolve(&arena, experiment->study->settings, experiment->settings));
    arena_free(&arena);
}
