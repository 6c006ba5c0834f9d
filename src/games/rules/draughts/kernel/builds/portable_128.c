#define KERNEL_WORDS 2
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_portable_128 = {KERNEL_FUNCTIONS};
