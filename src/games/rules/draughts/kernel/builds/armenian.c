#include "games/rules/draughts/variant.h"

static const struct board_lines armenian = {{10, 9, 8, 1}, DIAGONALS | ORTHOGONALS, ORTHOGONALS};

#define KERNEL_WORDS 2
#define KERNEL_FAST
#define KERNEL_LINES armenian
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_armenian = {KERNEL_FUNCTIONS};
