#include "games/rules/draughts/variant.h"

static const struct movement russian = {
    .lines = {{6, 11, 5, 1}, DIAGONALS, DIAGONALS},
    .landing = LANDING_ANY,
    .crowning = CROWNING_CONTINUE,
    .flying = true,
    .backward_capture = true,
    .men_capture_kings = true,
};

#define KERNEL_FAST
#define KERNEL_MOVEMENT russian
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_russian = {KERNEL_FUNCTIONS};
