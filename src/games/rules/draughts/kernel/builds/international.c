#include "games/rules/draughts/variant.h"

static const struct movement international = {
    .priority = {.per_piece = 1},
    .lines = {{6, 11, 5, 1}, DIAGONALS, DIAGONALS},
    .landing = LANDING_ANY,
    .crowning = CROWNING_END,
    .flying = true,
    .backward_capture = true,
    .men_capture_kings = true,
};

#define KERNEL_FAST
#define KERNEL_MOVEMENT international
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_international = {KERNEL_FUNCTIONS};
