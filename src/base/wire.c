#include "base/wire.h"

#include <string.h>

enum { MORE = 0x80, LONGEST_UINT = 10 };

void wire_put_uint(struct text *out, uint64_t value) {
    if (out->capacity - out->size <= LONGEST_UINT) {
        text_extend(out, LONGEST_UINT);
        out->size -= LONGEST_UINT;
    }
    char *at = out->bytes + out->size;
    for (; value >= MORE; value >>= 7)
        *at++ = (char)(value | MORE);
    *at++ = (char)value;
    *at = '\0';
    out->size = (size_t)(at - out->bytes);
}

/* The sign goes in the lowest bit, so that small negative numbers are short too. */
void wire_put_int(struct text *out, int64_t value) {
    wire_put_uint(out, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

/* Reversed, so that the trailing zero bytes of a round number take no room. */
void wire_put_real(struct text *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    wire_put_uint(out, __builtin_bswap64(bits));
}

void wire_put_bytes(struct text *out, const void *bytes, size_t size) {
    wire_put_uint(out, size);
    text_add_bytes(out, bytes, size);
}

void wire_put_text(struct text *out, const char *text) {
    wire_put_bytes(out, text, strlen(text) + 1);
}

struct wire wire_over(const void *bytes, size_t size) {
    const char *start = bytes ? bytes : "";
    return (struct wire){.at = start, .end = start + size};
}

uint64_t wire_uint(struct wire *wire) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && wire->at < wire->end; shift += 7) {
        unsigned char byte = (unsigned char)*wire->at++;
        if (shift == 63 && byte > 1) /* more than 64 bits */
            break;
        value |= (uint64_t)(byte & (MORE - 1)) << shift;
        if (!(byte & MORE))
            return value;
    }
    wire->bad = true;
    return 0;
}

int64_t wire_int(struct wire *wire) {
    uint64_t folded = wire_uint(wire);
    return (int64_t)(folded & 1 ? ~(folded >> 1) : folded >> 1);
}

double wire_real(struct wire *wire) {
    uint64_t bits = __builtin_bswap64(wire_uint(wire));
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

size_t wire_count(struct wire *wire) {
    uint64_t count = wire_uint(wire);
    if (count > (uint64_t)(wire->end - wire->at))
        wire->bad = true;
    return wire->bad ? 0 : count;
}

const char *wire_bytes(struct wire *wire, size_t *size) {
    *size = wire_count(wire);
    wire->at += *size;
    return wire->at - *size;
}

const char *wire_text(struct wire *wire) {
    size_t size;
    const char *text = wire_bytes(wire, &size);
    if (size == 0 || text[size - 1] != '\0')
        wire->bad = true;
    return wire->bad ? "" : text;
}
