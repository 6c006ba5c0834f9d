#include "image/image.h"

#include <assert.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct image *image_new(struct arena *arena, int width, int height) {
    struct image *image = arena_alloc(arena, 1, sizeof *image);
    image->width = width;
    image->height = height;
    image->pixels = arena_alloc(arena, (size_t)width * (size_t)height, sizeof *image->pixels);
    return image;
}

/* `width` and `height` are those after the transform. */
static int source_pixel(int x, int y, int width, int height, unsigned transform) {
    x = transform < 4 ? x : width - 1 - x;
    for (unsigned turn = 0; turn < transform % 4; turn++) {
        int turned = height - 1 - y, across = height;
        y = x;
        x = turned;
        height = width;
        width = across;
    }
    return y * width + x;
}

int image_transform_source(int x, int y, int size, unsigned transform) {
    return source_pixel(x, y, size, size, transform);
}

struct image *image_transform(struct arena *arena, const struct image *image, unsigned transform) {
    assert(transform < 8);
    int width = transform % 2 ? image->height : image->width;
    int height = transform % 2 ? image->width : image->height;
    struct image *result = image_new(arena, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *image_at(result, x, y) = image->pixels[source_pixel(x, y, width, height, transform)];
    return result;
}

/* The old pixels of a line that lie under a new one, and how much of each does. */
struct cover {
    int first, count;
    uint64_t *shares;
};

/* For each new pixel, on a line of `before` x `after` units. */
static const struct cover *covers(struct arena *arena, int64_t before, int64_t after) {
    struct cover *all = arena_alloc(arena, (size_t)after, sizeof *all);
    for (int64_t to = 0; to < after; to++) {
        int64_t first = to * before / after, end = ((to + 1) * before + after - 1) / after;
        all[to] = (struct cover){(int)first, (int)(end - first),
                                 arena_alloc(arena, (size_t)(end - first), sizeof(uint64_t))};
        for (int64_t from = first; from < end; from++)
            all[to].shares[from - first] = (uint64_t)(MIN((from + 1) * after, (to + 1) * before) -
                                                      MAX(from * after, to * before));
    }
    return all;
}

/* The first column from `x` on in which those rows are not all of the colour at `x`. */
static int end_of_colour(const struct image *image, int x, struct cover down) {
    const struct colour *top = image_at(image, 0, down.first), *first = top + x;
    for (; x < image->width; x++)
        for (int j = 0; j < down.count; j++)
            if (memcmp(top + j * image->width + x, first, sizeof *first) != 0)
                return x;
    return x;
}

static struct colour mean_under(const struct image *image, struct cover across, struct cover down) {
    uint64_t r = 0, g = 0, b = 0, a = 0, area = (uint64_t)image->width * (uint64_t)image->height;
    for (int j = 0; j < down.count; j++) {
        for (int i = 0; i < across.count; i++) {
            struct colour c = *image_at(image, across.first + i, down.first + j);
            uint64_t weight = across.shares[i] * down.shares[j] * c.a;
            r += weight * c.r, g += weight * c.g, b += weight * c.b, a += weight;
        }
    }
    if (a == 0)
        return (struct colour){0};
    return (struct colour){(uint8_t)((r + a / 2) / a), (uint8_t)((g + a / 2) / a),
                           (uint8_t)((b + a / 2) / a), (uint8_t)((a + area / 2) / area)};
}

/* A run of one colour, which is most of a diagram, needs no arithmetic. */
static void resize_row(const struct image *image, const struct cover *columns, struct cover down,
                       struct colour *row, int width) {
    for (int x = 0; x < width;) {
        struct colour colour = *image_at(image, columns[x].first, down.first);
        int start = x, end = end_of_colour(image, columns[x].first, down);
        while (x < width && columns[x].first + columns[x].count <= end)
            row[x++] = colour.a ? colour : (struct colour){0};
        if (x == start) {
            row[x] = mean_under(image, columns[x], down);
            x++;
        }
    }
}

struct image *image_resize(struct arena *arena, const struct image *image, int width, int height) {
    struct arena scratch = {0};
    struct image *result = image_new(arena, width, height);
    const struct cover *columns = covers(&scratch, image->width, width);
    const struct cover *rows = covers(&scratch, image->height, height);
    for (int y = 0; y < height; y++)
        resize_row(image, columns, rows[y], image_at(result, 0, y), width);
    arena_free(&scratch);
    return result;
}

static struct box clip(const struct image *image, struct box box) {
    int right = MIN(box.x + box.width, image->width);
    int bottom = MIN(box.y + box.height, image->height);
    box.x = MAX(box.x, 0);
    box.y = MAX(box.y, 0);
    box.width = right - box.x;
    box.height = box.width > 0 ? bottom - box.y : 0;
    return box;
}

static struct colour over(struct colour top, struct colour under) {
    unsigned front = top.a * 255U, back = under.a * (255U - top.a), both = front + back;
    if (back == 0)
        return top;
    return (struct colour){(uint8_t)((top.r * front + under.r * back) / both),
                           (uint8_t)((top.g * front + under.g * back) / both),
                           (uint8_t)((top.b * front + under.b * back) / both),
                           (uint8_t)(both / 255)};
}

static bool is_opaque(const struct colour *pixels, int count) {
    uint8_t all = 0xff;
    for (int i = 0; i < count; i++)
        all &= pixels[i].a;
    return all == 0xff;
}

void image_paint(struct image *to, int x, int y, const struct image *from) {
    struct box box = clip(to, (struct box){x, y, from->width, from->height});
    for (int j = box.y; j < box.y + box.height; j++) {
        const struct colour *top = image_at(from, box.x - x, j - y);
        struct colour *row = image_at(to, box.x, j);
        if (is_opaque(top, box.width))
            memmove(row, top, (size_t)box.width * sizeof *row);
        else
            for (int i = 0; i < box.width; i++)
                row[i] = over(top[i], row[i]);
    }
}

void image_fill(struct image *image, struct box box, struct colour colour) {
    box = clip(image, box);
    for (int y = box.y; y < box.y + box.height; y++) {
        struct colour *row = image_at(image, box.x, y);
        if (colour.a == 0xff && y > box.y)
            memcpy(row, row - image->width, (size_t)box.width * sizeof *row);
        else
            for (int x = 0; x < box.width; x++)
                row[x] = over(colour, row[x]);
    }
}

void image_outline(struct image *image, struct box box, int thickness, struct colour colour) {
    int inner = box.height - 2 * thickness;
    struct box sides[] = {
        {box.x, box.y, box.width, thickness},
        {box.x, box.y + box.height - thickness, box.width, thickness},
        {box.x, box.y + thickness, thickness, inner},
        {box.x + box.width - thickness, box.y + thickness, thickness, inner},
    };
    for (size_t i = 0; i < 4; i++)
        image_fill(image, sides[i], colour);
}

uint64_t image_sample(const struct image *image, int x, int y) {
    const struct colour *high = image_at(image, x, y);
    const struct colour *low = image->low ? image->low + (high - image->pixels) : high;
    const uint8_t bytes[] = {high->r, low->r, high->g, low->g, high->b, low->b, high->a, low->a};
    uint64_t sample = 0;
    for (size_t i = 0; i < sizeof bytes; i++)
        sample = sample << 8 | bytes[i];
    return sample;
}

double image_brightness(const struct image *image, int x, int y) {
    uint64_t sample = image_sample(image, x, y);
    uint64_t sum = (sample >> 48) + (sample >> 32 & 0xffff) + (sample >> 16 & 0xffff);
    return (double)(sum * (sample & 0xffff)) / (3.0 * 0xffff * 0xffff);
}

static uint8_t mix(uint8_t from, uint8_t to, double part) {
    return (uint8_t)lround(from + (to - from) * part);
}

struct colour colour_mix(struct colour from, struct colour to, double part) {
    return (struct colour){mix(from.r, to.r, part), mix(from.g, to.g, part),
                           mix(from.b, to.b, part), mix(from.a, to.a, part)};
}

bool colour_parse(const char *text, struct colour *colour) {
    if (*text == '#')
        text++;
    size_t length = strlen(text);
    if (strspn(text, "0123456789abcdefABCDEF") != length)
        return false;
    uint32_t value = (uint32_t)strtoul(text, NULL, 16);
    if (length == 3)
        *colour = COLOUR(((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11);
    else if (length == 6 || length == 8)
        *colour = COLOUR(length == 8 ? value >> 8 : value);
    else
        return false;
    colour->a = length == 8 ? value & 0xff : 0xff;
    return true;
}

struct colour_text colour_text(struct colour colour) {
    struct colour_text out;
    snprintf(out.text, sizeof out.text, "#%02x%02x%02x%02x", colour.r, colour.g, colour.b,
             colour.a);
    if (colour.a == 0xff)
        out.text[7] = '\0';
    return out;
}
