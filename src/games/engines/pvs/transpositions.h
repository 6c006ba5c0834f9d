/* A transposition table. Entries carry the number of the search that wrote them, so that a new
 * game starts from an empty table without touching its memory. A zeroed table has no room. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 };

struct transposition {
    uint64_t hash;
    int16_t score;  /* proven results count plies from this position */
    uint16_t move;  /* the index of the best move found */
    uint16_t stamp; /* the table's */
    uint8_t depth, bound;
};

enum { TRANSPOSITION_WAYS = 4 }; /* to a cache line */

struct transpositions {
    struct transposition *entries;
    size_t buckets, allocated;
    unsigned stamp;  /* of this search */
    unsigned oldest; /* entries stamped before this are not there */
};

void transpositions_new_game(struct transpositions *table, size_t bytes);
void transpositions_new_search(struct transpositions *table);
void transpositions_free(struct transpositions *table);

static inline struct transposition *transpositions_bucket(const struct transpositions *table,
                                                          uint64_t hash) {
    return table->entries + ((hash >> 32) * table->buckets >> 32) * TRANSPOSITION_WAYS;
}

/* NULL if the position is not there. */
static inline const struct transposition *transpositions_find(const struct transpositions *table,
                                                              uint64_t hash) {
    const struct transposition *bucket = transpositions_bucket(table, hash);
    for (int way = 0; way < TRANSPOSITION_WAYS; way++)
        if (bucket[way].hash == hash && bucket[way].stamp >= table->oldest)
            return &bucket[way];
    return NULL;
}

/* Replaces the position's own entry, or else the oldest and shallowest. */
void transpositions_store(struct transpositions *table, struct transposition entry);
