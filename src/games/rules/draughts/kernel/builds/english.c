#include "games/rules/draughts/variant.h"

static const struct movement english = {
    .lines = {{6, 11, 5, 1}, DIAGONALS, DIAGONALS},
    .landing = LANDING_NEXT,
    .crowning = CROWNING_STOP,
    .men_capture_kings = true,
};

#define KERNEL_FAST
#define KERNEL_MOVEMENT english
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_english = {KERNEL_FUNCTIONS};
