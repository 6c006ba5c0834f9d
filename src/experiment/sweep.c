#include "experiment/sweep.h"

#include "base/names.h"
#include "base/number.h"
#include "base/portable_math.h"
#include "config/yaml.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { RANGE_DIGITS = 12 };

struct range {
    double from, to, step;
    int64_t steps;
    int scale;
    bool whole;
};

#define RANGE(field) .name = #field, .offset = offsetof(struct range, field)
const struct setting range_settings[] = {
    {RANGE(from), .type = SETTING_REAL, .required = true, .min = -1e100, .max = 1e100,
     .form = "number", .help = "The first value"},
    {RANGE(to), .type = SETTING_REAL, .required = true, .min = -1e100, .max = 1e100,
     .form = "number", .help = "The last value"},
    {RANGE(steps), .type = SETTING_INT, .min = 1, .max = SWEEP_MAX_POINTS,
     .help = "How many values, both ends included"},
    {RANGE(step), .type = SETTING_REAL, .min = 1e-100, .max = 1e100, .form = "number",
     .help = "In place of steps: the distance between values, or on a log scale their ratio"},
    {RANGE(scale), .type = SETTING_CHOICE, .fallback = "linear",
     .choices = (const char *const[]){"linear", "log", NULL}, .help = "How values are spaced"},
    {RANGE(whole), .type = SETTING_BOOL,
     .help = "Round values to whole numbers; the default for a top-level setting that takes them"},
    {0},
};

size_t sweep_index(const struct axis *axis, size_t point) {
    assert(axis->stride > 0 && axis->count > 0);
    return point / axis->stride % axis->count;
}

static double to_scale(const struct axis *axis, double value) {
    return axis->log ? portable_log(value) : value;
}

/* The value a fraction `t` of the way from `from` to `to`. */
static const struct node *value_at(struct arena *arena, const struct axis *axis, double from,
                                   double to, double t) {
    double a = to_scale(axis, from), b = to_scale(axis, to), value = a + t * (b - a);
    if (axis->log)
        value = portable_exp(value);
    else if (fabs(value) < 1e-14 * fabs(b - a))
        value = 0; /* what is left of a rounding error where the range crosses 0 */
    value = axis->whole ? floor(value + 0.5) : number_round(value, RANGE_DIGITS);
    return node_scalar(arena, &(struct node){.place = axis->place}, number_text(value).text);
}

/* How many times `step` goes into the range. */
static double steps_across(const struct axis *axis) {
    return fabs((to_scale(axis, axis->to) - to_scale(axis, axis->from)) /
                to_scale(axis, axis->step));
}

/* The values of a range that has so many intervals, which need not be a whole number. */
static double value_count(double intervals) {
    return floor(intervals + 1e-9) + 1;
}

static bool fill_range(struct arena *arena, struct axis *axis, struct range range,
                       struct error *err) {
    if ((range.steps > 0) == (range.step > 0))
        return error_at(err, axis->place, "the range of %s needs either steps or step",
                        axis->key.text);
    double intervals = range.step > 0 ? steps_across(axis) : (double)range.steps - 1;
    if (!(intervals < SWEEP_MAX_POINTS))
        return error_at(err, axis->place, "the range of %s has more than the limit of %d values",
                        axis->key.text, SWEEP_MAX_POINTS);
    size_t count = (size_t)value_count(intervals);
    axis->values = arena_alloc(arena, count, sizeof *axis->values);
    for (size_t i = 0; i < count; i++) {
        const struct node *value =
            value_at(arena, axis, range.from, range.to, i ? (double)i / intervals : 0);
        if (!axis->count || strcmp(value->text, axis->values[axis->count - 1]->text) != 0)
            axis->values[axis->count++] = value;
    }
    return true;
}

