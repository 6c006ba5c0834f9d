#include "base/deflate.h"

#include "base/mem.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

void deflate_add(struct text *out, const struct text *plain) {
    size_t room = plain->size + plain->size / 8 + ISAL_DEF_MAX_HDR_SIZE;
    assert(room <= UINT32_MAX);
    struct isal_zstream stream = {0};
    isal_deflate_stateless_init(&stream);
    stream.gzip_flag = IGZIP_ZLIB;
    stream.level = 2;
    stream.level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream.level_buf = mem_alloc(stream.level_buf_size, 1);
    stream.next_in = (uint8_t *)plain->bytes;
    stream.avail_in = (uint32_t)plain->size;
    stream.next_out = (uint8_t *)text_extend(out, room);
    stream.avail_out = (uint32_t)room;
    if (isal_deflate_stateless(&stream) != COMP_OK)
        mem_exhausted(); /* it fails only for want of room */
    text_truncate(out, out->size - stream.avail_out);
    free(stream.level_buf);
}
