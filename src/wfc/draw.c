#include "wfc/draw.h"

#include "base/hash.h"
#include "base/mem.h"
#include "wfc/bits.h"
#include "wfc/solver.h"

#include <math.h>
#include <string.h>

enum {
    DRAWN_SIZE = 64, /* of a tile drawn from its edges */
    PLAIN_SIZE = 8,  /* of a tile that is one colour */
    RULES_PIXELS = 1100,
};

#define TABLE COLOUR(0xefe9dd)
#define ALARM COLOUR(0xd7191c)
#define WHITE COLOUR(0xffffff)

/* Paul Tol's muted scheme, which colour-blind readers can tell apart; then darker rounds of it. */
static struct colour distinct_colour(size_t index) {
    static const uint32_t scheme[] = {0x88ccee, 0xcc6677, 0xddcc77, 0x117733, 0x332288,
                                      0x44aa99, 0x882255, 0x999933, 0xaa4499};
    struct colour colour = COLOUR(scheme[index % COUNT_OF(scheme)]);
    size_t round = index / COUNT_OF(scheme) % 5;
    size_t depth = (round + 1) / 2;
    return colour_mix(colour, round % 2 ? WHITE : COLOUR(0), 0.22 * (double)depth);
}

/* False if some edge kind of the model is none of a board's. */
static bool as_board_tile(const struct wfc_model *model, size_t index, struct board_tile *tile) {
    const struct wfc_state *state = &model->states[index];
    enum board_ground ground;
    for (size_t kind = 0; kind < model->edges.count; kind++)
        if (!board_ground_named(model->edges.items[kind], &ground))
            return false;
    const char *name = wfc_state_name(model, index);
    *tile = (struct board_tile){.emblem = model->tiles[state->tile].emblem,
                                .seed = hash64(name, strlen(name)) + state->transform};
    for (size_t side = 0; side < WFC_SIDES; side++) {
        board_ground_named(model->edges.items[state->edge[side]], &tile->ground[side]);
        tile->piece[side] = state->piece[side];
    }
    return true;
}

/* A Wang tile: four triangles in the colours of its edges. */
static struct image *draw_edges(struct arena *arena, const struct wfc_state *state, int size) {
    struct image *image = image_new(arena, size, size);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            bool upper_right = x >= y, upper_left = x + y < size;
            enum wfc_side side = upper_right ? (upper_left ? WFC_NORTH : WFC_EAST)
                                             : (upper_left ? WFC_WEST : WFC_SOUTH);
            *image_at(image, x, y) = distinct_colour(state->edge[side]);
        }
    }
    return image;
}

static struct image *draw_plain(struct arena *arena, struct colour colour, int size) {
    struct image *image = image_new(arena, size, size);
    image_fill(image, image_box(image), colour);
    return image;
}

struct image *wfc_draw_state(struct arena *arena, const struct wfc_model *model, size_t index,
                             int size) {
    const struct wfc_state *state = &model->states[index];
    const struct wfc_tile *tile = &model->tiles[state->tile];
    struct board_tile board;
    if (state->image)
        return image_resize(arena, state->image, size, size);
    if (tile->has_colour || state->edge[0] == WFC_NONE)
        return draw_plain(arena, tile->has_colour ? tile->colour : distinct_colour(state->tile),
                          size);
    if (as_board_tile(model, index, &board))
        return board_tile_draw(arena, &board, size);
    return draw_edges(arena, state, size);
}

int wfc_natural_size(const struct wfc_model *model) {
    if (model->overlap.size)
        return 1;
    int size = PLAIN_SIZE;
    for (size_t i = 0; i < model->state_count; i++) {
        const struct wfc_state *state = &model->states[i];
        if (state->image)
            return state->image->width;
        if (state->edge[0] != WFC_NONE && !model->tiles[state->tile].has_colour)
            size = DRAWN_SIZE;
    }
    return size;
}

