#include "base/avx512.h"

#include <stdlib.h>
#include <string.h>

bool cpu_avx512_path(void) {
#if CPU_HAS_FAST_PATH
    const char *off = getenv("BOARDLAB_NO_AVX512");
    if (!cpu_fast_path() || (off && *off && strcmp(off, "0") != 0))
        return false;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vpopcntdq");
#else
    return false;
#endif
}
