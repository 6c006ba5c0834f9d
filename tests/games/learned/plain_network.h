/* A network's score worked out square by square, as docs/reference/weights.md gives it, and a file
 * of weights put together by hand. */
#pragma once

#include "games/learned/network.h"

int plain_network_score(const struct game *game, const struct network *network,
                        const struct position *position);

/* Adds a file with the right checksum, whatever `body` is. */
void plain_weights_file(const struct game *game, uint64_t version, const void *body, size_t size,
                        struct text *out);
