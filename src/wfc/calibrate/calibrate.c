#include "wfc/calibrate/calibrate.h"

#include "base/mem.h"
#include "base/number.h"
#include "base/portable_math.h"
#include "base/wire.h"
#include "config/yaml.h"
#include "optimise/share_search.h"
#include "stats/interval.h"
#include "table/format.h"
#include "tune/tune.h"
#include "wfc/formats/overlap.h"
#include "wfc/model/select.h"
#include "wfc/study/study.h"
#include "wfc/study/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 4 };      /* of the weights printed, and so of all that are tried */
enum { MOST_DRAWN = 32 }; /* weights whose paths the report shows */

/* The default tolerance is the less of a share and a part of the target. */
#define TOLERANCE 0.01
#define RELATIVE_TOLERANCE 0.1

/* Tuning uses trials that no run reaches. Confirming uses a run's first, so `run` repeats it. */
#define FIRST_TUNING_TRIAL (UINT64_C(1) << 60)

/* A parameter is a tile's entry in `weights`, or for a sample a colour's entry in `scale`. */
struct tuner {
    const struct experiment *experiment;
    const struct calibration *request;
    struct batch_runner *runner;
    struct course *course;
    struct arena arena;
    struct hash128 key; /* of the point as it was */
    const struct wfc_model *model;
    size_t area; /* of a map, in cells or pixels */
    const char *setting;

    const struct wfc_group *parameters; /* they follow each other among the model's groups */
    size_t parameter_count;
    double bases[SEARCH_MAX_PARAMETERS];

    const struct wfc_group *groups[SEARCH_MAX_TARGETS];
    double targets[SEARCH_MAX_TARGETS], tolerances[SEARCH_MAX_TARGETS];
    bool *counts_towards; /* by target and parameter */
    struct tune_goal goals[SEARCH_MAX_TARGETS];
    uint64_t next_trial;

    const struct node *answer;  /* the experiment's settings, with the weights found */
    struct measurement seen[2]; /* before and after, on the experiment's first trials */
};

/* Whole numbers, so that the trials add up the same in any order. */
struct sums {
    const struct tuner *tuner;
    uint64_t finished, contradictions;
    uint64_t parameters[SEARCH_MAX_PARAMETERS], targets[SEARCH_MAX_TARGETS];
    unsigned __int128 squares[SEARCH_MAX_TARGETS];
};

static const struct wfc_point *point_with(const struct tuner *tuner, const struct node *settings,
                                          struct error *err) {
    struct point_spec spec = {settings, (uint64_t)tuner->experiment->seed, tuner->request->maps};
    struct inputs *inputs = tuner->experiment->inputs;
    const struct wfc_point *point = wfc_point_new(&spec, inputs, &(struct point_plan){0}, err);
    return inputs_accept(inputs, point != NULL, err) ? point : NULL;
}

static void add_trial(void *user, size_t point, uint64_t number, const struct record *record) {
    (void)point, (void)number;
    struct sums *sums = user;
    const struct tuner *tuner = sums->tuner;
    const union value *trial = record_row(record, TABLE_TRIALS, 0);
    sums->contradictions += trial[TRIAL_CONTRADICTIONS].integer > 0;
    if (trial[TRIAL_OUTCOME].integer != WFC_FINISHED)
        return;
    sums->finished++;
    for (size_t k = 0; k < tuner->parameter_count; k++)
        sums->parameters[k] += wfc_record_count(tuner->model, record, &tuner->parameters[k]);
    for (size_t i = 0; i < tuner->request->target_count; i++) {
        uint64_t count = wfc_record_count(tuner->model, record, tuner->groups[i]);
        sums->targets[i] += count;
        sums->squares[i] += (unsigned __int128)count * count;
    }
}

