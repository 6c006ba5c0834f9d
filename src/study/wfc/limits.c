/* Reads the ground, borders and pins, and checks that they can hold together. */
#include "study/wfc/point.h"
#include "wfc/bits.h"
#include "wfc/select.h"
#include "wfc/solver.h"

#include <stdio.h>

struct reading {
    struct arena *arena;
    struct wfc_problem *problem;
    struct wfc_limit *limits;
    struct error *err;
};

struct border {
    const struct node *edge, *tile, *sides[WFC_SIDES];
};

struct pin {
    int64_t x, y;
    const struct node *tile;
};

#define BORDER(key, field)                                                                         \
    .name = (key), .offset = offsetof(struct border, field), .type = SETTING_NODE
#define PIN(field) .name = #field, .offset = offsetof(struct pin, field), .required = true

const struct setting wfc_border_settings[] = {
    {BORDER("north", sides[WFC_NORTH]), .form = "{edge: EDGE} or {tile: TILE}",
     .help = "The top row, in place of what is said for all sides"},
    {BORDER("east", sides[WFC_EAST]), .form = "the same", .help = "The last column"},
    {BORDER("south", sides[WFC_SOUTH]), .form = "the same", .help = "The bottom row"},
    {BORDER("west", sides[WFC_WEST]), .form = "the same", .help = "The first column"},
    {BORDER("edge", edge), .form = "EDGE", .help = "The edge that faces out of the map"},
    {BORDER("tile", tile), .form = "TILE", .help = "The tile or tag that fills the outer cells"},
    {0},
};

const struct setting wfc_pin_settings[] = {
    {PIN(x), .type = SETTING_INT, .max = WFC_MAX_SIDE, .help = "The column, from 0 on the left"},
    {PIN(y), .type = SETTING_INT, .max = WFC_MAX_SIDE, .help = "The row, from 0 at the top"},
    {PIN(tile), .type = SETTING_NODE, .form = "TILE, TAG or \"TILE K\"",
     .help = "What stands there; K picks the orientation after K quarter turns anticlockwise"},
    {0},
};

/* Returns the limit's set of states, which is empty. */
static uint64_t *add_limit(struct reading *reading, uint32_t x, uint32_t y, uint32_t width,
                           uint32_t height) {
    uint64_t *states = arena_alloc(reading->arena, reading->problem->model->words, sizeof *states);
    reading->limits[reading->problem->limit_count++] =
        (struct wfc_limit){x, y, width, height, states};
    return states;
}

static uint64_t *limit_side(struct reading *reading, enum wfc_side side) {
    uint32_t width = reading->problem->width, height = reading->problem->height;
    if (side == WFC_NORTH || side == WFC_SOUTH)
        return add_limit(reading, 0, side == WFC_SOUTH ? height - 1 : 0, width, 1);
    return add_limit(reading, side == WFC_EAST ? width - 1 : 0, 0, 1, height);
}

static void add_ground(struct reading *reading) {
    const struct wfc_problem *problem = reading->problem;
    size_t last = problem->model->state_count - 1;
    bits_add(limit_side(reading, WFC_SOUTH), last);
    uint64_t *above = add_limit(reading, 0, 0, problem->width, problem->height - 1);
    for (size_t state = 0; state < last; state++)
        bits_add(above, state);
}

static bool add_border(struct reading *reading, enum wfc_side side, const struct border *border) {
    const struct wfc_model *model = reading->problem->model;
    if (border->tile &&
        !wfc_select_states(model, border->tile, "border", limit_side(reading, side), reading->err))
        return false;
    if (!border->edge)
        return true;
    size_t kind;
    if (!wfc_select_edge(model, border->edge, "border", &kind, reading->err))
        return false;
    uint64_t *states = limit_side(reading, side);
    for (size_t state = 0; state < model->state_count; state++)
        if (model->states[state].edge[side] == kind || model->states[state].edge[side] == WFC_NONE)
            bits_add(states, state);
    return true;
}

static bool read_border(struct reading *reading, const struct node *node) {
    struct border all = {0};
    if (!settings_read(wfc_border_settings, node, "border", &all, reading->err))
        return false;
    for (enum wfc_side side = 0; side < WFC_SIDES; side++) {
        struct border own = {0};
        char where[16];
        snprintf(where, sizeof where, "border.%s", wfc_side_names[side]);
        if (!settings_read(wfc_border_settings + WFC_SIDES, all.sides[side], where, &own,
                           reading->err) ||
            !add_border(reading, side, all.sides[side] ? &own : &all))
            return false;
    }
    return true;
}

