/* PNG files, through libpng. */
#pragma once

#include "base/text.h"
#include "image/image.h"

/* Reads any kind of PNG. Samples are taken as stored, with no gamma correction. `file` is for
 * messages. */
struct image *image_decode_png(struct arena *arena, const char *file, const void *bytes,
                               size_t size, struct error *err);

/* The width and height that a PNG's header states, with no pixel read; 0 if it has no header. */
struct box image_png_size(const void *bytes, size_t size);

/* Adds the bytes of a PNG file to `out`. */
bool image_encode_png(const struct image *image, struct text *out, struct error *err);

bool image_write_png(const struct image *image, const char *path, struct error *err);

/* A large picture on white, held as the rows of a PNG file. Its file is somewhat larger than
 * image_encode_png's, and much sooner made. */
struct png_canvas {
    int width, height;
    char *rows;
};

struct png_canvas png_canvas_new(struct arena *arena, int width, int height);

/* Replaces a part with `image` on white. What falls outside is left out. */
void png_canvas_put(struct png_canvas *canvas, int x, int y, const struct image *image);

void png_canvas_encode(const struct png_canvas *canvas, struct text *out);

/* Gives a PNG file the resolution without which a word processor cannot tell its size. */
void image_set_png_resolution(struct text *png, uint32_t dots_per_metre);