static bool read_range(struct arena *arena, struct axis *axis, const struct node *node,
                       bool designed, struct error *err) {
    struct range range = {.whole = axis->whole};
    if (!settings_read(range_settings, node, arena_printf(arena, "sweep.%s", axis->key.text),
                       &range, err))
        return false;
    axis->ranged = true;
    axis->from = range.from;
    axis->to = range.to;
    axis->step = range.step;
    axis->steps_given = range.steps > 0;
    axis->log = range.scale == 1;
    axis->whole = range.whole;
    axis->sampled = designed;
    if (axis->log && (range.from <= 0 || range.to <= 0))
        return error_at(err, node->place, "a log range must lie above 0, and that of %s does not",
                        axis->key.text);
    return designed || fill_range(arena, axis, range, err);
}

/* Lists written as [1, 10, 100] are drawn on a log scale too. */
static bool looks_logarithmic(const struct axis *axis) {
    double first = 0, before = 0, value = 0;
    for (size_t i = 0; i < axis->count; i++) {
        if (!number_parse_real(axis->values[i]->text, &value) || value < 1.3 * before || value <= 0)
            return false;
        first = i ? first : value;
        before = value;
    }
    return axis->count > 2 && value >= 8 * first;
}

static bool read_list(struct axis *axis, const struct node *list, struct error *err) {
    axis->values = list->items;
    axis->count = list->count;
    axis->log = looks_logarithmic(axis);
    struct names seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        struct text value = {0};
        yaml_write_flow(&value, list->items[i]);
        ok = names_add(&seen, value.bytes) == i ||
             error_at(err, list->items[i]->place, "the sweep of %s has the value %s twice",
                      axis->key.text, value.bytes);
        text_free(&value);
    }
    names_free(&seen);
    return ok;
}

/* Parses a key of the sweep or of a case, which no axis so far may set too. */
static bool read_key(const struct sweep *sweep, struct arena *arena, const struct node *node,
                     struct dotted *key, struct error *err) {
    static const char *const fixed[] = {"kind",    "seed",    "trials",      "sweep",
                                        "cases",   "design",  "repeats",     "baseline",
                                        "figures", "metrics", "description", "tune"};
    if (!dotted_parse(arena, node, key, err))
        return false;
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        if (strcmp(key->parts[0]->text, fixed[i]) == 0)
            return error_at(err, node->place, "%s cannot be swept", fixed[i]);
    for (size_t i = 0; i < sweep->axis_count; i++)
        if (strcmp(sweep->axes[i].key.text, key->text) == 0)
            return error_at(err, node->place, "%s is already swept, on line %d", key->text,
                            sweep->axes[i].place.line);
    return true;
}

static bool add_axis(struct sweep *sweep, const struct axis *axis, struct error *err) {
    if (sweep->axis_count == SWEEP_MAX_AXES)
        return error_at(err, axis->place, "more than the limit of %d axes", SWEEP_MAX_AXES);
    if (!axis->count && !axis->sampled)
        return error_at(err, axis->place, "the sweep of %s is empty", axis->key.text);
    sweep->axes[sweep->axis_count++] = *axis;
    sweep->sampled_count += axis->sampled;
    return true;
}

static bool read_axis(struct sweep *sweep, struct arena *arena, const struct node *key,
                      const struct node *values, const struct setting *settings, bool designed,
                      struct error *err) {
    struct axis axis = {.place = values->place};
    if (!read_key(sweep, arena, key, &axis.key, err))
        return false;
    const struct setting *setting = settings_find(settings, axis.key.text);
    axis.whole = setting && setting->type == SETTING_INT;
    if (values->kind == NODE_SCALAR) {
        axis.values = arena_copy(arena, &values, sizeof values);
        axis.count = 1;
    }
    return (values->kind != NODE_LIST || read_list(&axis, values, err)) &&
           (values->kind != NODE_MAP || read_range(arena, &axis, values, designed, err)) &&
           add_axis(sweep, &axis, err);
}

