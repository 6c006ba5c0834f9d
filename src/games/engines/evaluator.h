/* What a search's leaves are worth: by the game's own evaluation, or by a learned one. */
#pragma once

#include "games/engines/engine.h"
#include "games/learned/network.h"

struct evaluator {
    const struct game *game;
    struct evaluation evaluation;
    const struct network *network;
    struct feature_memory memory;
};

static inline void evaluator_start(struct evaluator *evaluator,
                                   const struct search_request *request) {
    evaluator->game = request->history->game;
    evaluator->evaluation = request->player->evaluation;
    evaluator->network = request->player->network;
    if (evaluator->network)
        network_start(evaluator->network, &evaluator->memory);
}

/* As ops.score. */
static inline int evaluator_score(struct evaluator *evaluator, const struct position *position) {
    const struct game *game = evaluator->game;
    const struct network *network = evaluator->network;
    if (!network)
        return game->ops.score(game, position, &evaluator->evaluation);
    enum game_result result = game->ops.end(game, position).result;
    return result == GAME_ONGOING ? network->score(network, &evaluator->memory, position)
                                  : game_result_score(result);
}

/* As ops.score_after. */
static inline int evaluator_score_after(struct evaluator *evaluator,
                                        const struct position *position, const struct move *move) {
    const struct game *game = evaluator->game;
    if (!evaluator->network)
        return game->ops.score_after(game, position, move, &evaluator->evaluation);
    struct position next;
    game->ops.play(game, position, move, &next);
    return evaluator_score(evaluator, &next);
}
