/* The second fast path, above that of cpu.h: AVX-512 as Ice Lake and Zen 4 have it. */
#pragma once

#include "base/cpu.h"

#if CPU_HAS_FAST_PATH
/* Marks a function that may be called only where cpu_avx512_path() holds. */
#define CPU_AVX512                                                                                 \
    __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt,avx512f,avx512vl,avx512bw,avx512dq,"         \
                          "avx512vbmi,avx512vbmi2,avx512vpopcntdq")))
#endif

/* Never true unless cpu_fast_path() is. BOARDLAB_NO_AVX512=1 in the environment says no. */
bool cpu_avx512_path(void);
