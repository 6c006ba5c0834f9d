#include "hdf5/chunk.h"

#include "base/deflate.h"

#include <assert.h>

/* Inlined for each size, so that the loop is vectorised. */
static inline void shuffle(char *restrict out, const char *restrict in, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++)
        for (size_t byte = 0; byte < size; byte++)
            out[byte * count + i] = in[i * size + byte];
}

void chunk_compress(struct text *chunk, size_t item_size) {
    assert(item_size == 1 || item_size == 2 || item_size == 4 || item_size == 8);
    assert(chunk->size % item_size == 0);
    size_t size = chunk->size;
    struct text planes = {0};
    text_extend(&planes, size);
    if (item_size == 2)
        shuffle(planes.bytes, chunk->bytes, size / 2, 2);
    else if (item_size == 4)
        shuffle(planes.bytes, chunk->bytes, size / 4, 4);
    else if (item_size == 8)
        shuffle(planes.bytes, chunk->bytes, size / 8, 8);
    else
        shuffle(planes.bytes, chunk->bytes, size, 1);
    text_truncate(chunk, 0);
    deflate_add(chunk, &planes);
    text_free(&planes);
}