const struct wfc_atlas *wfc_atlas_new(struct arena *arena, const struct wfc_model *model,
                                      int size) {
    struct wfc_atlas *atlas = arena_alloc(arena, 1, sizeof *atlas);
    *atlas = (struct wfc_atlas){
        .model = model,
        .size = size,
        .images = arena_alloc(arena, model->state_count, sizeof *atlas->images),
        .means = arena_alloc(arena, model->state_count, sizeof *atlas->means),
    };
    for (size_t i = 0; i < model->state_count; i++) {
        atlas->images[i] = model->overlap.size
                               ? draw_plain(arena, model->states[i].image->pixels[0], size)
                               : wfc_draw_state(arena, model, i, size);
        atlas->means[i] = image_resize(arena, atlas->images[i], 1, 1)->pixels[0];
    }
    return atlas;
}

struct image *wfc_draw_sheet(struct arena *arena, const struct wfc_atlas *atlas) {
    int count = (int)atlas->model->state_count, size = atlas->size;
    int columns = (int)ceil(sqrt(count)), rows = (count + columns - 1) / columns;
    struct image *sheet = image_new(arena, columns * size, rows * size);
    for (int state = 0; state < count; state++)
        image_paint(sheet, state % columns * size, state / columns * size, atlas->images[state]);
    return sheet;
}

int wfc_fitting_size(const struct wfc_problem *problem, int pixels, int most) {
    uint32_t longer = problem->width > problem->height ? problem->width : problem->height;
    int size = pixels / ((int)longer + wfc_margin(problem));
    return size > most ? most : size > 1 ? size : 1;
}

int wfc_viewing_size(const struct wfc_problem *problem, int pixels) {
    int natural = wfc_natural_size(problem->model);
    int size = wfc_fitting_size(problem, pixels, natural > 16 ? natural : 16);
    return size > natural ? size / natural * natural : size;
}

static struct image *new_board(struct arena *arena, const struct wfc_atlas *atlas,
                               const struct wfc_problem *problem) {
    return image_new(arena, ((int)problem->width + wfc_margin(problem)) * atlas->size,
                     ((int)problem->height + wfc_margin(problem)) * atlas->size);
}

static struct box cell_box(const struct wfc_atlas *atlas, int x, int y) {
    return (struct box){x * atlas->size, y * atlas->size, atlas->size, atlas->size};
}

static void draw_cell(struct image *board, const struct wfc_atlas *atlas,
                      const struct wfc_problem *problem, size_t cell, size_t state) {
    int x = (int)(cell % problem->width), y = (int)(cell / problem->width);
    image_paint(board, x * atlas->size, y * atlas->size, atlas->images[state]);
    int right = x + 1 == (int)problem->width ? wfc_margin(problem) : 0;
    int down = y + 1 == (int)problem->height ? wfc_margin(problem) : 0;
    for (int dy = 0; dy <= down; dy++)
        for (int dx = dy == 0; dx <= right; dx++)
            image_fill(board, cell_box(atlas, x + dx, y + dy),
                       *image_at(atlas->model->states[state].image, dx, dy));
}

struct image *wfc_draw_map(struct arena *arena, const struct wfc_atlas *atlas,
                           const struct wfc_problem *problem, const uint16_t *map) {
    struct image *board = new_board(arena, atlas, problem);
    for (size_t cell = 0; cell < wfc_cell_count(problem); cell++)
        draw_cell(board, atlas, problem, cell, map[cell]);
    return board;
}

static struct colour undecided_colour(const struct wfc_atlas *atlas, const uint64_t *domain) {
    const struct wfc_model *model = atlas->model;
    struct colour mean = TABLE;
    double count = 0;
    for (size_t i = 0; i < model->words; i++)
        for (uint64_t left = domain[i]; left; left &= left - 1)
            mean = colour_mix(mean, atlas->means[bits_lowest(left, i)], 1 / ++count);
    mean.a = 0xff;
    double known = count > 0 ? 1 - log(count) / log((double)model->state_count) : 0;
    return colour_mix(TABLE, mean, 0.6 * known);
}

