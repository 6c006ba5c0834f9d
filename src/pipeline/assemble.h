/* Builds a result file from a block index, in order of point and trial. */
#pragma once

#include "journal/block_index.h"
#include "result/provenance.h"

enum { ASSEMBLY_MOST_THREADS = 32 }; /* more would only wait for the slowest lane */

/* What limits the gain from more threads, in seconds of processor time. */
struct assembly_times {
    double rounds;  /* the calling thread's, while the trials pass */
    double longest; /* of the lane that took the most, summed over the rounds */
    double summaries, metrics, digest, file; /* of those lanes */
    double waiting; /* by the wall clock, for the whole file to reach the disk */
};

/* Uses each point's unbroken run of first trials. If those fall short, fails unless `partial`, and
 * otherwise marks the file as unfinished. `times` may be NULL. */
bool assemble(const struct experiment *experiment, struct block_index *blocks, const char *path,
              const struct provenance *provenance, bool partial, struct assembly_times *times,
              struct error *err);
