#define KERNEL_WORDS 1
#define KERNEL_FAST
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_fast_64 = {KERNEL_FUNCTIONS};
