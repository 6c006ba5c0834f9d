#include "games/rules/draughts/variant.h"

static const struct board_lines diagonal_12 = {{7, 13, 6, 1}, DIAGONALS, DIAGONALS};

#define KERNEL_WORDS 2
#define KERNEL_FAST
#define KERNEL_LINES diagonal_12
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_diagonal_12 = {KERNEL_FUNCTIONS};
