/* Trials in a result file: records go in as rows and arrays, and come back out the same. */
#pragma once

#include "base/hash.h"
#include "hdf5/reader.h"
#include "hdf5/writer.h"
#include "table/slice.h"

/* Slices go in in order of point and trial. Each is first announced, on the writer's thread and
 * while nothing is being added, and then added to every lane. A lane is a table, an array or the
 * digest, and different lanes may be on different threads. Finishing frees the sink and returns the
 * digest. */
enum { TRIAL_SINK_DIGEST = RECORD_MAX_TABLES + RECORD_MAX_ARRAYS, TRIAL_SINK_LANES };
struct trial_sink *trial_sink_new(struct writer *writer, const struct schema *schema);
void trial_sink_announce(struct trial_sink *sink, const struct slice *slice);
void trial_sink_add(struct trial_sink *sink, size_t lane, const struct slice *slice);
struct hash128 trial_sink_finish(struct trial_sink *sink);

/* Reads trials back, fastest in order. Fields that the file lacks read as 0, NaN or "". */
struct trial_source *trial_source_new(struct reader *reader, const struct schema *schema);
void trial_source_free(struct trial_source *source);

/* Goes to the start of a point. */
bool trial_source_seek(struct trial_source *source, size_t point, struct error *err);

/* The record of `trial`, which must be later than the last one read since the seek. It is valid
 * until the next call, and empty if the file has no such trial. */
const struct record *trial_source_read(struct trial_source *source, uint64_t trial,
                                       struct error *err);

/* Where the record last read starts, as the number of a row of the file's first table. */
size_t trial_source_first_row(const struct trial_source *source);
