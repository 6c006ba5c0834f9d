#include "games/rules/draughts/variant.h"

static const struct board_lines frisian = {{7, 13, 6, 1}, DIAGONALS, DIAGONALS | ORTHOGONALS};

#define KERNEL_WORDS 1
#define KERNEL_FAST
#define KERNEL_LINES frisian
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_frisian = {KERNEL_FUNCTIONS};
