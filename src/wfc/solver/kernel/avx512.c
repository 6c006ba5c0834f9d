/* The kernels for processors with AVX-512, for those square grids on which it pays. */
#include "base/cpu.h"

#if CPU_HAS_FAST_PATH
#define KERNEL_FAST 1
#define KERNEL_AVX512 1
#include "wfc/solver/kernel/instances.h"

// clang-format off
OBSERVE_INSTANCE(one, WAVE_ONE_WORD)
OBSERVE_INSTANCE(two, WAVE_TWO_WORDS)
OBSERVE_INSTANCE(wide, WAVE_WIDE)

PROPAGATE_INSTANCE(one, WAVE_ONE_WORD, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(two, WAVE_TWO_WORDS, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(sample_one, WAVE_ONE_WORD, WAVE_BY_BYTES, 4)
PROPAGATE_INSTANCE(sample_two, WAVE_TWO_WORDS, WAVE_BY_BYTES, 4)
PROPAGATE_INSTANCE(sample_four, WAVE_FOUR_WORDS, WAVE_BY_CACHE, 4)
PROPAGATE_INSTANCE(sample_wide, WAVE_WIDE, WAVE_BY_FACES, 4)

const struct avx512_kernels wfc_avx512_kernels = {
    .narrow = {
        KERNEL_ENTRY(WAVE_BY_CACHE, one, one, one),
        KERNEL_ENTRY(WAVE_BY_CACHE, two, two, two),
    },
    .samples = {
        KERNEL_ENTRY(WAVE_BY_BYTES, one, sample_one, sample_one),
        KERNEL_ENTRY(WAVE_BY_BYTES, two, sample_two, sample_two),
        KERNEL_ENTRY(WAVE_BY_CACHE, wide, sample_four, sample_four),
        KERNEL_ENTRY(WAVE_BY_FACES, wide, sample_wide, sample_wide),
    },
};
// clang-format on
#endif
