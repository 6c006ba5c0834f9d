#define KERNEL_WORDS 1
#include "games/rules/draughts/kernel/kernel.h"

const struct draughts_kernel kernel_portable_64 = {KERNEL_FUNCTIONS};
