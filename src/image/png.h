/* PNG files, through libpng. */
#pragma once

#include "config/inputs.h"
#include "image/image.h"

/* Reads any kind of PNG. Samples are taken as stored, with no gamma correction. `file` is for
 * messages. */
struct image *image_decode_png(struct arena *arena, const char *file, const void *bytes,
                               size_t size, struct error *err);

/* The PNG that `ref` names, as inputs_open finds it, decoded once and owned by `inputs`. */
const struct image *image_open_png(struct inputs *inputs, const struct node *ref, const char *shelf,
                                   struct error *err);

/* Adds the bytes of a PNG file to `out`. */
bool image_encode_png(const struct image *image, struct text *out, struct error *err);

bool image_write_png(const struct image *image, const char *path, struct error *err);

/* The same for an image that only another program reads: larger, and sooner written. */
bool image_write_quick_png(const struct image *image, const char *path, struct error *err);
