#include "base/file.h"
#include "base/rng.h"
#include "image/gif.h"
#include "image/png.h"
#include "support/harness.h"
#include "wfc/pictures.h"

#include <gif_lib.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 9 };

struct format {
    int type, depth, interlace;
    bool keyed; /* has a tRNS chunk */
};

/* A test pattern that reaches every bit of a sample. */
static unsigned sample_at(struct format format, int x, int y, int channel) {
    return (unsigned)(x * 7919 + y * 104729 + channel * 1301) % (1U << format.depth);
}

static void write_format(const char *path, struct format format) {
    FILE *file = fopen(path, "wb");
    require(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, format.depth, format.type, format.interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = (png_color){i, 255 - i, 7};
    if (format.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << format.depth);
    if (format.keyed)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    png_write_info(png, info);
    png_set_packing(png);
    int channels = png_get_channels(png, info), bytes = format.depth == 16 ? 2 : 1;
    png_byte rows[SIDE][SIDE * 8], *pointers[SIDE];
    for (int y = 0; y < SIDE; y++) {
        pointers[y] = rows[y];
        for (int i = 0; i < SIDE * channels * bytes; i++)
            rows[y][i] = sample_at(format, i / bytes / channels, y, i / bytes % channels) >>
                         (8 * (bytes - 1 - i % bytes));
    }
    png_write_image(png, pointers);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static uint64_t expected_sample(struct format format, int x, int y) {
    uint64_t scale = 0xffff / ((1U << format.depth) - 1), first = sample_at(format, x, y, 0);
    bool coloured = format.type & PNG_COLOR_MASK_COLOR;
    uint64_t alpha = format.keyed && first == 0 ? 0 : 0xffff;
    if (format.type == PNG_COLOR_TYPE_PALETTE)
        return (first << 48 | (255 - first) << 32 | 7 << 16) * 0x101 | alpha;
    if (format.type & PNG_COLOR_MASK_ALPHA)
        alpha = scale * sample_at(format, x, y, coloured ? 3 : 1);
    return scale * first << 48 | scale * sample_at(format, x, y, coloured) << 32 |
           scale * sample_at(format, x, y, 2 * coloured) << 16 | alpha;
}

static void reads_every_kind_of_png_exactly(void **state) {
    (void)state;
    static const struct format formats[] = {
        {PNG_COLOR_TYPE_GRAY, 1},       {PNG_COLOR_TYPE_GRAY, 4, .keyed = true},
        {PNG_COLOR_TYPE_GRAY, 8},       {PNG_COLOR_TYPE_GRAY, 16, .keyed = true},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16},
        {PNG_COLOR_TYPE_PALETTE, 2},    {PNG_COLOR_TYPE_PALETTE, 8, .keyed = true},
        {PNG_COLOR_TYPE_RGB, 8},        {PNG_COLOR_TYPE_RGB, 16},
        {PNG_COLOR_TYPE_RGB_ALPHA, 8},  {PNG_COLOR_TYPE_RGB_ALPHA, 16},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        struct format format = formats[i / 2];
        format.interlace = i % 2 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE;
        write_format("any.png", format);
        const struct image *image = pictures_read(&arena, "any.png");
        for (int j = 0; j < SIDE * SIDE; j++)
            assert_int_equal(image_sample(image, j % SIDE, j / SIDE),
                             expected_sample(format, j % SIDE, j / SIDE));
    }
    arena_free(&arena);
}

static void a_png_cut_anywhere_is_refused(void **state) {
    (void)state;
    write_format("whole.png", (struct format){PNG_COLOR_TYPE_GRAY, 16});
    struct text bytes = {0};
    struct arena arena = {0};
    struct error err;
    require_ok(file_read("whole.png", 1 << 20, &bytes, &err), &err);
    for (size_t size = 1; size < bytes.size; size++) {
        assert_null(image_decode_png(&arena, "cut.png", bytes.bytes, size, &err));
        assert_string_equal(err.message, "cut.png: cannot read the image: the file is truncated");
    }
    text_free(&bytes);
    arena_free(&arena);
}

static void resizing_magnifies_sharply_and_shrinks_to_the_mean(void **state) {
    (void)state;
    struct arena arena = {0};
    pictures_write("four.png", "rg bk");
    const struct image *image = pictures_read(&arena, "four.png");
    assert_string_equal(pictures_letters(image_resize(&arena, image, 4, 4)), "rrgg rrgg bbkk bbkk");
    assert_string_equal(colour_text(image_resize(&arena, image, 1, 1)->pixels[0]).text, "#404040");
    arena_free(&arena);
}

/* Patches of a few colours, some of them clear, so that there are runs and edges. */
static struct image *random_image(struct arena *arena, struct rng *rng) {
    static const struct colour colours[] = {
        {200, 10, 99, 255}, {3, 250, 7, 255}, {9, 9, 200, 77}, {50, 60, 70, 0}};
    struct image *image =
        image_new(arena, 1 + (int)rng_below(rng, 12), 1 + (int)rng_below(rng, 12));
    for (int patch = 0; patch < 6; patch++) {
        struct colour colour = colours[rng_below(rng, COUNT_OF(colours))];
        int left = (int)rng_below(rng, (uint32_t)image->width);
        for (int y = (int)rng_below(rng, (uint32_t)image->height); y < image->height; y++)
            for (int x = left; x < image->width; x++)
                *image_at(image, x, y) = colour;
    }
    return image;
}

/* Both sizes divide a fine grid, and a new pixel is the mean of its squares, weighted by opacity.
 */
static struct colour plain_mean(const struct image *image, int x, int y, int width, int height) {
    double r = 0, g = 0, b = 0, a = 0;
    for (int j = y * image->height; j < (y + 1) * image->height; j++)
        for (int i = x * image->width; i < (x + 1) * image->width; i++) {
            struct colour c = *image_at(image, i / width, j / height);
            r += c.r * c.a, g += c.g * c.a, b += c.b * c.a, a += c.a;
        }
    return a == 0 ? (struct colour){0}
                  : (struct colour){(uint8_t)lround(r / a), (uint8_t)lround(g / a),
                                    (uint8_t)lround(b / a),
                                    (uint8_t)lround(a / (image->width * image->height))};
}

static void resizing_equals_the_plain_mean(void **state) {
    (void)state;
    struct arena arena = {0};
    struct rng rng = rng_stream(1, RNG_MAP, 0, 0, 0);
    for (int round = 0; round < 200; round++) {
        const struct image *image = random_image(&arena, &rng);
        int width = 1 + (int)rng_below(&rng, 20), height = 1 + (int)rng_below(&rng, 20);
        const struct image *resized = image_resize(&arena, image, width, height);
        for (int i = 0; i < width * height; i++)
            assert_string_equal(
                colour_text(resized->pixels[i]).text,
                colour_text(plain_mean(image, i % width, i / width, width, height)).text);
    }
    arena_free(&arena);
}

static void libpng_reads_a_canvas_as_its_image_painted_on_white(void **state) {
    (void)state;
    struct arena arena = {0};
    struct rng rng = rng_stream(2, RNG_MAP, 0, 0, 0);
    for (int round = 0; round < 200; round++) {
        const struct image *image = random_image(&arena, &rng);
        struct image *plain = random_image(&arena, &rng);
        int x = (int)rng_below(&rng, 16) - 6, y = (int)rng_below(&rng, 16) - 6;
        image_fill(plain, image_box(plain), COLOUR(0xffffff));
        image_paint(plain, x, y, image);
        struct png_canvas canvas = png_canvas_new(&arena, plain->width, plain->height);
        png_canvas_put(&canvas, x, y, image);
        struct text png = {0};
        struct error err;
        png_canvas_encode(&canvas, &png);
        const struct image *read = image_decode_png(&arena, "canvas", png.bytes, png.size, &err);
        require_ok(read, &err);
        require(read->width == plain->width && read->height == plain->height);
        assert_memory_equal(read->pixels, plain->pixels,
                            sizeof *plain->pixels * plain->width * plain->height);
        text_free(&png);
    }
    arena_free(&arena);
}

static void colours_are_read_in_their_usual_spellings(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"#3A7d44", "#3a7d44"},
                                           {"3a7d44", "#3a7d44"},
                                           {"#f80", "#ff8800"},
                                           {"#01020380", "#01020380"}};
    struct colour colour;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(colour_parse(cases[i][0], &colour));
        assert_string_equal(colour_text(colour).text, cases[i][1]);
    }
    assert_false(colour_parse("#12345", &colour) || colour_parse("green", &colour));
}

