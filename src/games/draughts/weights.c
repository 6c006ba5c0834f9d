#include "games/draughts/weights.h"

static const struct weights standard = {
    .full = {0, 20, 40, 0, 8, 10, 5, 0, 4, -3, -3, 2, 2, 0, 2, 20, 5, -5, 0},
    .bare = {20, 20, 80, 3, 0, 30, 15, 5, 4, -3, -3, 2, 2, 0, 2, 30, 5, -5, 0},
};

static const struct weights giveaway = {
    .full = {100, 100, 0, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0},
    .bare = {100, 100, 0, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0},
};

const struct weights *weights_for(const struct draughts_rules *rules) {
    return rules->goal == GOAL_GIVEAWAY ? &giveaway : &standard;
}
