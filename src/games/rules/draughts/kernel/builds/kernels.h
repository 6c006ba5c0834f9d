/* The generator is one source, kernel.h, compiled once for each of these. */
#pragma once

#include "games/rules/draughts/variant.h"

/* With the movement as a constant. They also play other boards and goals that move alike. */
extern const struct draughts_kernel kernel_international, kernel_english, kernel_russian,
    kernel_turkish;

/* With the lines of the board as constants, and the other rules read at run time. */
extern const struct draughts_kernel kernel_diagonal_10, kernel_diagonal_12, kernel_diagonal_14;
extern const struct draughts_kernel kernel_frisian, kernel_armenian;

/* With the movement read at run time, by the bits in a set. */
extern const struct draughts_kernel kernel_fast_64, kernel_fast_128;
extern const struct draughts_kernel kernel_portable_64, kernel_portable_128, kernel_portable_256;
