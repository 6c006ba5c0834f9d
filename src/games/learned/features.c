#include "games/learned/features.h"

#include "base/mem.h"

#include <stdlib.h>

static void add_tuple(const struct board *board, const struct tuple *tuple,
                      struct tuple_block *block) {
    unsigned base = tuple_base(block->kind), bits = 64 * board->cells.words;
    for (unsigned i = 0, place = 1; i < tuple->length; i++, place *= base)
        for (unsigned set = 0; set + 1 < base; set++)
            block->steps[set * bits + board->squares[tuple->squares[i]].bit].of[block->count] +=
                (uint16_t)((set + 1) * place);
    block->tables[block->count++] = tuple->table;
}

static void add_list(const struct board *board, const struct tuple_list *list, enum tuple_kind kind,
                     struct side_blocks *side) {
    size_t steps = (size_t)(tuple_base(kind) - 1) * board->cells.words * 64;
    for (size_t i = 0; i < list->count; i++) {
        if (i % BLOCK_TUPLES == 0)
            side->blocks[side->count++] = (struct tuple_block){
                .kind = kind, .steps = mem_alloc_aligned(steps, sizeof(struct block_indices))};
        add_tuple(board, &list->items[i], &side->blocks[side->count - 1]);
    }
}

void features_init(struct features *features, const struct game *game,
                   const struct tuples *tuples) {
    *features = (struct features){.cells = game->board->cells,
                                  .most_men = tuples->most_men,
                                  .most_kings = tuples->most_kings};
    for (int i = 0; i < 2; i++) {
        struct side_blocks *side = &features->sides[i];
        add_list(game->board, &tuples->lists[i][TUPLE_MEN], TUPLE_MEN, side);
        side->without_kings = side->count;
        add_list(game->board, &tuples->lists[i][TUPLE_KINGS], TUPLE_KINGS, side);
    }
}

void features_free(struct features *features) {
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < features->sides[side].count; i++)
            free(features->sides[side].blocks[i].steps);
}
