#include "games/learned/plain_network.h"

#include "base/wire.h"

static unsigned digit_at(const struct game *game, const struct position *position, size_t square) {
    struct piece piece = game->board->ops.piece(game, position, square);
    if (piece.kind == PIECE_NONE)
        return 0;
    return (piece.kind == PIECE_KING ? 3 : 1) + (piece.side != position->side);
}

static void add(int64_t sums[NETWORK_SUMS], packed_weights weights, unsigned times) {
    for (int i = 0; i < NETWORK_SUMS; i++)
        sums[i] += (int64_t)times * weights_unpack(weights, i);
}

static size_t at_most(unsigned count, unsigned most) {
    return count < most ? count : most;
}

int plain_network_score(const struct game *game, const struct network *network,
                        const struct position *position) {
    const struct tuples *tuples = &network->tuples;
    unsigned digits[BOARD_MAX_SQUARES], counts[5] = {0};
    for (size_t square = 0; square < game->board->square_count; square++)
        counts[digits[square] = digit_at(game, position, square)]++;

    size_t counted = at_most(counts[3], tuples->most_kings);
    counted = counted * (tuples->most_kings + 1) + at_most(counts[4], tuples->most_kings);
    counted = counted * (tuples->most_men + 1) + at_most(counts[1], tuples->most_men);
    counted = counted * (tuples->most_men + 1) + at_most(counts[2], tuples->most_men);
    int64_t sums[NETWORK_SUMS] = {0};
    add(sums, network->entries[counted], 1);
    for (unsigned digit = 1; digit < 5; digit++)
        add(sums, network->pieces[digit - 1], counts[digit]);

    for (int kings = 0; kings <= (counts[3] + counts[4] > 0); kings++) {
        const struct tuple_list *list = &tuples->lists[position->side][kings];
        unsigned base = kings ? 5 : 3;
        for (const struct tuple *tuple = list->items; tuple < list->items + list->count; tuple++) {
            size_t index = 0;
            for (size_t i = tuple->length; i-- > 0;) {
                unsigned digit = digits[tuple->squares[i]];
                index = index * base + (digit < base ? digit : 0);
            }
            add(sums, network->entries[tuple->table + index], 1);
        }
    }
    int64_t total = 0;
    for (int i = 0; i < NETWORK_SUMS; i++)
        total += sums[i] * weights_unpack(network->mixes[counted], i);
    return game_clamp((int)(total * 100 / 256 / 256));
}

void plain_weights_file(const struct game *game, uint64_t version, const void *body, size_t size,
                        struct text *out) {
    struct text checked = {0};
    wire_put_text(&checked, game->name);
    wire_put_uint(&checked, game->play_hash);
    text_add_bytes(&checked, body, size);
    text_add(out, "boardlab weights\n");
    wire_put_uint(out, version);
    wire_put_uint(out, hash64(checked.bytes, checked.size));
    text_add_bytes(out, checked.bytes, checked.size);
    text_free(&checked);
}