static bool measure_settings(const struct tuner *tuner, const struct node *settings, uint64_t first,
                             uint64_t trials, struct measurement *out, struct error *err) {
    const struct wfc_point *read = point_with(tuner, settings, err);
    if (!read)
        return false;
    /* Its maps, without their other measures. */
    struct wfc_point point = {.problem = read->problem,
                              .method = read->method,
                              .seed = read->seed,
                              .priors = read->priors,
                              .key = read->key};
    struct sums sums = {.tuner = tuner};
    const struct trial_batch batch = {.study = &wfc_study,
                                      .points =
                                          &(struct batch_point){.data = &point, .first = first},
                                      .point_count = 1,
                                      .count = trials,
                                      .take = add_trial,
                                      .user = &sums};
    if (!batch_run(tuner->runner, &batch, err))
        return false;
    double maps = sums.finished ? (double)sums.finished : NAN;
    double cells = maps * (double)tuner->area;
    out->trials = trials;
    out->finished = sums.finished;
    out->contradictions = sums.contradictions;
    for (size_t k = 0; k < tuner->parameter_count; k++)
        out->parameter_shares[k] = (double)sums.parameters[k] / cells;
    for (size_t i = 0; i < tuner->request->target_count; i++) {
        double spread = (double)(sums.squares[i] * sums.finished -
                                 (unsigned __int128)sums.targets[i] * sums.targets[i]);
        out->shares[i] = (double)sums.targets[i] / cells;
        out->errors[i] = maps > 1 ? sqrt(spread / (maps - 1)) / cells : NAN;
    }
    return true;
}

static bool is_banned(const struct tuner *tuner, size_t parameter) {
    for (size_t i = 0; i < tuner->request->target_count; i++)
        if (tuner->targets[i] == 0 && tuner->counts_towards[i * tuner->parameter_count + parameter])
            return true;
    return false;
}

/* The key of `map` for a group, in the user's spelling if it has one. */
static const struct node *key_for(struct arena *arena, const struct node *map,
                                  const struct wfc_model *model, const char *name) {
    const struct wfc_group *group = wfc_find_group(model, name, WFC_TILE_OR_TAG);
    for (size_t i = 0; i < map->count; i++)
        if (wfc_find_group(model, map->keys[i]->text, WFC_TILE_OR_TAG) == group)
            return map->keys[i];
    return node_scalar(arena, map, name);
}

/* The experiment's settings with these weights. Only ratios matter, so the median is left alone. */
static const struct node *settings_with(struct tuner *tuner, const double *logs) {
    double sorted[SEARCH_MAX_PARAMETERS];
    qsort(memcpy(sorted, logs, tuner->parameter_count * sizeof *logs), tuner->parameter_count,
          sizeof *sorted, number_order);
    struct arena *arena = inputs_arena(tuner->experiment->inputs);
    const struct node *root = tuner->experiment->settings,
                      *map = node_setting(root, tuner->setting);
    const struct node *key = node_scalar(arena, root, tuner->setting);
    for (size_t i = 0; i < root->count; i++)
        key = text_same_keyword(root->keys[i]->text, tuner->setting) ? root->keys[i] : key;
    map = map && map->kind == NODE_MAP ? map : node_empty_map(arena, root);
    for (size_t k = 0; k < tuner->parameter_count; k++) {
        double factor = portable_exp(logs[k] - sorted[tuner->parameter_count / 2]);
        double value = fmin(number_round(tuner->bases[k] * factor, DIGITS), WFC_MAX_WEIGHT);
        const char *name = wfc_group_name(tuner->model, &tuner->parameters[k]);
        const struct node *weight = node_scalar(arena, root, number_text(value).text);
        map = node_with(arena, map, key_for(arena, map, tuner->model, name), weight);
        /* The picture's last rows and columns show more of a pattern than its top left pixel. */
        if (tuner->model->overlap.size && is_banned(tuner, k))
            map =
                node_with(arena, map,
                          key_for(arena, map, tuner->model, name + strlen(WFC_PIXEL_TAG)), weight);
    }
    return node_with(arena, root, key, map);
}

static bool measure(void *context, const double *logs, uint64_t maps, struct measurement *out,
                    struct error *err) {
    struct tuner *tuner = context;
    tuner->next_trial += maps;
    return measure_settings(tuner, settings_with(tuner, logs), tuner->next_trial - maps, maps, out,
                            err);
}

