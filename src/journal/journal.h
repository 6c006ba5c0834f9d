/* An append-only file of checksummed entries. A damaged entry loses only itself: reading goes on
 * at the next whole one. */
#pragma once

#include "base/context.h"
#include "base/text.h"

#include <stdint.h>

struct journal {
    const struct context *context;
    int fd;
    char *path;
    uint64_t size;    /* up to the end of the last whole entry, once scanned */
    uint64_t damaged; /* bytes that the scan passed over, not counting a torn tail */
};

/* Makes the file if `writable` and it is absent. Close it whether or not this succeeds. */
bool journal_open(struct journal *journal, const char *path, bool writable,
                  const struct context *context, struct error *err);
void journal_close(struct journal *journal);

/* Returns whether to go on. */
typedef bool journal_visitor(void *context, uint32_t type, uint64_t offset,
                             const struct text *body);

/* Visits each whole entry in turn. Call it before the first append. */
bool journal_scan(struct journal *journal, journal_visitor *visit, void *context,
                  struct error *err);

/* Appends an entry, over any torn tail. One thread at a time. */
bool journal_append(struct journal *journal, uint32_t type, const struct text *body,
                    uint64_t *offset, struct error *err);

/* Takes back what was appended since the journal had that size. */
bool journal_cut(struct journal *journal, uint64_t size);

/* Replaces `body` with that of the entry at `offset`. Any thread. */
bool journal_read(const struct journal *journal, uint64_t offset, struct text *body,
                  struct error *err);

/* Sets the disk to work, so that journal_sync has less to wait for. Any thread. */
void journal_start_sync(const struct journal *journal);

/* Makes what has been appended survive a power cut. Any thread. */
bool journal_sync(const struct journal *journal, struct error *err);
