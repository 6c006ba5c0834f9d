#include "games/rules/draughts/variant.h"

static const struct board_lines turkish = {{10, 9, 8, 1}, ORTHOGONALS, ORTHOGONALS};

#define KERNEL_WORDS 2
#define KERNEL_FAST
#define KERNEL_LINES turkish
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_turkish = {KERNEL_FUNCTIONS};