static bool find_parameters(struct tuner *tuner, struct error *err) {
    const struct wfc_model *model = tuner->model;
    size_t first = model->overlap.size ? model->overlap.first_pixel_tag : 0;
    tuner->setting = model->overlap.size ? "scale" : "weights";
    tuner->parameters = &model->groups[first];
    tuner->parameter_count = model->overlap.size ? model->names.count - first : model->tile_count;
    if (tuner->parameter_count > SEARCH_MAX_PARAMETERS)
        return error_set(err, ERROR_INPUT, "calibrate takes up to %d tiles or colours, not %zu",
                         SEARCH_MAX_PARAMETERS, tuner->parameter_count);
    const struct node *given = node_setting(tuner->experiment->settings, tuner->setting);
    for (size_t k = 0; k < tuner->parameter_count; k++) {
        const struct node *value = node_get(given, model->names.items[first + k]);
        if (!value || !number_parse_real(value->text, &tuner->bases[k]))
            tuner->bases[k] = model->overlap.size ? 1 : model->tiles[k].weight;
    }
    return true;
}

bool wfc_parse_share(const char *text, double *share) {
    char *number = mem_strdup(text), *sign = strchr(number, '%');
    bool percent = sign && sign[1] == '\0';
    if (percent)
        *sign = '\0';
    bool ok = number_parse_real(number, share) && *share >= 0 && *share <= (percent ? 100 : 1);
    free(number);
    if (ok && percent)
        *share /= 100;
    return ok;
}

/* "grass=0.4", "road=35%" or, for a sample, "#ff0000=0.1". */
static bool read_target(struct tuner *tuner, size_t index, struct error *err) {
    const char *text = tuner->request->targets[index], *equals = strrchr(text, '=');
    if (!equals || !wfc_parse_share(equals + 1, &tuner->targets[index]))
        return error_set(
            err, ERROR_INPUT,
            "--target %s must be TILE=SHARE, with a share from 0 to 1 or from 0%% to 100%%", text);
    const char *name = arena_copy(&tuner->arena, text, (size_t)(equals - text));
    struct colour colour;
    if (tuner->model->overlap.looks && !wfc_find_group(tuner->model, name, WFC_TILE_OR_TAG))
        name = arena_printf(&tuner->arena, WFC_PIXEL_TAG "#%s", name);
    else if (wfc_is_of_pixels(tuner->model) && colour_parse(name, &colour))
        name = arena_printf(&tuner->arena, WFC_PIXEL_TAG "%s", colour_text(colour).text);
    const struct node key = {.kind = NODE_SCALAR, .text = name};
    const struct wfc_group *group = tuner->groups[index] =
        wfc_select_group(tuner->model, &key, WFC_TILE_OR_TAG, "--target", err);
    if (group && group < tuner->parameters)
        return error_set(err, ERROR_INPUT, "the targets of a sample are colours, and %s is none",
                         name);
    for (size_t i = 0; group && i < index; i++)
        if (tuner->groups[i] == group)
            return error_set(err, ERROR_INPUT, "%s has two targets", name);
    for (size_t k = 0; group && k < tuner->parameter_count; k++)
        tuner->counts_towards[index * tuner->parameter_count + k] =
            tuner->model->overlap.size ? group == &tuner->parameters[k] : wfc_group_has(group, k);
    double rare = RELATIVE_TOLERANCE * tuner->targets[index], given = tuner->request->tolerance;
    tuner->tolerances[index] = given > 0 ? given : rare > 0 ? fmin(rare, TOLERANCE) : TOLERANCE;
    return group != NULL;
}

/* Tags may overlap, so only targets that share no tile must add up to at most 1. Each target in
 * turn starts a set of such. */
static bool check_sums(const struct tuner *tuner, struct error *err) {
    size_t count = tuner->request->target_count, parameters = tuner->parameter_count;
    for (size_t first = 0; first < count; first++) {
        bool taken[SEARCH_MAX_PARAMETERS] = {0};
        double sum = 0;
        for (size_t j = 0; j < count; j++) {
            size_t i = (first + j) % count, clashes = 0;
            for (size_t k = 0; k < parameters; k++)
                clashes += taken[k] && tuner->counts_towards[i * parameters + k];
            for (size_t k = 0; clashes == 0 && k < parameters; k++)
                taken[k] |= tuner->counts_towards[i * parameters + k];
            sum += clashes == 0 ? tuner->targets[i] : 0;
        }
        if (sum > 1 + 1e-9)
            return error_set(err, ERROR_INPUT,
                             "targets that share no tile add up to %g, which is more than 1", sum);
    }
    return true;
}

