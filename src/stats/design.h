/* Seeded designs: rows of numbers in [0, 1), one for each factor. The caller frees them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DESIGN_MAX_FACTORS = 20 };

/* `samples` rows, with one in each of `samples` equal slices of every factor. */
double *design_latin(uint64_t seed, size_t samples, size_t factors);

/* Saltelli's scheme on a randomly shifted Sobol sequence: `samples` groups of factors + 2 rows.
 * A group is a row A, a row B, and then A with each factor in turn taken from B. More samples
 * leave the first groups as they were. */
double *design_sobol(uint64_t seed, size_t samples, size_t factors);
