/* What identifies this build. The definition is written by cmake/WriteBuildInfo.cmake. */
#pragma once

struct build_info {
    const char *version;
    const char *commit;
    const char *compiler;
    const char *flags;
    const char *id; /* hash of the sources, the compiler and the flags */
};

extern const struct build_info build_info;