/* A target of 0 bans its tiles, and a tile that is banned but has a target of its own comes back.
 */
static void settle_zeros(struct tuner *tuner) {
    double mean = 0;
    for (size_t k = 0; k < tuner->parameter_count; k++)
        mean += tuner->bases[k] / (double)tuner->parameter_count;
    for (size_t k = 0; k < tuner->parameter_count; k++) {
        for (size_t i = 0; i < tuner->request->target_count; i++)
            if (tuner->groups[i] == &tuner->parameters[k] && tuner->bases[k] == 0)
                tuner->bases[k] = mean > 0 ? mean : 1;
        if (is_banned(tuner, k))
            tuner->bases[k] = 0;
    }
}

static bool set_up(struct tuner *tuner, struct error *err) {
    size_t count = tuner->request->target_count;
    if (tuner->experiment->study != &wfc_study)
        return error_set(err, ERROR_INPUT, "calibrate needs an experiment of kind wfc, not %s",
                         tuner->experiment->study->kind);
    if (count == 0 || count > SEARCH_MAX_TARGETS)
        return error_set(err, ERROR_INPUT, "give from 1 to %d targets, as --target TILE=SHARE",
                         SEARCH_MAX_TARGETS);
    const struct wfc_point *point = point_with(tuner, tuner->experiment->settings, err);
    if (!point)
        return error_append(err, " (calibrate leaves the sweep out; --set gives it a value)");
    tuner->key = point->key;
    tuner->model = point->problem.model;
    tuner->area = wfc_picture_area(&point->problem);
    if (!find_parameters(tuner, err))
        return false;
    tuner->counts_towards =
        arena_alloc(&tuner->arena, count * tuner->parameter_count, sizeof(bool));
    for (size_t i = 0; i < count; i++)
        if (!read_target(tuner, i, err))
            return false;
    settle_zeros(tuner);
    return check_sums(tuner, err);
}

/* To two decimals, or to as many as show a tenth of `tolerance`. */
static const char *percent_text(struct tuner *tuner, struct interval value, double tolerance) {
    int decimals = (int)fmin(fmax(ceil(-log10(10 * tolerance) - 1e-9), 2), 10);
    return arena_strdup(&tuner->arena,
                        format_estimate(value.value, value.low, value.high, decimals, true).text);
}

static const char *exact_text(struct tuner *tuner, double share, size_t target) {
    return percent_text(tuner, (struct interval){share, NAN, NAN}, tuner->tolerances[target]);
}

static double half_interval(const struct measurement *seen, size_t target) {
    return seen->finished > 1 ? interval_t((double)seen->finished - 1) * seen->errors[target] : NAN;
}

static struct interval share_of(const struct measurement *seen, size_t target) {
    double share = seen->shares[target], half = half_interval(seen, target);
    return interval_clamp((struct interval){share, share - half, share + half}, 0, 1);
}

static const char *share_text(struct tuner *tuner, const struct measurement *seen, size_t target) {
    return percent_text(tuner, share_of(seen, target), tuner->tolerances[target]);
}

static void add_row(struct table *table, const char *const cells[4]) {
    static const char *const headings[] = {"share of", "target", "before", "after"};
    table_add_row(table);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_set_text(table, headings[i], cells[i]);
}

static void write_comparison(struct tuner *tuner, const struct measurement seen[2],
                             struct text *out) {
    struct table *table = table_new("calibration");
    for (size_t i = 0; i < tuner->request->target_count; i++)
        add_row(table,
                (const char *[]){wfc_group_name(tuner->model, tuner->groups[i]),
                                 exact_text(tuner, tuner->targets[i], i),
                                 share_text(tuner, &seen[0], i), share_text(tuner, &seen[1], i)});
    add_row(table,
            (const char *[]){
                "trials with a contradiction", "",
                percent_text(tuner, interval_wilson(seen[0].contradictions, seen[0].trials), 1),
                percent_text(tuner, interval_wilson(seen[1].contradictions, seen[1].trials), 1)});
    struct text lines = {0};
    format_table(&lines, table, FORMAT_TEXT);
    for (char *rest = lines.bytes, *line; (line = strsep(&rest, "\n")) && rest;)
        text_printf(out, "#   %s\n", line);
    text_free(&lines);
    table_free(table);
}

