#include "journal/journal.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/mem.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char MAGIC[4] = FILE_JOURNAL_MARK;

enum { SEARCH_STEP = 1 << 14 };

/* It has a checksum of its own, so that a damaged size is never believed. */
struct header {
    char magic[4];
    uint32_t type;
    uint64_t size, body_hash, header_hash;
};

enum reading { WHOLE, BROKEN, FAILED };

static uint64_t hash_of_header(const struct header *header) {
    return hash64(header, offsetof(struct header, header_hash));
}

static enum reading read_at(int fd, void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(fd, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return got < 0 ? FAILED : BROKEN;
        done += (size_t)got;
    }
    return WHOLE;
}

static enum reading read_entry(int fd, uint64_t offset, uint64_t end, uint32_t *type,
                               struct text *body) {
    struct header header;
    enum reading reading = read_at(fd, &header, sizeof header, offset);
    if (reading != WHOLE)
        return reading;
    if (memcmp(header.magic, MAGIC, sizeof MAGIC) != 0 ||
        header.header_hash != hash_of_header(&header) || header.size > end - offset)
        return BROKEN;
    *type = header.type;
    text_truncate(body, 0);
    reading = read_at(fd, text_extend(body, header.size), header.size, offset + sizeof header);
    return reading == WHOLE && hash64(body->bytes, body->size) != header.body_hash ? BROKEN
                                                                                   : reading;
}

/* The next place from `offset` on where an entry might start; `end` if there is none. */
static uint64_t find_magic(int fd, uint64_t offset, uint64_t end) {
    char window[SEARCH_STEP + sizeof MAGIC - 1];
    for (; offset < end; offset += SEARCH_STEP) {
        ssize_t got = pread(fd, window, sizeof window, (off_t)offset);
        const char *found = got > 0 ? memmem(window, (size_t)got, MAGIC, sizeof MAGIC) : NULL;
        if (found)
            return offset + (uint64_t)(found - window);
    }
    return end;
}

bool journal_open(struct journal *journal, const char *path, bool writable,
                  const struct context *context, struct error *err) {
    *journal = (struct journal){.context = context, .path = mem_strdup(path)};
    journal->fd = open(path, O_CLOEXEC | (writable ? O_RDWR | O_CREAT : O_RDONLY), 0666);
    return journal->fd >= 0 || error_errno(err, file_error_kind(), "cannot open %s", path);
}

void journal_close(struct journal *journal) {
    if (journal->path && journal->fd >= 0)
        close(journal->fd);
    free(journal->path);
    *journal = (struct journal){0};
}

bool journal_scan(struct journal *journal, journal_visitor *visit, void *context,
                  struct error *err) {
    struct stat status;
    enum reading reading = fstat(journal->fd, &status) == 0 ? WHOLE : FAILED;
    struct text body = {0};
    for (uint64_t at = 0; reading != FAILED && at < (uint64_t)status.st_size &&
                          !context_cancelled(journal->context);) {
        uint32_t type;
        reading = read_entry(journal->fd, at, (uint64_t)status.st_size, &type, &body);
        if (reading == WHOLE) {
            if (!visit(context, type, at, &body))
                break;
            journal->damaged += at - journal->size;
            journal->size = at += sizeof(struct header) + body.size;
        } else if (reading == BROKEN) {
            at = find_magic(journal->fd, at + 1, (uint64_t)status.st_size);
        }
    }
    bool ok = reading != FAILED || error_errno(err, ERROR_SYSTEM, "cannot read %s", journal->path);
    text_free(&body);
    return ok && context_check(journal->context, err);
}

bool journal_append(struct journal *journal, uint32_t type, const struct text *body,
                    uint64_t *offset, struct error *err) {
    struct header header = {
        .type = type, .size = body->size, .body_hash = hash64(body->bytes, body->size)};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    header.header_hash = hash_of_header(&header);
    if (lseek(journal->fd, (off_t)journal->size, SEEK_SET) < 0 ||
        !file_write_all(journal->fd, &header, sizeof header) ||
        !file_write_all(journal->fd, body->bytes, body->size))
        return error_errno(err, ERROR_SYSTEM, "cannot write %s", journal->path);
    *offset = journal->size;
    journal->size += sizeof header + body->size;
    return true;
}

void journal_start_sync(const struct journal *journal) {
    sync_file_range(journal->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool journal_cut(struct journal *journal, uint64_t size) {
    journal->size = size;
    return ftruncate(journal->fd, (off_t)size) == 0;
}

bool journal_read(const struct journal *journal, uint64_t offset, struct text *body,
                  struct error *err) {
    uint32_t type;
    enum reading reading = read_entry(journal->fd, offset, UINT64_MAX, &type, body);
    if (reading == BROKEN)
        errno = EIO;
    return reading == WHOLE || error_errno(err, ERROR_SYSTEM, "cannot read %s", journal->path);
}

bool journal_sync(const struct journal *journal, struct error *err) {
    return fdatasync(journal->fd) == 0 || errno == EINVAL ||
           error_errno(err, ERROR_SYSTEM, "cannot write %s", journal->path);
}