static bool read_pin(struct reading *reading, const struct node *node) {
    const struct wfc_problem *problem = reading->problem;
    struct pin pin = {0};
    if (!settings_read(wfc_pin_settings, node, "pins", &pin, reading->err))
        return false;
    if (pin.x >= problem->width || pin.y >= problem->height)
        return error_at(reading->err, node->place,
                        "the pin at (%d, %d) lies outside the %ux%u grid, which counts from 0",
                        (int)pin.x, (int)pin.y, problem->width, problem->height);
    return wfc_select_states(problem->model, pin.tile, "pins",
                             add_limit(reading, (uint32_t)pin.x, (uint32_t)pin.y, 1, 1),
                             reading->err);
}

/* The cell that empties at the start under only these limits, or WFC_NO_CELL. */
static uint32_t doomed_under(struct wfc_problem problem, const struct wfc_limit *limits,
                             size_t count) {
    problem.limits = limits;
    problem.limit_count = count;
    problem.affinity_count = 0;
    problem.policy = WFC_FAIL;
    struct wfc_solver *solver = wfc_solver_new(&problem);
    uint32_t doomed = wfc_solver_doomed(solver);
    wfc_solver_free(solver);
    return doomed;
}

/* The fewest of `limits` that are doomed together, given that `least` - 1 are not and `most` are.
 */
static size_t fewest_doomed(const struct wfc_problem *problem, const struct wfc_limit *limits,
                            size_t least, size_t most) {
    while (least < most) {
        size_t middle = (least + most) / 2;
        if (doomed_under(*problem, limits, middle) != WFC_NO_CELL)
            most = middle;
        else
            least = middle + 1;
    }
    return least;
}

/* Names the first pin that cannot hold, and the last of what it cannot hold with. */
static bool blame_pin(struct reading *reading, const struct node *pins, size_t first_pin) {
    const struct wfc_problem *problem = reading->problem;
    size_t guilty =
        fewest_doomed(problem, problem->limits, first_pin + 1, problem->limit_count) - 1;
    struct wfc_limit *order = arena_alloc(reading->arena, guilty + 1, sizeof *order);
    order[0] = problem->limits[guilty];
    for (size_t i = 0; i < guilty; i++)
        order[i + 1] = problem->limits[i];
    size_t other = fewest_doomed(problem, order, 1, guilty + 1) - 1;

    const struct node *pin = wfc_item(pins, guilty - first_pin);
    error_at(reading->err, pin->place, "the pin of \"%s\" at (%u, %u) cannot hold",
             node_setting(pin, "tile")->text, order[0].x, order[0].y);
    if (other == 0)
        return error_append(reading->err, ": its weight there is 0, or nothing fits around it");
    if (other <= first_pin)
        return error_append(reading->err, " together with the border or the ground");
    return error_append(reading->err, " together with the pin of \"%s\" at (%u, %u)",
                        node_setting(wfc_item(pins, other - 1 - first_pin), "tile")->text,
                        order[other].x, order[other].y);
}

bool wfc_read_limits(const struct wfc_settings *settings, struct inputs *inputs,
                     struct wfc_problem *problem, struct error *err) {
    size_t pins = wfc_item_count(settings->pins);
    if (!settings->ground && !settings->border && pins == 0)
        return true;
    struct reading reading = {.arena = inputs_arena(inputs), .problem = problem, .err = err};
    problem->limits = reading.limits =
        arena_alloc(reading.arena, 2 + 2 * WFC_SIDES + pins, sizeof *reading.limits);
    if (settings->ground)
        add_ground(&reading);
    if (!read_border(&reading, settings->border))
        return false;
    size_t first_pin = problem->limit_count;
    for (size_t i = 0; i < pins; i++)
        if (!read_pin(&reading, wfc_item(settings->pins, i)))
            return false;

    if (doomed_under(*problem, problem->limits, problem->limit_count) == WFC_NO_CELL)
        return true;
    uint32_t cell = doomed_under(*problem, problem->limits, first_pin);
    if (cell == WFC_NO_CELL)
        return blame_pin(&reading, settings->pins, first_pin);
    /* Not an error, as a sweep may well pass through sizes or weights that leave no map. */
    const struct node *cause = settings->border ? settings->border : settings->pins;
    inputs_warn(inputs, (cause ? cause : settings->sample)->place,
                "the %s no tile for cell (%u, %u) of a %ux%u grid, so every trial contradicts",
                settings->border   ? "border leaves"
                : settings->ground ? "ground leaves"
                                   : "rules leave",
                cell % problem->width, cell / problem->width, problem->width, problem->height);
    return true;
}
