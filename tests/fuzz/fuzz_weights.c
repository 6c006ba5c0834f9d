/* The first byte picks a game. The rest is read as a whole file of weights, and then as the body of
 * one whose checksum is right. What is read must score, and write and read back the same. */
#include "games/learned/plain_network.h"
#include "games/learned/weights_file.h"
#include "games/rules/fixtures.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int score(const struct network *network, const struct position *position) {
    static struct feature_memory memory;
    network_start(network, &memory);
    return network->score(network, &memory, position);
}

static void check(const struct game *game, const struct position *position, const char *bytes,
                  size_t size) {
    struct error err = {0};
    struct network *network = weights_read(game, "f.weights", bytes, size, &err);
    if (network ? abs(score(network, position)) > GAME_MAX_EVAL : err.kind != ERROR_INPUT)
        abort();
    if (network && network->tuples.entry_count < 100000) {
        struct text file = {0};
        weights_write(game, network, &file);
        struct network *again = weights_read(game, "f.weights", file.bytes, file.size, &err);
        if (!again || score(again, position) != score(network, position) ||
            memcmp(again->entries, network->entries,
                   network->tuples.entry_count * sizeof *network->entries) != 0)
            abort();
        network_free(again);
        text_free(&file);
    }
    network_free(network);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const cases[][2] = {{"english", "B:WK1,21,22:B5,K30"},
                                           {"dumm", "W:WK1,60,98:B5,K90"},
                                           {"othello", NULL},
                                           {"connect-four", NULL}};
    static const struct game *games[COUNT_OF(cases)];
    if (size == 0)
        return 0;
    size_t picked = data[0] % COUNT_OF(cases);
    if (!games[picked])
        games[picked] = fixture_game(cases[picked][0], NULL);
    const struct game *game = games[picked];
    const struct position position = fixture_position(game, cases[picked][1]);
    struct text file = {0};
    plain_weights_file(game, 1, data + 1, size - 1, &file);
    check(game, &position, (const char *)data + 1, size - 1);
    check(game, &position, file.bytes, file.size);
    text_free(&file);
    return 0;
}
