#define KERNEL_WORDS 2
#define KERNEL_FAST
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_fast_128 = {KERNEL_FUNCTIONS};
