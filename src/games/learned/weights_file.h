/* A network as a file. docs/reference/weights.md describes the format. */
#pragma once

#include "config/inputs.h"
#include "games/learned/network.h"

#define WEIGHTS_SHELF "configs/weights"

/* Adds the whole file to `out`. The same network gives the same bytes. */
void weights_write(const struct game *game, const struct network *network, struct text *out);

/* NULL, with an error that starts with `name`, unless the bytes are whole and for a game that is
 * played like this one. */
struct network *weights_read(const struct game *game, const char *name, const char *bytes,
                             size_t size, struct error *err);

/* The network of a file among the inputs, read once and kept with them. */
const struct network *weights_load(struct inputs *inputs, const struct input *file,
                                   const struct game *game, struct error *err);

/* The name of the shipped weights for games that are played like this one, or NULL. For a stored
 * result, only those that it holds count. */
const char *weights_shipped_for(struct inputs *inputs, const struct game *game);
