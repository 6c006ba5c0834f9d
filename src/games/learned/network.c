#include "games/learned/network.h"

#include "base/cpu.h"
#include "base/mem.h"

#include <stdlib.h>
#include <string.h>

FEATURES_INLINE int score_in(const struct network *network, struct feature_memory *memory,
                             const struct position *position, unsigned words) {
    struct view view;
    features_view(&network->features, position, words, &view);
    const packed_weights *entries = network->entries;
    packed_weights sums = entries[view.count_entry];
    for (unsigned set = 0; set < PIECE_SETS; set++)
        sums += view.counts[set] * network->pieces[set];
    for (size_t b = 0; b < view.block_count; b++) {
        const struct tuple_block *block = &network->features.sides[position->side].blocks[b];
        struct block_memory *last = &memory->blocks[b][position->side];
        features_update(block, &view, words, last);
#pragma GCC unroll 4
        for (size_t i = 0; i < block->count; i++)
            sums += entries[block->tables[i] + last->indices.of[i]];
    }
    packed_weights mix = network->mixes[view.count_entry];
    int64_t total = 0;
    for (int i = 0; i < NETWORK_SUMS; i++)
        total += (int64_t)weights_unpack(mix, i) * weights_unpack(sums, i);
    return game_clamp((int)(total * NETWORK_SCORE / ((int64_t)NETWORK_UNIT * NETWORK_UNIT)));
}

static int score_portable(const struct network *network, struct feature_memory *memory,
                          const struct position *position) {
    return score_in(network, memory, position, network->features.cells.words);
}

#if CPU_HAS_FAST_PATH
static CPU_FAST int score_fast(const struct network *network, struct feature_memory *memory,
                               const struct position *position) {
    unsigned words = network->features.cells.words;
    return words == 1 ? score_in(network, memory, position, 1)
                      : score_in(network, memory, position, words);
}
#endif

struct network *network_new(const struct game *game, const struct tuples *tuples) {
    struct network *network = mem_alloc(1, sizeof *network);
    network->tuples = *tuples;
    features_init(&network->features, game, tuples);
    network->entries = mem_alloc_huge(tuples->entry_count, sizeof *network->entries);
    network->mixes = mem_alloc(tuples_count_entries(tuples), sizeof *network->mixes);
    network->score = score_portable;
#if CPU_HAS_FAST_PATH
    if (cpu_fast_path())
        network->score = score_fast;
#endif
    return network;
}

void network_free(struct network *network) {
    if (!network)
        return;
    features_free(&network->features);
    free(network->entries);
    free(network->mixes);
    free(network);
}

void network_start(const struct network *network, struct feature_memory *memory) {
    const struct side_blocks *sides = network->features.sides;
    size_t blocks = sides[0].count > sides[1].count ? sides[0].count : sides[1].count;
    memset(memory->blocks, 0, blocks * sizeof *memory->blocks);
}
