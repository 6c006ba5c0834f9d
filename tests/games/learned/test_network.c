#include "base/file.h"
#include "base/rng.h"
#include "games/engines/history.h"
#include "games/learned/plain_network.h"
#include "games/learned/weights_file.h"
#include "games/rules/fixtures.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define BOARDS SOURCE_DIR "/tests/games/rules/boards/"

enum { MOST_POSITIONS = 2000 };

static struct feature_memory memory;
static struct position positions[MOST_POSITIONS];

static int score(const struct network *network, const struct position *position) {
    return network->score(network, &memory, position);
}

/* Fills `positions` from whole random games. */
static void wander(const struct game *game, size_t count) {
    struct history history = {0};
    struct rng rng = rng_stream(1, RNG_TEST, 0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || history.result != GAME_ONGOING)
            history_start(&history, game, &game->start);
        positions[i] = history.position;
        history_play(&history, rng_below(&rng, history.legal.count));
    }
    history_free(&history);
}

/* From -64 to 63, so that no sum overflows. */
static packed_weights scrambled(uint64_t number) {
    uint64_t bits = game_mix(1, number);
    int16_t four[NETWORK_SUMS];
    for (int i = 0; i < NETWORK_SUMS; i++)
        four[i] = (int16_t)((int)(bits >> (57 - 7 * i) & 127) - 64);
    return weights_pack(four);
}

/* Every `stride`th weight is set. */
static struct network *scrambled_network(const struct game *game, size_t stride, bool symmetric) {
    struct tuples tuples;
    tuples_choose(game, &tuples);
    struct network *network = network_new(game, &tuples);
    uint32_t *equal = symmetric ? tuples_equal_entries(game, &tuples) : NULL;
    for (size_t i = 0; i < tuples.entry_count; i += stride)
        network->entries[i] = scrambled(equal ? equal[i] : i);
    for (size_t i = 0; i < tuples_count_entries(&tuples); i += stride)
        network->mixes[i] = 8 * scrambled(~i);
    for (size_t set = 0; set < PIECE_SETS; set++)
        network->pieces[set] = scrambled(set << 32 | 1);
    free(equal);
    network_start(network, &memory);
    return network;
}

static void for_all_games(void (*check)(const struct game *game)) {
    const struct game *game;
    for (size_t i = 0; (game = fixture_shipped(i)); i++)
        check(game);
    glob_t boards;
    assert_int_equal(glob(BOARDS "*.yaml", 0, NULL, &boards), 0);
    for (size_t i = 0; i < boards.gl_pathc; i++)
        check(fixture_game(boards.gl_pathv[i], NULL));
    globfree(&boards);
}

static void check_against_plain(const struct game *game) {
    size_t count = harness_long() ? MOST_POSITIONS : 150;
    int wanted[MOST_POSITIONS], distinct = 0;
    wander(game, count);
    for (int portable = 0; portable < 2; portable++) {
        setenv("BOARDLAB_PORTABLE", portable ? "1" : "0", 1);
        struct network *network = scrambled_network(game, 1, false);
        for (size_t i = 0; i < count; i++) {
            if (!portable)
                wanted[i] = plain_network_score(game, network, &positions[i]);
            distinct += i > 0 && wanted[i] != wanted[i - 1];
        }
        /* In the order of play, and then jumping about. */
        for (size_t i = 0; i < 2 * count; i++) {
            size_t at = i < count ? i : i * 67 % count;
            int got = score(network, &positions[at]);
            if (got != wanted[at])
                fail_msg("%s, %s: %d, not %d", game->name, fixture_fen(game, &positions[at]), got,
                         wanted[at]);
        }
        network_free(network);
    }
    unsetenv("BOARDLAB_PORTABLE");
    assert_true((size_t)distinct > count);
}

static void scores_equal_the_plain_ones_on_both_paths_and_in_any_order(void **state) {
    (void)state;
    for_all_games(check_against_plain);
}

