/* Finds the entries that a position picks. A tuple's index is a sum over the pieces, so the indices
 * of one position are got from those of the last by the squares that differ, which in a search are
 * few. The answer never depends on which position that was. */
#pragma once

#include "games/learned/tuples.h"

enum {
    BLOCK_TUPLES = 32, /* whose indices are updated together */
    BLOCKS_MAX = TUPLE_KINDS * TUPLES_MAX / BLOCK_TUPLES,
    HALF_BLOCK = BLOCK_TUPLES / 2,
};

/* The sets of pieces, in the order of their digits. */
enum { OWN_MEN, OTHER_MEN, OWN_KINGS, OTHER_KINGS, PIECE_SETS };

typedef uint16_t half_block __attribute__((vector_size(HALF_BLOCK * sizeof(uint16_t))));

/* Memory from malloc need not be aligned as a vector is. */
typedef half_block loose_half_block __attribute__((aligned(16), may_alias));

struct block_indices {
    _Alignas(16) uint16_t of[BLOCK_TUPLES];
};

struct tuple_block {
    enum tuple_kind kind;
    size_t count;
    uint32_t tables[BLOCK_TUPLES];
    struct block_indices *steps; /* what a piece adds, by its set, word and bit */
};

/* Tuples laid out for reading. Immutable, so threads may share it. */
struct features {
    struct cells cells;
    unsigned most_men, most_kings;
    struct side_blocks {
        struct tuple_block blocks[BLOCKS_MAX]; /* those that see kings last */
        size_t without_kings, count;
    } sides[2];
};

void features_init(struct features *features, const struct game *game, const struct tuples *tuples);
void features_free(struct features *features);

/* What each block last read. Zeroed, it is the empty board. One thread's, for one `features`. */
struct feature_memory {
    struct block_memory {
        struct block_indices indices;
        uint64_t sets[PIECE_SETS * CELLS_MAX_WORDS];
    } blocks[BLOCKS_MAX][2];
};

/* A position as the side to move sees it. */
struct view {
    uint64_t sets[PIECE_SETS * CELLS_MAX_WORDS]; /* `words` words apiece */
    unsigned counts[PIECE_SETS];
    size_t count_entry;
    size_t block_count; /* of those that are to be read */
};

#define FEATURES_INLINE static inline __attribute__((always_inline))

/* `words` is cells.words, which a caller may know at compile time. */
FEATURES_INLINE void features_view(const struct features *features, const struct position *position,
                                   unsigned words, struct view *view) {
    const uint64_t *own = position->words + features->cells.first_word, *other = own + words;
    unsigned capped[PIECE_SETS];
    for (unsigned word = 0; word < words; word++) {
        uint64_t kings = features->cells.kings ? other[words + word] : 0;
        view->sets[OWN_MEN * words + word] = own[word] & ~kings;
        view->sets[OTHER_MEN * words + word] = other[word] & ~kings;
        view->sets[OWN_KINGS * words + word] = own[word] & kings;
        view->sets[OTHER_KINGS * words + word] = other[word] & kings;
    }
    for (unsigned set = 0; set < PIECE_SETS; set++) {
        unsigned count = 0, most = set < OWN_KINGS ? features->most_men : features->most_kings;
        for (unsigned word = 0; word < words; word++)
            count += (unsigned)__builtin_popcountll(view->sets[set * words + word]);
        view->counts[set] = count;
        capped[set] = count < most ? count : most;
    }
    size_t men = features->most_men + 1, kings = features->most_kings + 1;
    view->count_entry =
        ((capped[OWN_KINGS] * kings + capped[OTHER_KINGS]) * men + capped[OWN_MEN]) * men +
        capped[OTHER_MEN];
    const struct side_blocks *side = &features->sides[position->side];
    bool any_king = view->counts[OWN_KINGS] + view->counts[OTHER_KINGS] > 0;
    view->block_count = any_king ? side->count : side->without_kings;
}

/* Brings memory->indices to the position in view. */
FEATURES_INLINE void features_update(const struct tuple_block *block, const struct view *view,
                                     unsigned words, struct block_memory *memory) {
    loose_half_block *indices = (loose_half_block *)&memory->indices;
    half_block low = indices[0], high = indices[1];
    unsigned read = (tuple_base(block->kind) - 1) * words;
    for (size_t word = 0; word < read; word++) {
        uint64_t now = view->sets[word];
        for (uint64_t changed = now ^ memory->sets[word]; changed; changed &= changed - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(changed);
            const loose_half_block *step = (const loose_half_block *)&block->steps[word * 64 + bit];
            uint16_t sign = (uint16_t)((now >> bit & 1) * 2 - 1);
            low += step[0] * sign;
            high += step[1] * sign;
        }
        memory->sets[word] = now;
    }
    indices[0] = low;
    indices[1] = high;
}
