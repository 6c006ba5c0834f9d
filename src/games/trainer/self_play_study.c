#include "games/trainer/self_play_study.h"

#include "base/mem.h"
#include "base/wire.h"

#include <stdlib.h>

enum { FIELD_SEARCHES, FIELD_NODES, FIELD_OFFSET, FIELD_COUNT };
enum { STEP_KINDS = STEP_TAKEN_BACK + 1 };

static const struct field fields[FIELD_COUNT] = {
    [FIELD_SEARCHES] = {"searches", FIELD_I64, .digest = true},
    [FIELD_NODES] = {"nodes", FIELD_I64, .digest = true},
    [FIELD_OFFSET] = {"offset", FIELD_I64, .offset_into = "steps"},
};

static const struct schema schema = {
    .tables = &(const struct table_schema){"games", fields, FIELD_COUNT},
    .table_count = 1,
    .arrays = &(const struct array_schema){"steps", FIELD_U8, .digest = true},
    .array_count = 1,
};

/* A step takes two or three bytes. Its score is written as the change from what the last one gave
 * reason to expect, which is that score with the sides changed. */
static void write_steps(const struct played_game *game, struct text *out) {
    int64_t expected = 0;
    for (const struct played_step *step = game->steps; step < game->steps + game->count; step++) {
        bool scored = step->score != NO_SCORE;
        wire_put_uint(out, ((uint64_t)step->move * STEP_KINDS + step->kind) * 2 + scored);
        if (scored) {
            wire_put_int(out, step->score - expected);
            expected = step->score;
        }
        expected = -expected;
    }
}

bool self_play_read(const struct record *record, struct played_game *game) {
    if (record_row_count(record, 0) != 1)
        return false;
    const union value *row = record_row(record, 0, 0);
    game->searches = row[FIELD_SEARCHES].integer;
    game->nodes = row[FIELD_NODES].integer;
    game->count = 0;
    struct wire wire =
        wire_over(record_array(record, 0, 0), (size_t)record_array_length(record, 0));
    for (int16_t expected = 0; wire.at < wire.end && !wire.bad; expected = (int16_t)-expected) {
        uint64_t code = wire_uint(&wire);
        if (code & 1)
            expected = (int16_t)(expected + (int16_t)wire_int(&wire));
        game->steps =
            mem_reserve(game->steps, &game->capacity, game->count + 1, sizeof *game->steps);
        game->steps[game->count++] = (struct played_step){.move = (uint16_t)(code / 2 / STEP_KINDS),
                                                          .kind = (uint16_t)(code / 2 % STEP_KINDS),
                                                          .score = code & 1 ? expected : NO_SCORE};
    }
    return !wire.bad;
}

struct self_play_worker {
    struct self_player self;
    struct played_game game;
    struct text steps;
};

static void *worker_new(void) {
    return mem_alloc_aligned(1, sizeof(struct self_play_worker));
}

static void worker_free(void *scratch) {
    struct self_play_worker *worker = scratch;
    if (!worker)
        return;
    self_player_free(&worker->self);
    free(worker->game.steps);
    text_free(&worker->steps);
    free(worker);
}

static void identify(const void *data, size_t part, struct part_identity *out) {
    (void)part;
    const struct self_play_point *point = data;
    wire_put_int(&out->values, point->player->limits.nodes);
    wire_put_bytes(&out->values, &point->player->weights, sizeof(struct hash128));
}

static bool run(void *scratch, const void *data, uint64_t trial, size_t part, struct record *out,
                struct error *err) {
    (void)part;
    struct self_play_worker *worker = scratch;
    const struct self_play_point *point = data;
    if (!self_play(&worker->self, point->player, point->seed, trial, &worker->game, err))
        return false;
    text_truncate(&worker->steps, 0);
    write_steps(&worker->game, &worker->steps);
    union value *row = record_add_row(out, 0);
    row[FIELD_SEARCHES].integer = worker->game.searches;
    row[FIELD_NODES].integer = worker->game.nodes;
    row[FIELD_OFFSET].integer =
        record_add_array(out, 0, text_string(&worker->steps), worker->steps.size);
    return true;
}

const struct study self_play_study = {
    .kind = "self-play",
    .item_noun = "games",
    .schema = &schema,
    .identify = identify,
    .worker_new = worker_new,
    .worker_free = worker_free,
    .run = run,
};
