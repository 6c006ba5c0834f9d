/* Progress on standard error: a bar on a terminal, and now and then a plain line in a log. */
#pragma once

#include "run/schedule.h"

struct progress {
    const char *name, *noun;
    bool quiet, terminal;
    double start, done_at_start;
    double next_time; /* of the next line */
};

struct progress progress_start(const char *name, const char *noun, struct tally tally, bool quiet);

/* Cheap when no line is due. */
void progress_update(struct progress *progress, struct tally tally);

void progress_end(const struct progress *progress, struct tally tally);
