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

/* As image_encode_png for an image without transparency: somewhat larger, and much sooner made. */
void image_encode_opaque_png(const struct image *image, struct text *out);

/* Gives a PNG file the resolution without which a word processor cannot tell its size. */
void image_set_png_resolution(struct text *png, uint32_t dots_per_metre);
