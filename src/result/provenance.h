/* The parts of a result file that say what was run, and by what. */
#pragma once

#include "experiment/experiment.h"
#include "hdf5/reader.h"
#include "result/course.h"

struct provenance {
    const char *command; /* as typed */
    int threads, ranks, shards;
    const struct course *course; /* NULL for a plain run */
};

/* Writes /experiment, /inputs, /input_bytes, /provenance and any /course. */
void provenance_write(struct writer *writer, const struct experiment *experiment,
                      const struct provenance *provenance);

/* Reads back what it takes to set the experiment up again; `origin` lives in `arena`. */
bool provenance_read_origin(struct reader *reader, struct arena *arena, struct origin *origin,
                            struct error *err);
