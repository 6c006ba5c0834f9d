/* The processor that we run on. */
#pragma once

#include "base/text.h"

#include <stdbool.h>

#if defined(__x86_64__)
#define CPU_HAS_FAST_PATH 1
/* Marks a function that may be called only where cpu_fast_path() holds. */
#define CPU_FAST __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))
#else
#define CPU_HAS_FAST_PATH 0
#endif

/* Whether AVX2, BMI2 and POPCNT may be used. BOARDLAB_PORTABLE=1 in the environment says no.
 * Ask when setting up, not in a loop. */
bool cpu_fast_path(void);

/* Adds the model's name. */
void cpu_describe(struct text *out);
