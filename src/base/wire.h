/* A compact byte format for the journal and for messages between ranks: whole numbers in base 128,
 * low digits first, and runs of bytes behind their length. */
#pragma once

#include "base/text.h"

#include <stdint.h>

void wire_put_uint(struct text *out, uint64_t value);
void wire_put_int(struct text *out, int64_t value);
void wire_put_real(struct text *out, double value);
void wire_put_bytes(struct text *out, const void *bytes, size_t size);
void wire_put_text(struct text *out, const char *text);

/* Bytes being read. A read that fails sets `bad` and gives 0 or "", so check once at the end. */
struct wire {
    const char *at, *end;
    bool bad;
};

struct wire wire_over(const void *bytes, size_t size);

uint64_t wire_uint(struct wire *wire);
int64_t wire_int(struct wire *wire);
double wire_real(struct wire *wire);

/* A count of things that each take at least a byte, so that it is safe to allocate by. */
size_t wire_count(struct wire *wire);

/* These point into the bytes being read. */
const char *wire_bytes(struct wire *wire, size_t *size);
const char *wire_text(struct wire *wire);
