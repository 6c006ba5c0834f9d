#include "games/engines/pvs/transpositions.h"

#include "base/mem.h"
#include "games/rules/game.h"

#include <stdlib.h>
#include <string.h>

#define BUCKET_BYTES (TRANSPOSITION_WAYS * sizeof(struct transposition))

static void wipe(struct transpositions *table) {
    memset(table->entries, 0, table->allocated * BUCKET_BYTES);
    table->stamp = table->oldest = 1;
}

void transpositions_new_game(struct transpositions *table, size_t bytes) {
    table->buckets = bytes / BUCKET_BYTES;
    if (table->buckets > table->allocated) {
        free(table->entries);
        table->entries = mem_alloc_huge(table->buckets, BUCKET_BYTES);
        table->allocated = table->buckets;
        table->stamp = 1;
    }
    table->oldest = ++table->stamp;
    /* Stamps must not run out during a game, or its moves would depend on the games before it. */
    if (table->stamp >= UINT16_MAX - GAME_MAX_PLIES)
        wipe(table);
}

void transpositions_new_search(struct transpositions *table) {
    if (++table->stamp > UINT16_MAX)
        wipe(table);
}

void transpositions_free(struct transpositions *table) {
    free(table->entries);
    *table = (struct transpositions){0};
}

void transpositions_store(struct transpositions *table, struct transposition entry) {
    struct transposition *bucket = transpositions_bucket(table, entry.hash), *victim = bucket;
    unsigned least = UINT32_MAX;
    /* A bucket fills from its first way, so nothing lies beyond an empty one. */
    for (struct transposition *way = bucket; way < bucket + TRANSPOSITION_WAYS; way++) {
        if (way->stamp < table->oldest || way->hash == entry.hash) {
            victim = way;
            break;
        }
        unsigned worth = 4U * way->stamp + way->depth;
        if (worth < least) {
            least = worth;
            victim = way;
        }
    }
    entry.stamp = (uint16_t)table->stamp;
    *victim = entry;
}