/* Whether the maps are enough to tell if a rare target is met. An absolute tolerance asks less. */
static bool is_measurable(const struct tuner *tuner, const struct measurement *seen,
                          size_t target) {
    double tolerance = tuner->tolerances[target];
    return tuner->request->tolerance > 0 || tolerance == TOLERANCE ||
           half_interval(seen, target) <= tolerance;
}

/* Fails with the worst miss, as measured in tolerances. */
static bool judge(struct tuner *tuner, const struct measurement *seen, struct error *err) {
    if (seen->finished == 0)
        return error_set(err, ERROR_CHECK, "no weights that were tried finish a map");
    size_t count = tuner->request->target_count, worst = 0;
    double miss = 0;
    for (size_t i = 0; i < count; i++) {
        double own = fabs(seen->shares[i] - tuner->targets[i]) / tuner->tolerances[i];
        worst = own > miss ? i : worst;
        miss = fmax(miss, own);
    }
    for (size_t i = 0; miss <= 1 && i < count; i++)
        if (!is_measurable(tuner, seen, i))
            return error_set(err, ERROR_CHECK,
                             "%s is too rare to confirm on %lu maps, which give %s; raise --maps",
                             wfc_group_name(tuner->model, tuner->groups[i]),
                             (unsigned long)seen->finished, share_text(tuner, seen, i));
    if (miss <= 1)
        return true;
    double expected = tuner->targets[worst] * (double)(tuner->area * seen->finished);
    /* A step of tuning has a fifth of these maps at most, so over twice their noise. */
    bool narrow =
        miss <= 2 || (miss - 1) * tuner->tolerances[worst] <= 3 * half_interval(seen, worst);
    bool unseen = seen->shares[worst] == 0 && expected < 3;
    return error_set(err, ERROR_CHECK, "%s: the nearest weights found give %s %s, not %s within %s",
                     narrow || unseen
                         ? "the targets were narrowly missed, and more --maps may reach them"
                         : "the rules seem to forbid the targets",
                     wfc_group_name(tuner->model, tuner->groups[worst]),
                     exact_text(tuner, seen->shares[worst], worst),
                     exact_text(tuner, tuner->targets[worst], worst),
                     exact_text(tuner, tuner->tolerances[worst], worst));
}

static bool conclude(struct tuner *tuner, struct text *out, struct error *err) {
    const struct measurement *seen = tuner->seen;
    bool reached = judge(tuner, &seen[1], err);
    text_printf(out, "# %s Tuned on %lu maps, and confirmed on %lu others:\n",
                reached ? "Reached." : "NOT reached; these are the nearest weights found.",
                (unsigned long)(tuner->next_trial - FIRST_TUNING_TRIAL),
                (unsigned long)seen[1].trials);
    write_comparison(tuner, seen, out);
    const struct node *map = node_setting(tuner->answer, tuner->setting);
    text_printf(out, "%s:\n", tuner->setting);
    for (size_t i = 0; i < map->count; i++) {
        text_add(out, "  ");
        yaml_write_flow(out, map->keys[i]);
        text_printf(out, ": %s\n", map->items[i]->text);
    }
    return reached;
}

static const char *dotted_key(struct tuner *tuner, const struct node *name) {
    struct text key = {0};
    dotted_add_part(&key, tuner->setting);
    dotted_add_part(&key, name->text);
    const char *kept = arena_strdup(&tuner->arena, key.bytes);
    text_free(&key);
    return kept;
}

static double number_in(const struct node *node) {
    double value;
    return node && number_parse_real(node->text, &value) ? value : NAN;
}

static void note_weights(struct tuner *tuner, const struct node *settings) {
    const struct node *map = node_setting(settings, tuner->setting);
    for (size_t i = 0; i < map->count && i < MOST_DRAWN; i++)
        if (number_in(map->items[i]) > 0)
            tune_note_setting(tuner->course, dotted_key(tuner, map->keys[i]),
                              tuner->next_trial - FIRST_TUNING_TRIAL, number_in(map->items[i]));
}

