#include "base/text.h"

#include "base/mem.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_extend(struct text *text, size_t size) {
    text->bytes = mem_reserve(text->bytes, &text->capacity, text->size + size + 1, 1);
    text->size += size;
    text->bytes[text->size] = '\0';
    return text->bytes + text->size - size;
}

void text_add_bytes(struct text *text, const void *bytes, size_t size) {
    char *room = text_extend(text, size);
    if (size)
        memcpy(room, bytes, size);
}

void text_add(struct text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char c) {
    *text_extend(text, 1) = c;
}

void text_vprintf(struct text *text, const char *format, va_list args) {
    char first_try[256];
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(first_try, sizeof first_try, format, args);
    if (length < 0)
        mem_exhausted();
    if ((size_t)length < sizeof first_try)
        text_add_bytes(text, first_try, (size_t)length);
    else
        vsnprintf(text_extend(text, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
}

void text_printf(struct text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_vprintf(text, format, args);
    va_end(args);
}

void text_truncate(struct text *text, size_t size) {
    if (size < text->size) {
        text->size = size;
        text->bytes[size] = '\0';
    }
}

const char *text_string(const struct text *text) {
    return text->bytes ? text->bytes : "";
}

void text_free(struct text *text) {
    free(text->bytes);
    *text = (struct text){0};
}

void text_add_markup(struct text *text, const char *string) {
    for (const char *c = string; *c; c++)
        if (strchr("&<>\"'", *c))
            text_printf(text, "&#%d;", *c);
        else if (iscntrl((unsigned char)*c) && *c != '\n' && *c != '\t')
            text_add_char(text, ' '); /* XML has no way to write these */
        else
            text_add_char(text, *c);
}

void text_add_shell_word(struct text *text, const char *word) {
    bool plain = *word != '\0';
    for (const char *c = word; *c; c++)
        plain &= isalnum((unsigned char)*c) || strchr("_-+=.,/:%@", *c);
    text_add(text, plain ? "" : "'");
    for (const char *c = word; *c; c++)
        text_add_bytes(text, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
    text_add(text, plain ? "" : "'");
}

static int keyword_letter(char c) {
    return c == '-' || c == ' ' ? '_' : tolower((unsigned char)c);
}

bool text_same_keyword(const char *a, const char *b) {
    for (; *a && keyword_letter(*a) == keyword_letter(*b); a++)
        b++;
    return !*a && !*b;
}

void text_add_base64(struct text *out, const void *data, size_t size) {
    const unsigned char *bytes = data;
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (i + k < size ? bytes[i + k] : 0U);
        char *quad = text_extend(out, 4);
        for (size_t k = 0; k < 4; k++)
            quad[k] = i + k <= size ? digits[group >> (18 - 6 * k) & 63] : '=';
    }
}
