#include "store/chunk.h"

#include "base/mem.h"

#include <libdeflate.h>
#include <stdlib.h>

/* Inlined for each size, so that the loop is vectorised. */
static inline void shuffle(char *restrict out, const char *restrict in, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++)
        for (size_t byte = 0; byte < size; byte++)
            out[byte * count + i] = in[i * size + byte];
}

void chunk_compress(struct text *chunk, size_t item_size) {
    size_t size = chunk->size;
    char *planes = mem_alloc(size, 1);
    if (item_size == 2)
        shuffle(planes, chunk->bytes, size / 2, 2);
    else if (item_size == 4)
        shuffle(planes, chunk->bytes, size / 4, 4);
    else
        shuffle(planes, chunk->bytes, size / item_size, item_size);

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        mem_exhausted();
    /* A zlib stream: HDF5 would store raw deflate too, and then fail to read it. */
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    text_truncate(chunk, 0);
    char *packed = text_extend(chunk, room);
    text_truncate(chunk, libdeflate_zlib_compress(compressor, planes, size, packed, room));
    libdeflate_free_compressor(compressor);
    free(planes);
}
