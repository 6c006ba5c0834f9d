#include "games/rules/draughts/variant.h"

static const struct board_lines diagonal_10 = {{6, 11, 5, 1}, DIAGONALS, DIAGONALS};

#define KERNEL_WORDS 1
#define KERNEL_FAST
#define KERNEL_LINES diagonal_10
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_diagonal_10 = {KERNEL_FUNCTIONS};
