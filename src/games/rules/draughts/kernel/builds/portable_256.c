#define KERNEL_WORDS 4
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_portable_256 = {KERNEL_FUNCTIONS};
