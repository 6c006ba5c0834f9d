/* Animated GIF files, through giflib. */
#pragma once

#include "base/error.h"
#include "image/image.h"

/* Starts a looping animation of opaque frames. The palette is chosen to suit `swatch`. */
struct gif *gif_new(int width, int height, const struct image *swatch);

/* Adds a frame, shown for so many hundredths of a second. Only what changed is stored. */
void gif_add_frame(struct gif *gif, const struct image *frame, int hundredths);

/* Writes the file and frees the animation. With a NULL path it only frees. */
bool gif_finish(struct gif *gif, const char *path, struct error *err);
