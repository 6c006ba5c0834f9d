/* Everything is drawn in a unit square, from the ground up: grass, rivers, roads, cities, trees
 * and buildings. Buildings stand upright whichever way the tile is turned. */
#include "image/board_tile.h"

#include "base/mem.h"
#include "base/rng.h"
#include "base/text.h"

#include <cairo.h>
#include <glib.h>
#include <math.h>

enum { SMALLEST_CANVAS = 96, TRIES_TO_PLANT = 8 };

struct xy {
    double x, y;
};

struct canvas {
    cairo_t *cr;
    const struct board_tile *tile;
    struct rng rng;
    cairo_path_t *ways, *cities; /* what trees and houses keep clear of */
};

static const struct xy centre = {0.5, 0.5};

bool board_ground_named(const char *name, enum board_ground *ground) {
    static const char *const names[] = {"field", "road", "river", "city", "grass"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_same_keyword(name, names[i])) {
            *ground = (enum board_ground)(i % 4);
            return true;
        }
    }
    return false;
}

static double random_between(struct canvas *canvas, double low, double high) {
    return low + (high - low) * rng_unit(&canvas->rng);
}

static struct xy towards(struct xy from, struct xy to, double part) {
    return (struct xy){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

/* The corner at which a side starts, going clockwise. */
static struct xy corner(int side) {
    static const struct xy corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    return corners[side % 4];
}

static struct xy middle(int side) {
    return towards(corner(side), corner(side + 1), 0.5);
}

static void set_colour(cairo_t *cr, uint32_t rgb, double alpha) {
    struct colour colour = COLOUR(rgb);
    cairo_set_source_rgba(cr, colour.r / 255.0, colour.g / 255.0, colour.b / 255.0, alpha);
}

static void stroke(cairo_t *cr, uint32_t rgb, double alpha, double width) {
    set_colour(cr, rgb, alpha);
    cairo_set_line_width(cr, width);
    cairo_stroke_preserve(cr);
}

/* Fills the path, outlines it and clears it. */
static void fill_outlined(cairo_t *cr, uint32_t rgb) {
    set_colour(cr, rgb, 1);
    cairo_fill_preserve(cr);
    stroke(cr, 0x3b2a1a, 0.75, 0.011);
    cairo_new_path(cr);
}

/* `weight` 256ths of the way from one 0xRRGGBB to another. */
static uint32_t blend(uint32_t from, uint32_t to, uint32_t weight) {
    uint32_t ends = (from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight + 0x800080;
    uint32_t green = (from & 0xff00) * (256 - weight) + (to & 0xff00) * weight + 0x8000;
    return (ends >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Painted straight into the pixels: every result stores its tiles' pictures, and as cairo paths the
 * grass's discs would take twice as long as all the rest. */
static void disc(cairo_t *cr, struct xy at, double radius, uint32_t rgb, double alpha) {
    cairo_surface_t *surface = cairo_get_target(cr);
    cairo_surface_flush(surface);
    uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(surface);
    int size = cairo_image_surface_get_width(surface);
    int stride = cairo_image_surface_get_stride(surface) / (int)sizeof *pixels;
    double cx = at.x * size - 0.5, cy = at.y * size - 0.5, reach = radius * size + 0.5;
    uint32_t inside = (uint32_t)(alpha * 256 + 0.5);
    for (int y = MAX((int)(cy - reach + 1), 0); pixels && y < size && y < cy + reach; y++) {
        double rest = reach * reach - (y - cy) * (y - cy), half = sqrt(MAX(rest, 0));
        int end = MIN((int)(cx + half + 1), size);
        for (int x = MAX((int)(cx - half + 1), 0); x < end; x++) {
            double depth = (rest - (x - cx) * (x - cx)) * (0.5 / reach); /* pixels, near the rim */
            uint32_t *pixel = &pixels[y * stride + x];
            *pixel = blend(*pixel, rgb, depth < 1 ? (uint32_t)(depth * alpha * 256 + 0.5) : inside);
        }
    }
    cairo_surface_mark_dirty(surface);
}

static void curve(cairo_t *cr, struct xy a, struct xy b, struct xy to) {
    cairo_curve_to(cr, a.x, a.y, b.x, b.y, to.x, to.y);
}

/* A bit for each side of the piece that starts at `side`; 0 if none starts there. */
static unsigned piece_from(const struct board_tile *tile, int side, enum board_ground ground) {
    unsigned sides = 0;
    for (int other = 0; other < 4; other++)
        if (tile->ground[other] == ground && tile->piece[other] == tile->piece[side])
            sides |= 1U << other;
    return sides && __builtin_ctz(sides) == side ? sides : 0;
}

static void draw_grass(struct canvas *canvas) {
    set_colour(canvas->cr, 0x8fb84f, 1);
    cairo_paint(canvas->cr);
    for (int i = 0; i < 70; i++) {
        struct xy at = {random_between(canvas, 0, 1), random_between(canvas, 0, 1)};
        disc(canvas->cr, at, random_between(canvas, 0.03, 0.13), i % 2 ? 0xb4d06a : 0x6d9c3d, 0.13);
    }
}

/* A way through two sides winds a little; any other meets at the centre. */
static void trace_way(struct canvas *canvas, unsigned sides) {
    cairo_t *cr = canvas->cr;
    int first = __builtin_ctz(sides), last = 31 - __builtin_clz(sides);
    if (__builtin_popcount(sides) != 2) {
        for (int side = first; side <= last; side++) {
            if (sides >> side & 1) {
                cairo_move_to(cr, middle(side).x, middle(side).y);
                cairo_line_to(cr, centre.x, centre.y);
            }
        }
        return;
    }
    struct xy from = middle(first), to = middle(last);
    cairo_move_to(cr, from.x, from.y);
    if (last - first != 2) {
        curve(cr, towards(from, centre, 0.62), towards(to, centre, 0.62), to);
        return;
    }
    int lean = canvas->tile->ground[first + 1] == BOARD_CITY ? first + 3 : first + 1;
    struct xy bend = towards(centre, middle(lean), 0.1);
    struct xy along = {(to.x - from.x) * 0.2, (to.y - from.y) * 0.2};
    curve(cr, towards(from, centre, 0.4), (struct xy){bend.x - along.x, bend.y - along.y}, bend);
    curve(cr, (struct xy){bend.x + along.x, bend.y + along.y}, towards(to, centre, 0.4), to);
}

static void draw_ways(struct canvas *canvas) {
    cairo_t *cr = canvas->cr;
    for (int pass = 0; pass < 3; pass++) {
        for (int side = 0; side < 4; side++) {
            unsigned rivers = pass != 1 ? piece_from(canvas->tile, side, BOARD_RIVER) : 0;
            unsigned roads = pass != 0 ? piece_from(canvas->tile, side, BOARD_ROAD) : 0;
            if (!rivers && !roads)
                continue;
            trace_way(canvas, rivers | roads);
            if (pass < 2) { /* the last pass only gathers the paths */
                stroke(cr, roads ? 0x6b5a36 : 0x3d6f8e, 0.85, roads ? 0.15 : 0.24);
                stroke(cr, roads ? 0xf5edd6 : 0x6db3d9, 1, roads ? 0.105 : 0.19);
                cairo_new_path(cr);
            }
        }
    }
    canvas->ways = cairo_copy_path(cr);
    cairo_new_path(cr);
}

/* Goes round a city clockwise: along its own sides, and by a wall past each run of the others. */
static void trace_city(cairo_t *cr, unsigned sides, bool walls_only) {
    int start = __builtin_ctz(sides);
    cairo_move_to(cr, corner(start).x, corner(start).y);
    for (int side = start; side < start + 4;) {
        int end = side + 1;
        if (sides >> side % 4 & 1) {
            (walls_only ? cairo_move_to : cairo_line_to)(cr, corner(end).x, corner(end).y);
        } else {
            while (!(sides >> end % 4 & 1))
                end++;
            struct xy aim = end - side == 2 ? towards(centre, corner(side + 3), 0.1) : centre;
            curve(cr, towards(corner(side), aim, 0.76), towards(corner(end), aim, 0.76),
                  corner(end));
        }
        side = end;
    }
}

/* A gabled house whose front has its middle at `at`. */
static void draw_house(cairo_t *cr, struct xy at, double size, uint32_t roof) {
    cairo_rectangle(cr, at.x - size * 0.5, at.y - size * 0.1, size, size * 0.55);
    fill_outlined(cr, 0xf7efdc);
    cairo_move_to(cr, at.x - size * 0.6, at.y);
    cairo_line_to(cr, at.x - size * 0.35, at.y - size * 0.55);
    cairo_line_to(cr, at.x + size * 0.35, at.y - size * 0.55);
    cairo_line_to(cr, at.x + size * 0.6, at.y);
    cairo_close_path(cr);
    fill_outlined(cr, roof);
}

static void draw_tower(cairo_t *cr, struct xy at, double width, double height, uint32_t wall) {
    cairo_rectangle(cr, at.x - width / 2, at.y - height, width, height);
    fill_outlined(cr, wall);
    cairo_move_to(cr, at.x - width * 0.68, at.y - height);
    cairo_line_to(cr, at.x, at.y - height - width * 1.05);
    cairo_line_to(cr, at.x + width * 0.68, at.y - height);
    cairo_close_path(cr);
    fill_outlined(cr, 0xb8382a);
}

/* Whether `at` lies within `distance` of a path. */
static bool near_path(cairo_t *cr, const cairo_path_t *path, struct xy at, double distance) {
    cairo_append_path(cr, path);
    cairo_set_line_width(cr, 2 * distance);
    bool near = cairo_in_stroke(cr, at.x, at.y);
    cairo_new_path(cr);
    return near;
}

static bool in_city(const struct canvas *canvas, struct xy at) {
    cairo_append_path(canvas->cr, canvas->cities);
    bool inside = cairo_in_fill(canvas->cr, at.x, at.y);
    cairo_new_path(canvas->cr);
    return inside;
}

static void trace_cities(struct canvas *canvas, bool walls_only) {
    for (int side = 0; side < 4; side++)
        if (piece_from(canvas->tile, side, BOARD_CITY))
            trace_city(canvas->cr, piece_from(canvas->tile, side, BOARD_CITY), walls_only);
}

static void draw_cities(struct canvas *canvas) {
    static const uint32_t roofs[] = {0xb8382a, 0xcc5a2e, 0xa5442c, 0xb8382a, 0x5a6f96};
    cairo_t *cr = canvas->cr;
    trace_cities(canvas, false);
    canvas->cities = cairo_copy_path(cr);
    set_colour(cr, 0xd6a35c, 1);
    cairo_fill(cr);

    trace_cities(canvas, true);
    cairo_path_t *walls = cairo_copy_path(cr);
    stroke(cr, 0x4a3d30, 1, 0.085);
    stroke(cr, 0xd9d2c3, 1, 0.058);
    cairo_set_dash(cr, (const double[]){0.035, 0.035}, 2, 0);
    stroke(cr, 0x8d8375, 1, 0.026);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_new_path(cr);

    for (int i = 0; i < 25; i++) {
        int row = i / 5, column = i % 5;
        struct xy at = {0.11 + 0.195 * column + random_between(canvas, -0.03, 0.03),
                        0.11 + 0.195 * row + random_between(canvas, -0.03, 0.03)};
        double size = random_between(canvas, 0.1, 0.135);
        uint32_t roof = roofs[rng_below(&canvas->rng, COUNT_OF(roofs))];
        if (random_between(canvas, 0, 1) < 0.85 && in_city(canvas, at) &&
            !near_path(cr, walls, at, 0.085))
            draw_house(cr, at, size, roof);
    }
    for (int i = 0; i < walls->num_data; i += walls->data[i].header.length) {
        const cairo_path_data_t *step = &walls->data[i];
        if (step->header.type != CAIRO_PATH_CURVE_TO)
            continue;
        /* The middle of a cubic, which starts where the step before it ended. */
        struct xy at = {
            (step[-1].point.x + 3 * (step[1].point.x + step[2].point.x) + step[3].point.x) / 8,
            (step[-1].point.y + 3 * (step[1].point.y + step[2].point.y) + step[3].point.y) / 8};
        draw_tower(cr, (struct xy){at.x, at.y + 0.06}, 0.1, 0.11, 0xd9d2c3);
    }
    cairo_path_destroy(walls);
}

static bool in_open_field(const struct canvas *canvas, struct xy at, double clearance) {
    return !in_city(canvas, at) && !near_path(canvas->cr, canvas->cities, at, clearance + 0.04) &&
           !near_path(canvas->cr, canvas->ways, at, clearance + 0.08);
}

static void draw_trees(struct canvas *canvas, bool centre_is_built) {
    for (int i = 0, planted = 0; i < TRIES_TO_PLANT && planted < 2; i++) {
        struct xy at = {random_between(canvas, 0.12, 0.88), random_between(canvas, 0.12, 0.88)};
        double radius = random_between(canvas, 0.035, 0.055);
        if (!in_open_field(canvas, at, radius + 0.02) ||
            (centre_is_built && hypot(at.x - centre.x, at.y - centre.y) < 0.44))
            continue;
        planted++;
        disc(canvas->cr, (struct xy){at.x + 0.015, at.y + 0.02}, radius, 0x2f4d1f, 0.25);
        disc(canvas->cr, at, radius, 0x5a8c36, 1);
        disc(canvas->cr, (struct xy){at.x - 0.012, at.y - 0.012}, radius * 0.55, 0x77a847, 1);
    }
}

/* Houses in the corners of a junction. */
static void draw_village(struct canvas *canvas) {
    static const int from_the_back[] = {0, 1, 3, 2};
    for (size_t i = 0; i < 4; i++) {
        struct xy at = towards(centre, corner(from_the_back[i]), 0.35);
        if (in_open_field(canvas, at, 0.08))
            draw_house(canvas->cr, at, random_between(canvas, 0.12, 0.15),
                       i % 2 ? 0xb8382a : 0xcc5a2e);
    }
}

static void draw_monastery(cairo_t *cr) {
    disc(cr, centre, 0.335, 0x4f7d30, 1);
    disc(cr, centre, 0.3, 0xd9cf9c, 1);
    draw_house(cr, (struct xy){0.565, 0.535}, 0.33, 0xb8382a);
    draw_tower(cr, (struct xy){0.375, 0.685}, 0.17, 0.32, 0xfffaee);
    set_colour(cr, 0x4a3d30, 1);
    cairo_rectangle(cr, 0.345, 0.58, 0.06, 0.105);
    cairo_rectangle(cr, 0.355, 0.41, 0.04, 0.07);
    for (int i = 0; i < 3; i++)
        cairo_rectangle(cr, 0.505 + 0.07 * i, 0.575, 0.03, 0.06);
    cairo_fill(cr);
}

/* A shield, inside the city and away from its walls. */
static void draw_pennant(struct canvas *canvas) {
    cairo_t *cr = canvas->cr;
    struct xy at = centre;
    for (int side = 0; side < 4; side++) {
        if (canvas->tile->ground[side] == BOARD_CITY) {
            at.x += (middle(side).x - centre.x) * 0.52;
            at.y += (middle(side).y - centre.y) * 0.52;
        }
    }
    cairo_move_to(cr, at.x - 0.09, at.y - 0.1);
    cairo_line_to(cr, at.x + 0.09, at.y - 0.1);
    cairo_curve_to(cr, at.x + 0.1, at.y + 0.03, at.x + 0.06, at.y + 0.08, at.x, at.y + 0.125);
    cairo_curve_to(cr, at.x - 0.06, at.y + 0.08, at.x - 0.1, at.y + 0.03, at.x - 0.09, at.y - 0.1);
    cairo_close_path(cr);
    stroke(cr, 0xffffff, 1, 0.045);
    fill_outlined(cr, 0x24509e);
    disc(cr, (struct xy){at.x, at.y - 0.01}, 0.035, 0xffe08a, 1);
}

static void draw_tile(struct canvas *canvas) {
    const struct board_tile *tile = canvas->tile;
    bool junction = false;
    for (int side = 0; side < 4; side++)
        junction |= __builtin_popcount(piece_from(tile, side, BOARD_ROAD)) > 2;
    draw_grass(canvas);
    draw_ways(canvas);
    draw_cities(canvas);
    draw_trees(canvas, junction || tile->emblem == BOARD_MONASTERY);
    if (tile->emblem == BOARD_MONASTERY)
        draw_monastery(canvas->cr);
    else if (junction)
        draw_village(canvas);
    if (tile->emblem == BOARD_PENNANT)
        draw_pennant(canvas);
    cairo_rectangle(canvas->cr, 0, 0, 1, 1); /* the seam between pieces of card */
    stroke(canvas->cr, 0x2a2a14, 0.38, 0.03);
}

/* The surface is opaque and a whole multiple of `size`, which makes this much quicker than
 * image_resize, and with the same result. */
static struct image *shrink(struct arena *arena, cairo_surface_t *surface, int size) {
    const uint32_t *drawn = (const uint32_t *)(void *)cairo_image_surface_get_data(surface);
    int stride = cairo_image_surface_get_stride(surface) / (int)sizeof *drawn;
    int scale = cairo_image_surface_get_width(surface) / size, area = scale * scale;
    struct image *image = image_new(arena, size, size);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            int r = area / 2, g = r, b = r;
            for (int j = y * scale; j < (y + 1) * scale; j++) {
                for (int i = x * scale; i < (x + 1) * scale; i++) {
                    struct colour colour = COLOUR(drawn[j * stride + i]);
                    r += colour.r, g += colour.g, b += colour.b;
                }
            }
            *image_at(image, x, y) =
                (struct colour){(uint8_t)(r / area), (uint8_t)(g / area), (uint8_t)(b / area), 255};
        }
    }
    return image;
}

struct image *board_tile_draw(struct arena *arena, const struct board_tile *tile, int size) {
    /* Thin lines come out better if drawn large and then averaged. */
    int pixels = size * ((SMALLEST_CANVAS + size - 1) / size);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels, pixels);
    struct canvas canvas = {
        .cr = cairo_create(surface), .tile = tile, .rng = rng_stream(tile->seed, RNG_MAP, 0, 0, 0)};
    cairo_scale(canvas.cr, pixels, pixels);
    cairo_set_line_join(canvas.cr, CAIRO_LINE_JOIN_ROUND);
    draw_tile(&canvas);
    if (cairo_status(canvas.cr) != CAIRO_STATUS_SUCCESS)
        mem_exhausted();
    cairo_surface_flush(surface);

    struct image *image = shrink(arena, surface, size);
    cairo_path_destroy(canvas.ways);
    cairo_path_destroy(canvas.cities);
    cairo_destroy(canvas.cr);
    cairo_surface_destroy(surface);
    return image;
}
