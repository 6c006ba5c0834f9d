/* A kernel for every problem, as the table that KERNEL_TABLE names. Hexagons and cubes share those
 * of six sides. */
#pragma once

#include "wfc/solver/kernel/instances.h"

// clang-format off
OBSERVE_INSTANCE(one, WAVE_ONE_WORD)
OBSERVE_INSTANCE(two, WAVE_TWO_WORDS)
OBSERVE_INSTANCE(wide, WAVE_WIDE)

PROPAGATE_INSTANCE(one_4, WAVE_ONE_WORD, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(one_6, WAVE_ONE_WORD, WAVE_BY_CACHE, 6)
PROPAGATE_INSTANCE(two_4, WAVE_TWO_WORDS, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(two_6, WAVE_TWO_WORDS, WAVE_BY_CACHE, 6)
PROPAGATE_INSTANCE(four_4, WAVE_FOUR_WORDS, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(four_6, WAVE_FOUR_WORDS, WAVE_BY_CACHE, 6)
PROPAGATE_INSTANCE(wide_4, WAVE_WIDE, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(wide_6, WAVE_WIDE, WAVE_BY_CACHE, 6)
PROPAGATE_INSTANCE(sample_one, WAVE_ONE_WORD, WAVE_BY_BYTES, 4)
PROPAGATE_INSTANCE(sample_two, WAVE_TWO_WORDS, WAVE_BY_BYTES, 4)
PROPAGATE_INSTANCE(sample_eight, WAVE_EIGHT_WORDS, WAVE_BY_LOSSES, 4)
PROPAGATE_INSTANCE(counting, WAVE_WIDE, WAVE_BY_COUNTS, 4)

const struct general_kernels KERNEL_TABLE = {
    .four_sides = {
        KERNEL_ENTRY(WAVE_BY_CACHE, one, one_4, one_4),
        KERNEL_ENTRY(WAVE_BY_CACHE, two, two_4, two_4),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, four_4, four_4),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, wide_4, wide_4),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, wide_4, wide_4),
    },
    .six_sides = {
        KERNEL_ENTRY(WAVE_BY_CACHE, one, one_6, one_6),
        KERNEL_ENTRY(WAVE_BY_CACHE, two, two_6, two_6),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, four_6, four_6),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, wide_6, wide_6),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, wide_6, wide_6),
    },
    .samples = {
        KERNEL_ENTRY(WAVE_BY_BYTES, one, sample_one, sample_one),
        KERNEL_ENTRY(WAVE_BY_BYTES, two, sample_two, sample_two),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, four_4, four_4),
        KERNEL_ENTRY(WAVE_BY_LOSSES, wide, sample_eight, wide_4),
        KERNEL_ENTRY(WAVE_BY_COUNTS, wide, counting, wide_4),
    },
};
// clang-format on