static struct position turned(const struct game *game, const struct position *position,
                              unsigned turn, bool other_side) {
    const struct board *board = game->board;
    const struct cells *cells = &board->cells;
    struct position image = *position;
    image.side ^= other_side;
    for (unsigned set = 0; set < (cells->kings ? 3U : 2U); set++) {
        size_t first = cells->first_word + set * cells->words;
        memset(image.words + first, 0, cells->words * sizeof *image.words);
        for (size_t square = 0; square < board->square_count; square++) {
            unsigned from = board->squares[square].bit;
            unsigned to = board->squares[board_turn_square(board, square, turn)].bit;
            image.words[first + to / 64] |= (position->words[first + from / 64] >> from % 64 & 1)
                                            << to % 64;
        }
    }
    return image;
}

static size_t move_count(const struct game *game, const struct position *position) {
    static struct move_list legal;
    game->ops.moves(game, position, &legal);
    return legal.count;
}

static void check_symmetry(const struct game *game) {
    const struct board *board = game->board;
    size_t count = harness_long() ? MOST_POSITIONS : 150;
    struct network *network = scrambled_network(game, 1, true);
    wander(game, count);
    for (unsigned i = 0; i < 2 * BOARD_TURNS; i++) {
        unsigned turn = i % BOARD_TURNS;
        bool other_side = i >= BOARD_TURNS;
        if (other_side ? turn != board->cells.other_side : !board_has_symmetry(board, turn))
            continue;
        for (const struct position *position = positions; position < positions + count;
             position++) {
            struct position image = turned(game, position, turn, other_side);
            /* The rules must agree that it is the same position. Kings may have counters. */
            bool same_moves = position->reversible || position->stalled ||
                              strchr(fixture_fen(game, position), 'K') ||
                              move_count(game, &image) == move_count(game, position);
            if (!same_moves || score(network, &image) != score(network, position))
                fail_msg("%s, %s, turn %u", game->name, fixture_fen(game, position), i);
        }
    }
    network_free(network);
}

static void positions_that_are_alike_score_exactly_alike(void **state) {
    (void)state;
    assert_int_equal(fixture_game("othello", NULL)->board->cells.symmetries, 255);
    assert_true(board_has_symmetry(fixture_game("connect-four", NULL)->board, TURN_MIRROR_X));
    assert_true(board_has_symmetry(fixture_game("turkish", NULL)->board, TURN_MIRROR_X));
    assert_int_equal(fixture_game("english", NULL)->board->cells.other_side,
                     TURN_MIRROR_X | TURN_MIRROR_Y);
    for_all_games(check_symmetry);
}

static struct text file_of(const struct game *game) {
    struct network *network = scrambled_network(game, 4999, false);
    struct text file = {0};
    weights_write(game, network, &file);
    network_free(network);
    return file;
}

static const char *refusal(const struct game *game, const char *bytes, size_t size) {
    static struct error err;
    require(!weights_read(game, "w.weights", bytes, size, &err));
    assert_int_equal(err.kind, ERROR_INPUT);
    assert_contains(err.message, "w.weights: ");
    return err.message;
}

static void a_file_gives_back_every_weight(void **state) {
    (void)state;
    static const char *const names[] = {"english", "connect-four",
                                        BOARDS "international-10x8.yaml"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct game *game = fixture_game(names[i], NULL);
        struct network *network = scrambled_network(game, 1 + 6 * i, false);
        const struct tuples *tuples = &network->tuples;
        network->entries[tuples->entry_count - 1] =
            weights_pack((int16_t[]){INT16_MIN, INT16_MAX, -1, INT16_MIN});
        struct text file = {0}, again = {0};
        struct error err;
        weights_write(game, network, &file);
        struct network *read = weights_read(game, "w", file.bytes, file.size, &err);
        require_ok(read, &err);
        require(!memcmp(read->entries, network->entries, tuples->entry_count * 8));
        require(!memcmp(read->mixes, network->mixes, tuples_count_entries(tuples) * 8));
        require(!memcmp(read->pieces, network->pieces, sizeof read->pieces));
        wander(game, 100);
        for (size_t p = 0; p < 100; p++)
            assert_int_equal(score(read, &positions[p]),
                             plain_network_score(game, network, &positions[p]));
        weights_write(game, read, &again);
        require(again.size == file.size && !memcmp(again.bytes, file.bytes, file.size));
        network_free(network);
        network_free(read);
        text_free(&file);
        text_free(&again);
    }
}