static void mark_emptied(struct image *board, struct box cell) {
    int reach = board->width / 60 + cell.width / 2 + 2, thickness = reach / 6 + 1;
    struct box ring = {cell.x - reach, cell.y - reach, cell.width + 2 * reach,
                       cell.height + 2 * reach};
    image_fill(board, cell, ALARM);
    image_outline(board, ring, 2 * thickness, WHITE);
    image_outline(board, ring, thickness, ALARM);
}

struct image *wfc_draw_wave(struct arena *arena, const struct wfc_atlas *atlas,
                            const struct wfc_problem *problem, const struct wfc_solver *solver,
                            uint32_t emptied) {
    struct image *board = new_board(arena, atlas, problem);
    image_fill(board, image_box(board), TABLE);
    size_t words = atlas->model->words, width = problem->width;
    const uint64_t *last = NULL;
    struct colour colour = TABLE;
    for (size_t cell = 0; cell < wfc_cell_count(problem); cell++) {
        const uint64_t *domain = wfc_solver_domain(solver, cell);
        if (bits_count(domain, words) == 1) {
            draw_cell(board, atlas, problem, cell, bits_only(domain, words));
            continue;
        }
        if (!last || !bits_equal(last, domain, words))
            colour = undecided_colour(atlas, domain);
        last = domain;
        image_fill(board, cell_box(atlas, (int)(cell % width), (int)(cell / width)), colour);
    }
    if (emptied != WFC_NO_CELL)
        mark_emptied(board, cell_box(atlas, (int)(emptied % width), (int)(emptied / width)));
    return board;
}

struct image *wfc_draw_swatch(struct arena *arena, const struct wfc_atlas *atlas) {
    int size = atlas->size < 16 ? 16 : atlas->size, count = (int)atlas->model->state_count;
    struct image *swatch = image_new(arena, 2 * size, (count + 1) * size);
    image_fill(swatch, image_box(swatch), TABLE);
    for (int state = 0; state < count; state++) {
        image_paint(swatch, 0, state * size, atlas->images[state]);
        for (int x = 0; x < size; x++)
            image_fill(swatch, (struct box){size + x, state * size, 1, size / 8},
                       colour_mix(TABLE, atlas->means[state], 0.6 * x / size));
    }
    image_fill(swatch, (struct box){0, count * size, size, size}, ALARM);
    image_fill(swatch, (struct box){size, count * size, size, size}, WHITE);
    return swatch;
}

/* With too many states to picture, a pixel is dark if any pair that it covers is allowed. */
static struct image *draw_dense_rules(struct arena *arena, const struct wfc_model *model,
                                      enum wfc_side side) {
    size_t count = model->state_count, pixels = RULES_PIXELS / 2;
    pixels = count < pixels ? count : pixels;
    struct image *image = draw_plain(arena, TABLE, (int)pixels);
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < count; column++)
            if (bits_has(wfc_allowed(model, row, side), column))
                *image_at(image, (int)(column * pixels / count), (int)(row * pixels / count)) =
                    COLOUR(0x1f4e79);
    return image;
}

struct image *wfc_draw_rules(struct arena *arena, const struct wfc_model *model,
                             enum wfc_side side) {
    int count = (int)model->state_count, step = RULES_PIXELS / (count + 1);
    if (step < 8)
        return draw_dense_rules(arena, model, side);
    step = step < 64 ? step : 64;
    int gap = step / 16 + 1, inner = step - gap;
    struct image *image = draw_plain(arena, WHITE, step * (count + 1) + gap);
    for (int row = 0; row < count; row++) {
        const struct image *picture = wfc_draw_state(arena, model, (size_t)row, inner);
        int offset = (row + 1) * step + gap;
        image_paint(image, 0, offset, picture);
        image_paint(image, offset, 0, picture);
        for (int column = 0; column < count; column++)
            image_fill(image, (struct box){(column + 1) * step + gap, offset, inner, inner},
                       bits_has(wfc_allowed(model, (size_t)row, side), (size_t)column)
                           ? COLOUR(0x4477aa)
                           : COLOUR(0xf0f0f0));
    }
    return image;
}
