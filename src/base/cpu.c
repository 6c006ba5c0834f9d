#include "base/cpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

bool cpu_fast_path(void) {
#if CPU_HAS_FAST_PATH
    const char *portable = getenv("BOARDLAB_PORTABLE");
    if (portable && *portable && strcmp(portable, "0") != 0)
        return false;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

void cpu_describe(struct text *out) {
    FILE *info = fopen("/proc/cpuinfo", "re");
    char line[256];
    const char *model = NULL;
    while (info && !model && fgets(line, sizeof line, info))
        if (strncmp(line, "model name", strlen("model name")) == 0)
            model = strstr(line, ": ");
    if (info)
        fclose(info);

    struct utsname system;
    if (model)
        text_add_bytes(out, model + 2, strcspn(model + 2, "\n"));
    else
        text_add(out, uname(&system) == 0 ? system.machine : "unknown");
}
