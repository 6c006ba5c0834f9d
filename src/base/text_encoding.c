/* The part of text.h that knows about encodings. */
#include "base/text.h"

#include "base/mem.h"

#include <iconv.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* The encoding that a file's first bytes give away, and the length of its byte-order mark. */
static const char *sniff(const unsigned char *b, size_t size, size_t *mark) {
    static const struct {
        const char *name, *bytes;
        size_t size;
    } marks[] = {
        {"UTF-32LE", "\xFF\xFE\0\0", 4}, {"UTF-32BE", "\0\0\xFE\xFF", 4},
        {"UTF-16LE", "\xFF\xFE", 2},     {"UTF-16BE", "\xFE\xFF", 2},
        {"UTF-8", "\xEF\xBB\xBF", 3},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (size >= marks[i].size && memcmp(b, marks[i].bytes, marks[i].size) == 0) {
            *mark = marks[i].size;
            return marks[i].name;
        }
    *mark = 0;
    if (size >= 4 && !b[1] && !b[2] && !b[0] != !b[3])
        return b[0] ? "UTF-32LE" : "UTF-32BE";
    if (size >= 2 && !b[0] != !b[1])
        return b[0] ? "UTF-16LE" : "UTF-16BE";
    return "UTF-8";
}

static bool add_converted(struct text *text, const char *encoding, const char *bytes, size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t start = text->size, room = 3 * size;
    char *in = (char *)bytes, *out = text_extend(text, room);
    bool ok = size == 0 || iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    text_truncate(text, ok ? text->size - room : start);
    iconv_close(converter);
    return ok;
}

bool text_add_decoded(struct text *text, const char *bytes, size_t size) {
    size_t mark, start = text->size;
    const char *encoding = sniff((const unsigned char *)bytes, size, &mark);
    if (!add_converted(text, encoding, bytes + mark, size - mark) &&
        !add_converted(text, "WINDOWS-1252", bytes + mark, size - mark) &&
        !add_converted(text, "ISO-8859-1", bytes + mark, size - mark))
        return false;

    size_t kept = start;
    for (size_t i = start; i < text->size; i++)
        if (text->bytes[i] != '\r')
            text->bytes[kept++] = text->bytes[i];
        else if (text->bytes[i + 1 + (text->bytes[i + 1] == '\r')] != '\n')
            text->bytes[kept++] = '\n';
    /* DOS ends a text file with Ctrl-Z. */
    text_truncate(text, kept - (kept > start && text->bytes[kept - 1] == '\x1A'));
    return !memchr(text->bytes + start, '\0', text->size - start);
}

size_t text_width(const char *string) {
    size_t letters = 0, size = 0;
    for (; string[size]; size++)
        letters += (string[size] & 0xC0) != 0x80;
    locale_t utf8 = letters == size ? (locale_t)0 : newlocale(LC_CTYPE_MASK, "C.UTF-8", 0);
    if (!utf8)
        return letters;

    locale_t before = uselocale(utf8);
    wchar_t *wide = mem_alloc(size + 1, sizeof *wide);
    int width = mbstowcs(wide, string, size) == (size_t)-1 ? -1 : wcswidth(wide, size);
    free(wide);
    uselocale(before);
    freelocale(utf8);
    return width < 0 ? letters : (size_t)width;
}
