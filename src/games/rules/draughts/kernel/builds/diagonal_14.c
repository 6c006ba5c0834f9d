#include "games/rules/draughts/variant.h"

static const struct board_lines diagonal_14 = {{8, 15, 7, 1}, DIAGONALS, DIAGONALS};

#define KERNEL_WORDS 2
#define KERNEL_FAST
#define KERNEL_LINES diagonal_14
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_diagonal_14 = {KERNEL_FUNCTIONS};