static void a_gif_plays_back_its_frames(void **state) {
    (void)state;
    static const char *const frames[] = {"wwww wwww", "wrww wwwb", "wrgk wwww"};
    struct arena arena = {0};
    struct error err;
    pictures_write("swatch.png", "rgbwk");
    struct gif *gif = gif_new(4, 2, pictures_read(&arena, "swatch.png"));
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        pictures_write("frame.png", frames[i]);
        gif_add_frame(gif, pictures_read(&arena, "frame.png"), 5 + (int)i);
    }
    require_ok(gif_finish(gif, "film.gif", &err), &err);

    int status;
    GifFileType *file = DGifOpenFileName("film.gif", &status);
    require(file && DGifSlurp(file) == GIF_OK && file->ImageCount == COUNT_OF(frames));
    struct image *screen = image_new(&arena, 4, 2);
    for (int i = 0; i < file->ImageCount; i++) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(file, i, &control);
        assert_int_equal(control.DelayTime, 5 + i);
        for (int j = 0; j < 8; j++) {
            int index = file->SavedImages[i].RasterBits[j];
            GifColorType c = file->SColorMap->Colors[index];
            if (index != control.TransparentColor)
                screen->pixels[j] = (struct colour){c.Red, c.Green, c.Blue, 0xff};
        }
        assert_string_equal(pictures_letters(screen), frames[i]);
    }
    DGifCloseFile(file, &status);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_kind_of_png_exactly),
        cmocka_unit_test(a_png_cut_anywhere_is_refused),
        cmocka_unit_test(resizing_magnifies_sharply_and_shrinks_to_the_mean),
        cmocka_unit_test(resizing_equals_the_plain_mean),
        cmocka_unit_test(libpng_reads_a_canvas_as_its_image_painted_on_white),
        cmocka_unit_test(colours_are_read_in_their_usual_spellings),
        cmocka_unit_test(a_gif_plays_back_its_frames),
    };
    return harness_run(tests);
}
