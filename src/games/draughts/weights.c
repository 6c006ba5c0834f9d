#include "games/draughts/weights.h"

static const struct weights standard = {
    .full = {0, 20, 40, 0, 8, 10, 5, 0, 4, -3, -3, 2, 2, 0, 2, 20, 5, -5, 0},
    .bare = {20, 20, 80, 3, 0, 30, 15, 5, 4, -3, -3, 2, 2, 0, 2, 30, 5, -5, 0},
};

static const struct weights short_kings = {
    .full = {-10, -80, 4, -10, 24, 9, 0, -4, -3, 4, -3, 6, 1, 4, 2, -5, 20, -13, 1},
    .bare = {15, 0, 26, 4, 7, 40, 23, 12, -3, -12, 2, 1, 1, 3, 2, 20, 5, -7, 2},
};

static const struct weights giveaway = {
    .full = {159, 66, 4, -3, -8, -55, -63, 9, 0, -16, 1, -23, 0, -9, -10, 4, -48, 15, 4},
    .bare = {40, 184, 46, -2, -8, -6, 8, -1, 6, 2, 0, 23, -8, 35, -11, -14, 45, -4, 15},
};

const struct weights *weights_for(const struct draughts_rules *rules) {
    return rules->goal == GOAL_GIVEAWAY ? &giveaway
           : rules->king == KING_SHORT  ? &short_kings
                                        : &standard;
}
