#include "image/png.h"

#include "base/deflate.h"
#include "base/file.h"
#include "base/mem.h"

#include <assert.h>
#include <glib.h>
#include <isa-l/crc.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

struct decoder {
    const char *file;
    const uint8_t *bytes;
    size_t left;
    struct error *err;
    uint8_t *samples; /* a 16-bit file's, before they are split into high and low bytes */
    struct image *image;
};

static void on_error(png_structp png, png_const_charp message) {
    const struct decoder *decoder = png_get_error_ptr(png);
    error_at(decoder->err, (struct place){.file = decoder->file}, "cannot read the image: %s",
             message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    struct decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->left)
        png_error(png, "the file is truncated");
    memcpy(out, decoder->bytes, size);
    decoder->bytes += size;
    decoder->left -= size;
}

static void split_samples(struct arena *arena, struct image *image, const uint8_t *samples) {
    size_t count = (size_t)image->width * (size_t)image->height;
    image->low = arena_alloc(arena, count, sizeof *image->low);
    for (size_t i = 0; i < count; i++, samples += 8) {
        image->pixels[i] = (struct colour){samples[0], samples[2], samples[4], samples[6]};
        image->low[i] = (struct colour){samples[1], samples[3], samples[5], samples[7]};
    }
}

/* Leaves by longjmp on any error. */
static void decode(struct arena *arena, struct decoder *decoder, png_structp png, png_infop info) {
    png_set_read_fn(png, decoder, read_bytes);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE || width * height > IMAGE_MAX_PIXELS)
        png_error(png,
                  arena_printf(arena, "it is %zux%zu; the limit is %d pixels a side and %d in all",
                               width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS));
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    struct image *image = image_new(arena, (int)width, (int)height);
    size_t row_size = png_get_rowbytes(png, info);
    if (png_get_bit_depth(png, info) == 16)
        decoder->samples = mem_alloc(height, row_size);
    uint8_t *rows = decoder->samples ? decoder->samples : (uint8_t *)image->pixels;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, rows + y * row_size, NULL);
    png_read_end(png, NULL);
    if (decoder->samples)
        split_samples(arena, image, decoder->samples);
    decoder->image = image;
}

/* Apart from its caller, so that no variable changes between setjmp and longjmp. */
static void try_decode(struct arena *arena, struct decoder *decoder, png_structp png,
                       png_infop info) {
    if (setjmp(png_jmpbuf(png)) == 0)
        decode(arena, decoder, png, info);
}

struct image *image_decode_png(struct arena *arena, const char *file, const void *bytes,
                               size_t size, struct error *err) {
    if (size == 0 || png_sig_cmp(bytes, 0, size < 8 ? size : 8) != 0) {
        error_at(err, (struct place){.file = file}, "cannot read the image: %s",
                 size == 0 ? "the file is empty" : "it is not a PNG file");
        return NULL;
    }
    struct decoder decoder = {.file = file, .bytes = bytes, .left = size, .err = err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info)
        mem_exhausted();
    try_decode(arena, &decoder, png, info);
    png_destroy_read_struct(&png, &info, NULL);
    free(decoder.samples);
    return decoder.image;
}

/* The header is always the first chunk, and starts with the width and the height. */
struct box image_png_size(const void *bytes, size_t size) {
    const png_byte *file = bytes;
    if (size < 24 || png_sig_cmp(file, 0, 8) != 0 || memcmp(file + 12, "IHDR", 4) != 0)
        return (struct box){0};
    return (struct box){.width = (int)(png_get_uint_32(file + 16) & PNG_UINT_31_MAX),
                        .height = (int)(png_get_uint_32(file + 20) & PNG_UINT_31_MAX)};
}

static png_image header_of(const struct image *image) {
    return (png_image){.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)image->width,
                       .height = (png_uint_32)image->height,
                       .format = PNG_FORMAT_RGBA};
}

bool image_encode_png(const struct image *image, struct text *out, struct error *err) {
    png_image header = header_of(image);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    void *bytes = mem_alloc(size, 1);
    bool ok = png_image_write_to_memory(&header, bytes, &size, 0, image->pixels, 0, NULL) ||
              error_set(err, ERROR_SYSTEM, "cannot make a PNG: %s", header.message);
    text_add_bytes(out, bytes, ok ? size : 0);
    free(bytes);
    return ok;
}