static void every_cut_and_every_flipped_bit_is_refused(void **state) {
    (void)state;
    const struct game *game = fixture_game(BOARDS "english-6x6.yaml", NULL);
    struct text file = file_of(game);
    for (size_t at = 0; at < file.size; at++) {
        const char *cause = at < strlen("boardlab weights\n") ? "not a file of weights" : "damaged";
        assert_contains(refusal(game, file.bytes, at), cause);
        for (int bit = 0; bit < 8; bit++) {
            file.bytes[at] ^= (char)(1 << bit);
            assert_contains(refusal(game, file.bytes, file.size), cause);
            file.bytes[at] ^= (char)(1 << bit);
        }
    }
    assert_contains(refusal(game, file.bytes, file.size + 1), "damaged");
    text_free(&file);
}

static void a_body_that_does_not_fit_is_refused_despite_its_checksum(void **state) {
    (void)state;
    const struct game *game = fixture_game("english", NULL);
    /* No counts; 10 entries; a tuple at entry 1 on squares 4 and 5; three runs of zeros. */
    const char body[] = {0, 0, 10, 1, 1, 2, 4, 5, 0, 0, 0, 4, 0, 1, 0, 10, 0};
    static const struct {
        size_t at;
        char value;
    } faults[] = {{0, 33}, {0, 3}, {2, 9}, {4, 2}, {5, 11}, {7, 32}, {11, 5}, {15, 11}, {16, 1}};
    struct text file = {0};
    struct error err;
    plain_weights_file(game, 1, body, sizeof body, &file);
    struct network *network = weights_read(game, "w", file.bytes, file.size, &err);
    require_ok(network, &err);
    network_free(network);
    for (size_t i = 0; i < COUNT_OF(faults) + sizeof body; i++) {
        char changed[sizeof body];
        memcpy(changed, body, sizeof body);
        if (i < COUNT_OF(faults))
            changed[faults[i].at] = faults[i].value;
        text_truncate(&file, 0);
        plain_weights_file(game, 1, changed,
                           i < COUNT_OF(faults) ? sizeof body : i - COUNT_OF(faults), &file);
        assert_contains(refusal(game, file.bytes, file.size), "do not fit the board");
    }
    text_truncate(&file, 0);
    plain_weights_file(game, 2, body, sizeof body, &file);
    assert_contains(refusal(game, file.bytes, file.size), "version 2");
    text_free(&file);
}

static void weights_are_for_the_moves_and_goal_and_not_the_draws(void **state) {
    (void)state;
    struct text file = file_of(fixture_game("international", NULL));
    static const char *const foreign[] = {"antidraughts", "killer", "brazilian", "othello"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        const char *message = refusal(fixture_game(foreign[i], NULL), file.bytes, file.size);
        assert_contains(message, "learned for international");
        assert_contains(message, foreign[i]);
    }
    struct error err;
    struct network *network =
        weights_read(fixture_game("international", "{max_plies: 90, repetitions: 2}"), "w",
                     file.bytes, file.size, &err);
    require_ok(network, &err);
    network_free(network);
    text_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_equal_the_plain_ones_on_both_paths_and_in_any_order),
        cmocka_unit_test(positions_that_are_alike_score_exactly_alike),
        cmocka_unit_test(a_file_gives_back_every_weight),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(a_body_that_does_not_fit_is_refused_despite_its_checksum),
        cmocka_unit_test(weights_are_for_the_moves_and_goal_and_not_the_draws),
    };
    return harness_run(tests);
}
