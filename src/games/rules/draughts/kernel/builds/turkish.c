#include "games/rules/draughts/variant.h"

static const struct movement turkish = {
    .priority = {.per_piece = 1},
    .lines = {{10, 9, 8, 1}, ORTHOGONALS, ORTHOGONALS},
    .landing = LANDING_ANY,
    .crowning = CROWNING_END,
    .flying = true,
    .men_capture_kings = true,
    .lift_at_once = true,
};

#define KERNEL_WORDS 2
#define KERNEL_FAST
#define KERNEL_MOVEMENT turkish
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_turkish = {KERNEL_FUNCTIONS};