bool image_write_png(const struct image *image, const char *path, struct error *err) {
    png_image header = header_of(image);
    struct file_output output;
    if (!file_begin(&output, path, err))
        return false;
    /* file_end names the cause if it is the stream that failed. */
    bool ok = png_image_write_to_stdio(&header, output.stream, 0, image->pixels, 0, NULL) ||
              ferror(output.stream) ||
              error_set(err, ERROR_SYSTEM, "cannot make a PNG: %s", header.message);
    return file_end(&output, ok, err);
}

static void add_number(struct text *out, size_t number) {
    png_save_uint_32((png_bytep)text_extend(out, 4), (png_uint_32)number);
}

static void add_chunk(struct text *out, const char *type, const void *bytes, size_t size) {
    add_number(out, size);
    text_add(out, type);
    text_add_bytes(out, bytes, size);
    add_number(out, crc32_gzip_refl(0, (uint8_t *)out->bytes + out->size - size - 4, size + 4));
}

enum { RGB = 3 };

static size_t row_size(const struct png_canvas *canvas) {
    return 1 + RGB * (size_t)canvas->width;
}

/* The rows have no filter, since tiles repeat exactly. */
struct png_canvas png_canvas_new(struct arena *arena, int width, int height) {
    struct png_canvas canvas = {width, height};
    size_t size = row_size(&canvas);
    canvas.rows = memset(arena_alloc(arena, (size_t)height, size), 0xff, (size_t)height * size);
    for (size_t y = 0; y < (size_t)height; y++)
        canvas.rows[y * size] = PNG_FILTER_VALUE_NONE;
    return canvas;
}

void png_canvas_put(struct png_canvas *canvas, int x, int y, const struct image *image) {
    int left = MAX(x, 0), width = MIN(x + image->width, canvas->width) - left;
    if (width <= 0)
        return;
    struct arena arena = {0};
    struct image *line = image_new(&arena, width, 1);
    for (int row = MAX(y, 0); row < MIN(y + image->height, canvas->height); row++) {
        memset(line->pixels, 0xff, (size_t)width * sizeof *line->pixels);
        image_paint(line, x - left, y - row, image);
        char *restrict to = canvas->rows + (size_t)row * row_size(canvas) + 1 + RGB * (size_t)left;
        for (const struct colour *from = line->pixels; from < line->pixels + width;
             from++, to += RGB)
            memcpy(to, from, RGB);
    }
    arena_free(&arena);
}

/* libpng can use no compressor but zlib. */
void png_canvas_encode(const struct png_canvas *canvas, struct text *out) {
    struct text header = {0}, deflated = {0};
    deflate_add(&deflated, &(struct text){canvas->rows, (size_t)canvas->height * row_size(canvas)});
    add_number(&header, (size_t)canvas->width);
    add_number(&header, (size_t)canvas->height);
    text_add_bytes(&header, (const char[5]){8, PNG_COLOR_TYPE_RGB}, 5);
    text_add(out, "\x89PNG\r\n\x1a\n");
    add_chunk(out, "IHDR", header.bytes, header.size);
    add_chunk(out, "IDAT", deflated.bytes, deflated.size);
    add_chunk(out, "IEND", "", 0);
    text_free(&deflated);
    text_free(&header);
}

void image_set_png_resolution(struct text *png, uint32_t dots_per_metre) {
    enum { HEADER = 33 };
    assert(png->size > HEADER);
    struct text chunk = {0}, out = {0};
    add_number(&chunk, dots_per_metre);
    add_number(&chunk, dots_per_metre);
    text_add_char(&chunk, PNG_RESOLUTION_METER);
    text_add_bytes(&out, png->bytes, HEADER);
    add_chunk(&out, "pHYs", chunk.bytes, chunk.size);
    text_add_bytes(&out, png->bytes + HEADER, png->size - HEADER);
    text_free(&chunk);
    text_free(png);
    *png = out;
}
