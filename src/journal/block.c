#include "journal/block.h"

enum { LARGEST_TOGETHER = 512 << 10, LEAST_LIMIT = 16 << 10 };

size_t block_size_limit(size_t parts) {
    return LARGEST_TOGETHER / parts > LEAST_LIMIT ? LARGEST_TOGETHER / parts : LEAST_LIMIT;
}

void block_write(struct text *out, const struct block *block) {
    wire_put_uint(out, block->manifest);
    wire_put_uint(out, block->point);
    wire_put_uint(out, block->part);
    wire_put_uint(out, block->repeat);
    wire_put_uint(out, block->first);
    wire_put_uint(out, block->count);
    wire_put_real(out, block->seconds);
    wire_put_real(out, block->cpu_seconds);
    text_add_bytes(out, block->records.at, (size_t)(block->records.end - block->records.at));
}

bool block_read(const char *bytes, size_t size, struct block *block) {
    struct wire wire = wire_over(bytes, size);
    block->manifest = wire_uint(&wire);
    block->point = wire_uint(&wire);
    block->part = wire_uint(&wire);
    block->repeat = wire_uint(&wire);
    block->first = wire_uint(&wire);
    block->count = wire_uint(&wire);
    block->seconds = wire_real(&wire);
    block->cpu_seconds = wire_real(&wire);
    block->records = wire;
    block->reversed = false;
    return !wire.bad && block->count > 0 && block->first < UINT64_MAX - block->count;
}
