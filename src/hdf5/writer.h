/* Writes a result file under a temporary name. Use from one thread, except that any may add to a
 * stream that no other is using. A failure is remembered, and reported by writer_check and
 * writer_commit. */
#pragma once

#include "base/error.h"
#include "table/record.h"

/* The caller must be the only one writing `path`. Chunks are compressed as OpenMP tasks, so within
 * a parallel region the other threads share that work. */
struct writer *writer_open(const char *path, struct error *err);

/* Both free the writer. Only a whole file ever gets the name `path`. */
bool writer_commit(struct writer *writer, struct error *err);
void writer_abandon(struct writer *writer);

bool writer_check(const struct writer *writer, struct error *err);

/* Streams hold their numbers until the commit, unless these three are called in rounds, which keeps
 * the memory from growing with the file. writer_gather takes the chunks that have been filled, and
 * no stream may be in use meanwhile. writer_compress makes tasks of them, which must end within the
 * round. writer_store writes the chunks of the round before. */
void writer_gather(struct writer *writer);
void writer_compress(struct writer *writer);
void writer_store(struct writer *writer);

/* Attributes of a group, which is made if need be. */
void writer_text(struct writer *writer, const char *group, const char *name, const char *value);
void writer_int(struct writer *writer, const char *group, const char *name, int64_t value);

/* No stream may be in use meanwhile. */
void writer_table(struct writer *writer, const struct table *table);

/* A dataset that is written a piece at a time: a column of a table, or, with the group "/", a flat
 * array. The writer owns it. `codes` is as in struct field. */
struct stream *writer_stream(struct writer *writer, const char *group, const char *name,
                             enum field_type type, const char *const *codes);

void stream_add(struct stream *stream, union value value);

/* Adds `size` bytes that hold numbers of the stream's type. */
void stream_add_bytes(struct stream *stream, const void *bytes, size_t size);

/* The count of numbers added. */
int64_t stream_length(const struct stream *stream);