/* Cases are a map by name, or a list of maps that each hold a `name`. */
static bool read_cases(struct sweep *sweep, struct arena *arena, const struct node *cases,
                       struct error *err) {
    if (cases->kind != NODE_LIST && !node_expect(cases, NODE_MAP, "cases", err))
        return false;
    struct axis axis = {.key.text = "case", .place = cases->place, .count = cases->count};
    axis.values = arena_alloc(arena, axis.count, sizeof *axis.values);
    axis.cases = arena_alloc(arena, axis.count, sizeof *axis.cases);
    for (size_t i = 0; i < axis.count; i++) {
        const struct node *body = cases->items[i];
        const struct node *name = cases->kind == NODE_MAP ? cases->keys[i] : node_get(body, "name");
        if (body->kind != NODE_NULL && !node_expect(body, NODE_MAP, "a case", err))
            return false;
        if (!name || name->kind != NODE_SCALAR)
            return error_at(err, body->place, "a case in a list needs a name");
        if (cases->kind == NODE_LIST)
            body = node_with(arena, body, node_scalar(arena, body, "name"), NULL);
        struct dotted key;
        for (size_t k = 0; k < body->count; k++)
            if (!read_key(sweep, arena, body->keys[k], &key, err))
                return false;
        axis.values[i] = name;
        axis.cases[i] = body;
    }
    return read_list(&axis, &(struct node){.items = axis.values, .count = axis.count}, err) &&
           add_axis(sweep, &axis, err);
}

static bool count_points(struct sweep *sweep, size_t row_count, struct error *err) {
    sweep->point_count = row_count;
    for (size_t i = sweep->axis_count; i-- > 0;) {
        struct axis *axis = &sweep->axes[i];
        axis->stride = axis->sampled ? 1 : sweep->point_count;
        sweep->point_count *= axis->sampled ? 1 : axis->count;
        if (sweep->point_count > SWEEP_MAX_POINTS)
            return error_at(err, axis->place, "the sweep has more than the limit of %d points",
                            SWEEP_MAX_POINTS);
    }
    return true;
}

bool sweep_read(struct sweep *sweep, struct arena *arena, const struct node *axes,
                const struct node *cases, const struct setting *settings, bool designed,
                struct error *err) {
    *sweep = (struct sweep){0};
    if (axes && !axes->count && axes->kind != NODE_SCALAR)
        return error_at(err, axes->place, "the sweep is empty; give it an axis, or leave it out");
    if (axes && !node_expect(axes, NODE_MAP, "sweep", err))
        return false;
    for (size_t i = 0; axes && i < axes->count; i++)
        if (!read_axis(sweep, arena, axes->keys[i], axes->items[i], settings, designed, err))
            return false;
    return (!cases || read_cases(sweep, arena, cases, err)) && count_points(sweep, 1, err);
}

/* The value that a design's number `t`, in [0, 1), stands for. */
static const struct node *sample_at(struct arena *arena, const struct axis *axis, double t) {
    if (axis->step > 0) {
        double intervals = steps_across(axis), index = floor(t * value_count(intervals));
        return value_at(arena, axis, axis->from, axis->to, index > 0 ? index / intervals : 0);
    }
    double low = fmin(axis->from, axis->to), high = fmax(axis->from, axis->to);
    if (axis->whole) { /* so that the two ends are as likely as their neighbours */
        low = ceil(low) - 0.5;
        high = floor(high) + 0.499999;
    }
    return value_at(arena, axis, low, high, t);
}

bool sweep_sample(struct sweep *sweep, struct arena *arena, const double *rows, size_t row_count,
                  struct error *err) {
    if (!count_points(sweep, row_count, err))
        return false;
    for (size_t i = 0, column = 0; i < sweep->axis_count; i++) {
        struct axis *axis = &sweep->axes[i];
        if (!axis->sampled)
            continue;
        if (axis->step > 0 && !isfinite(steps_across(axis)))
            return error_at(err, axis->place,
                            "on a log scale the step of %s is a ratio, and cannot be 1",
                            axis->key.text);
        axis->count = row_count;
        axis->values = arena_alloc(arena, row_count, sizeof *axis->values);
        for (size_t row = 0; row < row_count; row++)
            axis->values[row] = sample_at(arena, axis, rows[row * sweep->sampled_count + column]);
        column++;
    }
    return true;
}
