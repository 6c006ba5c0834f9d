#include "hdf5/writer.h"

#include "base/file.h"
#include "base/mem.h"
#include "hdf5/chunk.h"
#include "hdf5/h5.h"
#include "hdf5/reader.h"

#include <aio.h>
#include <errno.h>
#include <fcntl.h>
#include <hdf5_hl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 18,
    SYNC_STEP = 1 << 22,    /* bytes written before the disk is set to work */
    LEAST_COMPRESSED = 2048 /* a smaller dataset is smaller than a chunk index */
};

/* A chunk is filled, then compressed, then written, and then waits to be filled again. */
struct queued_chunk {
    struct queued_chunk *next;
    struct stream *stream;
    hsize_t offset, end; /* in numbers */
    struct text bytes;
};

struct stream {
    struct writer *writer;
    struct stream *next, *first_column;
    const char *group, *path, *draft;
    enum field_type type;
    size_t item_size;
    hid_t dataset;
    struct text pending;                 /* less than a chunk */
    hsize_t queued;                      /* numbers that have left `pending` */
    struct queued_chunk *filled, *spare; /* latest first */
    struct names codes;
};

struct writer {
    struct arena arena;
    const char *path, *temporary;
    hid_t file, links, text_type;
    bool failed;
    int cause; /* errno at the first failure */
    struct stream *streams, **last_stream;
    size_t stream_count;
    struct names groups;
    struct queued_chunk *to_compress, *to_write; /* each stream's are in order */
    struct aiocb sync;                           /* of the temporary file, in the background */
    bool syncing;
    size_t unsynced;
};

/* Every HDF5 call that can fail goes through here. Calls on the invalid id of a failed one fail
 * harmlessly in turn. */
static hid_t note_failure(struct writer *writer, hid_t result) {
    if (result < 0 && !writer->failed) {
        writer->failed = true;
        writer->cause = errno ? errno : EIO;
    }
    return result;
}

/* Properties for a file or group: members keep their order, and no times are stored. */
static hid_t ordered(hid_t class) {
    hid_t properties = H5Pcreate(class);
    H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    H5Pset_obj_track_times(properties, 0);
    return properties;
}

static void make_group(struct writer *writer, const char *group) {
    if (!*group || strcmp(group, "/") == 0 || names_find(&writer->groups, group) != NAMES_ABSENT)
        return;
    make_group(writer, path_folder(&writer->arena, group));
    names_add(&writer->groups, group);
    hid_t properties = ordered(H5P_GROUP_CREATE);
    note_failure(writer,
                 H5Gclose(note_failure(writer, H5Gcreate2(writer->file, group, writer->links,
                                                          properties, H5P_DEFAULT))));
    H5Pclose(properties);
}

