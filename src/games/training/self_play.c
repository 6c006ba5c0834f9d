#include "games/training/self_play.h"

#include "base/mem.h"
#include "games/engines/player.h"
#include "games/learned/network.h"

#include <stdlib.h>

enum {
    OPENING_PLIES = 10, /* a game starts with 2 random moves, and up to this many more */
    RANDOM_ONE_IN = 12, /* of the later moves */
    MOST_LOSS = 100,    /* in score, by a random move that stands */
    /* A game is broken off once this score has held for so many searches, but for a few that are
     * played out, so that the weights also learn how to finish. */
    DECIDED = 800,
    DECIDED_PLIES = 4,
    PLAYED_OUT_ONE_IN = 8,
};

extern const struct engine_type pvs_engine;

bool self_play_player(struct inputs *inputs, const struct game *game, const struct network *network,
                      int64_t nodes, struct player *player, struct error *err) {
    struct arena *arena = inputs_arena(inputs);
    const struct node *place = inputs_ref(inputs, NULL, (struct place){0}, "");
    const struct node *settings = node_empty_map(arena, place);
    static const char *const given[][2] = {{"type", "pvs"}, {"table_mb", "0.125"}};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        settings = node_with(arena, settings, node_scalar(arena, place, given[i][0]),
                             node_scalar(arena, place, given[i][1]));
    if (!player_read_as(&pvs_engine, "learner", settings, game, inputs, player, err))
        return false;
    player->limits.nodes = nodes;
    player->network = network;
    return true;
}

/* A game in progress. */
struct play {
    struct self_player *self;
    struct search_request request;
    struct played_game *game;
    struct search_result thought; /* on the position as it stands */
};

static bool think(struct play *play, struct error *err) {
    const struct history *history = &play->self->history;
    if (history->result != GAME_ONGOING) {
        play->thought = (struct search_result){.score = game_result_score(history->result)};
        return true;
    }
    bool ok = engine_search(&play->self->engine, &play->request, &play->thought, err);
    play->game->searches++;
    play->game->nodes += play->thought.nodes;
    return ok;
}

static struct played_step *play_move(struct play *play, size_t move, enum step_kind kind) {
    struct played_game *game = play->game;
    history_play(&play->self->history, move);
    game->steps = mem_reserve(game->steps, &game->capacity, game->count + 1, sizeof *game->steps);
    game->steps[game->count] = (struct played_step){(uint16_t)move, (uint16_t)kind, NO_SCORE};
    return &game->steps[game->count++];
}

/* A position with one legal move is worth what the next one is, so it needs no search. */
static bool play_chosen(struct play *play, struct error *err) {
    const struct history *history = &play->self->history;
    struct played_step *step = play_move(play, play->thought.move, STEP_CHOSEN);
    while (history->result == GAME_ONGOING && history->legal.count == 1 &&
           history->legal.moves[0].captures)
        step = play_move(play, 0, STEP_CHOSEN);
    bool ok = think(play, err);
    step->score = (int16_t)play->thought.score;
    return ok;
}

static bool try_random(struct play *play, struct rng *rng, struct error *err) {
    struct history *history = &play->self->history;
    const struct search_result before = play->thought;
    struct played_step *step = play_move(play, rng_below(rng, history->legal.count), STEP_RANDOM);
    if (!think(play, err))
        return false;
    step->score = (int16_t)play->thought.score;
    if (before.score + play->thought.score <= MOST_LOSS)
        return true;
    step->kind = STEP_TAKEN_BACK;
    history_rewind(history, history->move_count - 1);
    play->thought = before;
    return play_chosen(play, err);
}

bool self_play(struct self_player *self, const struct player *player, uint64_t seed, uint64_t trial,
               struct played_game *game, struct error *err) {
    struct history *history = &self->history;
    struct rng rng = rng_stream(seed, RNG_OPENING, trial, 0, 0);
    struct play play = {.self = self,
                        .request = {player, history, &player->limits, .seed = seed, .trial = trial},
                        .game = game};
    *game = (struct played_game){.steps = game->steps, .capacity = game->capacity};
    history_start(history, player->game, &player->game->start);
    if (!engine_new_game(&self->engine, player, err) || !think(&play, err))
        return false;
    bool played_out = rng_below(&rng, PLAYED_OUT_ONE_IN) == 0, ok = true;
    size_t opening = 2 + rng_below(&rng, OPENING_PLIES);
    int decided = 0;
    while (ok && history->result == GAME_ONGOING && (played_out || decided < DECIDED_PLIES)) {
        bool random = history->move_count < opening || rng_below(&rng, RANDOM_ONE_IN) == 0;
        ok = random && history->legal.count > 1 ? try_random(&play, &rng, err)
                                                : play_chosen(&play, err);
        decided = abs(play.thought.score) >= DECIDED ? decided + 1 : 0;
    }
    return ok;
}

void self_player_free(struct self_player *self) {
    engine_free(&self->engine);
    history_free(&self->history);
}