static void note_best(void *context, const double *logs, const struct measurement *seen) {
    struct tuner *tuner = context;
    note_weights(tuner, settings_with(tuner, logs));
    for (size_t i = 0; i < tuner->request->target_count; i++)
        tune_note_metric(tuner->course, tuner->goals[i].metric->text,
                         tuner->next_trial - FIRST_TUNING_TRIAL, share_of(seen, i));
}

static void note_answer(struct tuner *tuner) {
    const struct node *map = node_setting(tuner->answer, tuner->setting);
    const struct node *given = node_setting(tuner->experiment->settings, tuner->setting);
    note_weights(tuner, tuner->answer);
    for (size_t i = 0; i < map->count; i++)
        if (!isnan(number_in(map->items[i])))
            tune_note_answer(tuner->course,
                             &(struct tuned_setting){dotted_key(tuner, map->keys[i]), NAN, NAN,
                                                     number_in(node_get(given, map->keys[i]->text)),
                                                     number_in(map->items[i])});
    tuner->course->method =
        "The tuned weights were found by damped Gauss-Newton steps on their logarithms. The trials "
        "of this result had no part in that, so its estimates are not flattered by the choice.";
}

static uint64_t confirming_maps(const struct calibration *request) {
    return request->maps / 5;
}

static bool search_weights(void *user, struct batch_runner *runner, struct course *course,
                           struct error *err) {
    struct tuner *tuner = user;
    tuner->runner = runner;
    tuner->course = course;
    const struct calibration *request = tuner->request;
    uint64_t before = request->maps / 20, after = confirming_maps(request);
    const struct share_search search = {
        .parameter_count = tuner->parameter_count,
        .target_count = request->target_count,
        .targets = tuner->targets,
        .counts_towards = tuner->counts_towards,
        .tolerances = tuner->tolerances,
        .seed = (uint64_t)tuner->experiment->seed,
        .maps = request->maps - before - after,
        .measure = measure,
        .improved = note_best,
        .context = tuner,
    };
    double logs[SEARCH_MAX_PARAMETERS];
    if (!measure_settings(tuner, tuner->experiment->settings, 0, before, &tuner->seen[0], err) ||
        !share_search_run(&search, logs, err))
        return false;
    tuner->answer = settings_with(tuner, logs);
    note_answer(tuner);
    return measure_settings(tuner, tuner->answer, 0, after, &tuner->seen[1], err);
}

static struct tune_job job_of(struct tuner *tuner) {
    const struct calibration *request = tuner->request;
    struct text work = {0};
    wire_put_bytes(&work, &tuner->key, sizeof tuner->key);
    wire_put_int(&work, tuner->experiment->seed);
    wire_put_uint(&work, request->maps);
    for (size_t i = 0; i < request->target_count; i++) {
        const char *metric =
            arena_printf(&tuner->arena, "share.%s", wfc_group_name(tuner->model, tuner->groups[i]));
        tuner->goals[i] = (struct tune_goal){
            node_scalar(&tuner->arena, tuner->experiment->whole, metric), GOAL_TARGET,
            tuner->targets[i] - tuner->tolerances[i], tuner->targets[i] + tuner->tolerances[i]};
        wire_put_text(&work, metric);
        wire_put_real(&work, tuner->targets[i]);
        wire_put_real(&work, tuner->tolerances[i]);
    }
    struct hash128 key = hash128(work.bytes, work.size);
    text_free(&work);
    return (struct tune_job){.experiment = tuner->experiment,
                             .goals = tuner->goals,
                             .goal_count = request->target_count,
                             .confirm = confirming_maps(request),
                             .key = key,
                             .items = (double)request->maps,
                             .log = true,
                             .search = search_weights,
                             .user = tuner};
}

bool wfc_calibrate(const struct experiment *experiment, const struct calibration *request,
                   const struct run_options *options, struct text *out, struct error *err) {
    struct tuner tuner = {
        .experiment = experiment, .request = request, .next_trial = FIRST_TUNING_TRIAL};
    bool ok = set_up(&tuner, err);
    if (ok) {
        const struct tune_job job = job_of(&tuner);
        ok = tune_run(&job, options, err) && conclude(&tuner, out, err);
    } else {
        tune_decline(options->collect.ranks, err);
    }
    arena_free(&tuner.arena);
    return ok;
}