/* A scalar if `count` is NULL. */
static void attribute(struct writer *writer, const char *object, const char *name, hid_t type,
                      const hsize_t *count, const void *values) {
    hid_t space = count ? H5Screate_simple(1, count, NULL) : H5Screate(H5S_SCALAR);
    hid_t made = note_failure(writer, H5Acreate_by_name(writer->file, object, name, type, space,
                                                        H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    note_failure(writer, H5Awrite(made, type, values));
    note_failure(writer, H5Aclose(made));
    H5Sclose(space);
}

void writer_text(struct writer *writer, const char *group, const char *name, const char *value) {
    struct text utf8 = {0}; /* a path or a command line may be any bytes */
    text_add_decoded(&utf8, value, strlen(value));
    make_group(writer, group);
    attribute(writer, group, name, writer->text_type, NULL, &utf8.bytes);
    text_free(&utf8);
}

void writer_int(struct writer *writer, const char *group, const char *name, int64_t value) {
    make_group(writer, group);
    attribute(writer, group, name, H5T_NATIVE_INT64, NULL, &value);
}

/* Chunked, filtered and growable if `chunk` is not 0. It is moved to its path at the end, so that
 * columns are listed in the order of their streams, whichever filled a chunk first. Until then it
 * needs a name: HDF5 1.10 loses an anonymous dataset's header when its cache overflows. */
static void make_dataset(struct stream *stream, hid_t type, hsize_t count, hsize_t chunk) {
    struct writer *writer = stream->writer;
    const hsize_t unlimited = H5S_UNLIMITED;
    hid_t space = H5Screate_simple(1, &count, chunk ? &unlimited : NULL);
    hid_t properties = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(properties, 0);
    if (chunk) {
        H5Pset_chunk(properties, 1, &chunk);
        H5Pset_shuffle(properties);
        H5Pset_deflate(properties, 1);
    }
    stream->dataset = note_failure(writer, H5Dcreate2(writer->file, stream->draft, type, space,
                                                      writer->links, properties, H5P_DEFAULT));
    H5Pclose(properties);
    H5Sclose(space);
}

static void write_whole(struct stream *stream, hid_t type, hsize_t count, const void *values) {
    make_dataset(stream, type, count, 0);
    hid_t transfer = h5_transfer();
    if (count)
        note_failure(stream->writer,
                     H5Dwrite(stream->dataset, type, H5S_ALL, H5S_ALL, transfer, values));
    H5Pclose(transfer);
}

/* Moves the first chunk of one list to the front of another. */
static struct queued_chunk *move_chunk(struct queued_chunk **from, struct queued_chunk **to) {
    struct queued_chunk *chunk = *from;
    *from = chunk->next;
    chunk->next = *to;
    return *to = chunk;
}

static void free_chunks(struct queued_chunk *chunk) {
    for (struct queued_chunk *next; chunk; chunk = next) {
        next = chunk->next;
        text_free(&chunk->bytes);
        free(chunk);
    }
}

/* Makes a chunk of what is pending. A dataset's first chunk sets the size of them all. */
static void queue_chunk(struct stream *stream) {
    hsize_t count = stream->pending.size / stream->item_size;
    size_t padding = stream->queued ? CHUNK_BYTES - stream->pending.size : 0;
    memset(text_extend(&stream->pending, padding), 0, padding);
    if (!stream->spare)
        stream->spare = mem_alloc(1, sizeof *stream->spare);
    struct queued_chunk *chunk = move_chunk(&stream->spare, &stream->filled);
    struct text spare = chunk->bytes;
    *chunk = (struct queued_chunk){chunk->next, stream, stream->queued, stream->queued + count,
                                   stream->pending};
    stream->pending = spare;
    text_truncate(&stream->pending, 0);
    stream->queued += count;
}

void writer_gather(struct writer *writer) {
    while (writer->to_write)
        move_chunk(&writer->to_write, &writer->to_write->stream->spare);
    writer->to_write = writer->to_compress;
    writer->to_compress = NULL;
    for (struct stream *stream = writer->streams; stream; stream = stream->next)
        while (stream->filled)
            move_chunk(&stream->filled, &writer->to_compress);
}

void writer_compress(struct writer *writer) {
    for (struct queued_chunk *chunk = writer->to_compress; chunk; chunk = chunk->next) {
#pragma omp task
        chunk_compress(&chunk->bytes, chunk->stream->item_size);
    }
}

/* The system tells of a failure only once, so the commit's own sync would not see this one's. */
static void end_sync(struct writer *writer) {
    if (!writer->syncing)
        return;
    while (aio_error(&writer->sync) == EINPROGRESS)
        aio_suspend((const struct aiocb *[]){&writer->sync}, 1, NULL);
    errno = aio_error(&writer->sync);
    note_failure(writer, aio_return(&writer->sync));
    writer->syncing = false;
}

/* Keeps the disk at work, so that the commit has little to wait for. */
static void start_sync(struct writer *writer) {
    if (writer->unsynced < SYNC_STEP ||
        (writer->syncing && aio_error(&writer->sync) == EINPROGRESS))
        return;
    end_sync(writer);
    writer->unsynced = 0;
    writer->syncing = aio_fsync(O_DSYNC, &writer->sync) == 0;
}

void writer_store(struct writer *writer) {
    for (const struct queued_chunk *chunk = writer->to_write; chunk && !writer->failed;
         chunk = chunk->next) {
        struct stream *stream = chunk->stream;
        if (chunk->offset == 0)
            make_dataset(stream, h5_memory_type(stream->type), 0, chunk->end);
        note_failure(writer, H5Dset_extent(stream->dataset, &chunk->end));
        note_failure(writer, H5Dwrite_chunk(stream->dataset, H5P_DEFAULT, 0, &chunk->offset,
                                            chunk->bytes.size, chunk->bytes.bytes));
        writer->unsynced += chunk->bytes.size;
    }
    start_sync(writer);
}

/* Takes every filled chunk through both of its steps, and frees it. */
static void flush(struct writer *writer) {
    for (int step = 0; step < 2; step++) {
        writer_gather(writer);
#pragma omp taskgroup
        {
            writer_compress(writer);
            writer_store(writer);
        }
    }
    writer_gather(writer);
    for (struct stream *stream = writer->streams; stream; stream = stream->next) {
        free_chunks(stream->spare);
        stream->spare = NULL;
    }
}

struct stream *writer_stream(struct writer *writer, const char *group, const char *name,
                             enum field_type type, const char *const *codes) {
    make_group(writer, group);
    struct text escaped = {0};
    h5_add_escaped(&escaped, name);
    struct stream *stream = arena_alloc(&writer->arena, 1, sizeof *stream);
    *stream =
        (struct stream){.writer = writer,
                        .group = arena_strdup(&writer->arena, group),
                        .path = path_join(&writer->arena, group, text_string(&escaped)),
                        .draft = arena_printf(&writer->arena, "draft %zu", writer->stream_count++),
                        .type = type,
                        .item_size = field_size(type),
                        .dataset = H5I_INVALID_HID};
    text_free(&escaped);
    for (; codes && *codes; codes++)
        names_add(&stream->codes, *codes);
    stream->first_column = stream;
    for (struct stream *other = writer->streams; other; other = other->next)
        if (strcmp(other->group, group) == 0)
            stream->first_column = other->first_column;
    *writer->last_stream = stream;
    writer->last_stream = &stream->next;
    return stream;
}

void stream_add_bytes(struct stream *stream, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t room = CHUNK_BYTES - stream->pending.size;
        size_t piece = size - done < room ? size - done : room;
        text_add_bytes(&stream->pending, (const char *)bytes + done, piece);
        done += piece;
        if (piece == room)
            queue_chunk(stream);
    }
}

void stream_add(struct stream *stream, union value value) {
    if (stream->type == FIELD_NAME)
        value.integer = (int64_t)names_add(&stream->codes, value.text);
    /* A narrower integer is the low bytes, which come first. */
    struct text *pending = &stream->pending;
    if (pending->size + sizeof value < pending->capacity &&
        pending->size + sizeof value < CHUNK_BYTES) {
        memcpy(pending->bytes + pending->size, &value, sizeof value);
        pending->size += stream->item_size;
    } else {
        stream_add_bytes(stream, &value, stream->item_size);
    }
}

int64_t stream_length(const struct stream *stream) {
    return (int64_t)(stream->queued + stream->pending.size / stream->item_size);
}

/* Leaves no numbers pending. */
static void stream_end(struct stream *stream) {
    if (stream->dataset < 0 && !stream->queued && stream->pending.size < LEAST_COMPRESSED)
        write_whole(stream, h5_memory_type(stream->type), (hsize_t)stream_length(stream),
                    stream->pending.bytes);
    else if (stream->pending.size)
        queue_chunk(stream);
    text_free(&stream->pending);
}

void writer_table(struct writer *writer, const struct table *table) {
    make_group(writer, table->name);
    for (size_t i = 0; i < table->column_count; i++) {
        const struct table_column *column = &table->columns[i];
        struct stream *stream =
            writer_stream(writer, table->name, column->name,
                          column->type == VALUE_REAL ? FIELD_REAL : FIELD_I64, NULL);
        if (column->type == VALUE_TEXT)
            write_whole(stream, writer->text_type, table->row_count, column->values);
        else
            stream_add_bytes(stream, column->values, table->row_count * sizeof *column->values);
        stream_end(stream);
    }
    flush(writer);
}

/* A table's first column is the dimension scale of the others, which is what xarray needs. */
static void describe_streams(struct writer *writer) {
    for (struct stream *stream = writer->streams; stream; stream = stream->next) {
        note_failure(writer, H5Lmove(writer->file, stream->draft, writer->file, stream->path,
                                     writer->links, H5P_DEFAULT));
        if (stream->codes.count)
            attribute(writer, stream->path, "names", writer->text_type,
                      &(hsize_t){stream->codes.count}, stream->codes.items);
        if (strcmp(stream->group, "/") == 0)
            continue;
        const struct stream *first = stream->first_column;
        note_failure(writer, first == stream
                                 ? H5DSset_scale(stream->dataset, NULL)
                                 : H5DSattach_scale(stream->dataset, first->dataset, 0));
    }
}

struct writer *writer_open(const char *path, struct error *err) {
    struct writer *writer = mem_alloc(1, sizeof *writer);
    writer->path = arena_strdup(&writer->arena, path);
    writer->temporary = arena_printf(&writer->arena, "%s.%d.tmp", path, (int)getpid());
    writer->last_stream = &writer->streams;

    hid_t access = h5_start(), properties = ordered(H5P_FILE_CREATE);
    /* HDF5 1.8's format has checksums on metadata, and attributes of any size. */
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    errno = 0;
    writer->file =
        note_failure(writer, H5Fcreate(writer->temporary, H5F_ACC_TRUNC, properties, access));
    H5Pclose(properties);
    H5Pclose(access);
    writer->sync = (struct aiocb){.aio_fildes = open(writer->temporary, O_WRONLY | O_CLOEXEC),
                                  .aio_sigevent.sigev_notify = SIGEV_NONE};
    writer->links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_char_encoding(writer->links, H5T_CSET_UTF8);
    writer->text_type = h5_text_type();
    writer_text(writer, "/", "format", H5_FORMAT_NAME);
    writer_int(writer, "/", "format_version", H5_FORMAT_VERSION);
    if (writer_check(writer, err))
        return writer;
    writer_abandon(writer);
    return NULL;
}

bool writer_check(const struct writer *writer, struct error *err) {
    errno = writer->cause;
    return !writer->failed || error_errno(err, ERROR_SYSTEM, "cannot write %s", writer->path);
}

/* On a full disk it may be only the closes that fail. */
static void close_file(struct writer *writer) {
    for (struct stream *stream = writer->streams; stream; stream = stream->next)
        if (stream->dataset >= 0)
            note_failure(writer, H5Dclose(stream->dataset));
    H5Pclose(writer->links);
    H5Tclose(writer->text_type);
    note_failure(writer, H5Fclose(writer->file));
    end_sync(writer);
}

static void release(struct writer *writer) {
    unlink(writer->temporary);
    for (struct stream *stream = writer->streams; stream; stream = stream->next) {
        text_free(&stream->pending);
        names_free(&stream->codes);
        free_chunks(stream->filled);
        free_chunks(stream->spare);
    }
    free_chunks(writer->to_compress);
    free_chunks(writer->to_write);
    if (writer->sync.aio_fildes >= 0)
        close(writer->sync.aio_fildes);
    names_free(&writer->groups);
    arena_free(&writer->arena);
    free(writer);
}

void writer_abandon(struct writer *writer) {
    close_file(writer);
    release(writer);
}

/* HDF5 can write a broken file and report no error, and that must not replace a whole one. */
static bool opens_again(const struct writer *writer, struct error *err) {
    struct reader *reader = reader_open(writer->temporary, err);
    bool opens = reader != NULL;
    reader_close(reader);
    return opens || error_set(err, ERROR_SYSTEM, "cannot write %s: %s", writer->path, err->message);
}

bool writer_commit(struct writer *writer, struct error *err) {
    for (struct stream *stream = writer->streams; stream; stream = stream->next)
        stream_end(stream);
    flush(writer);
    describe_streams(writer);
    close_file(writer);
    bool ok = writer_check(writer, err) && opens_again(writer, err) &&
              file_commit(writer->temporary, writer->path, err);
    release(writer);
    return ok;
}
