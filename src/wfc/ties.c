#include "wfc/ties.h"

#include "base/mem.h"

#include <stdlib.h>
#include <string.h>

static size_t padded(size_t count) {
    return (count + TIES_FAN - 1) / TIES_FAN * TIES_FAN;
}

static uint32_t *carve(uint32_t **next, size_t count) {
    uint32_t *part = *next;
    *next += count;
    return part;
}

void ties_init(struct ties *ties, size_t cells) {
    *ties = (struct ties){0};
    size_t nodes[TIES_MAX_LEVELS] = {padded(padded(cells) / TIES_FAN)}, node_count = nodes[0];
    while (nodes[ties->top] > TIES_FAN) {
        nodes[ties->top + 1] = padded(nodes[ties->top] / TIES_FAN);
        node_count += nodes[++ties->top];
    }
    size_t state = padded(cells) + nodes[0] + 3 * node_count;
    ties->memory = mem_alloc_aligned(state + node_count + TIES_MAX_LEVELS, sizeof(uint32_t));
    ties->state_size = state * sizeof(uint32_t);

    uint32_t *next = ties->memory;
    ties->keys = memset(carve(&next, padded(cells)), 0xff, padded(cells) * sizeof(uint32_t));
    ties->masks = carve(&next, nodes[0]);
    for (size_t i = 0; i <= ties->top; i++) {
        ties->levels[i].least = memset(carve(&next, nodes[i]), 0xff, nodes[i] * sizeof(uint32_t));
        ties->levels[i].count = carve(&next, nodes[i]);
        ties->levels[i].is_stale = carve(&next, nodes[i]);
    }
    for (size_t i = 0; i <= ties->top; i++)
        ties->levels[i].stale = carve(&next, nodes[i] + 1);
}

void ties_free(struct ties *ties) {
    free(ties->memory);
    *ties = (struct ties){0};
}
