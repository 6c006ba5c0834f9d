#include "image/png.h"
#include "support/harness.h"
#include "wfc/draw.h"
#include "wfc/fixture.h"
#include "wfc/pictures.h"
#include "wfc/plain.h"
#include "wfc/select.h"

#include <string.h>

/* The picture of a point's first trial, which must finish, at a pixel a cell. */
static const struct image *first_picture(struct arena *arena, const struct fixture *fixture) {
    const struct wfc_problem *problem = &fixture->point->problem;
    struct wfc_solver *solver = wfc_solver_new(problem);
    struct wfc_run run;
    require(wfc_solve(solver, wfc_trial_stream(fixture->point, 0), NULL, &run));
    assert_int_equal(run.outcome, WFC_FINISHED);
    assert_true(plain_map_is_legal(problem, wfc_solver_map(solver)));
    const struct image *image = wfc_draw_map(arena, wfc_atlas_new(arena, problem->model, 1),
                                             problem, wfc_solver_map(solver));
    wfc_solver_free(solver);
    return image;
}

static void patterns_come_in_the_order_seen_and_repeats_add_weight(void **state) {
    (void)state;
    pictures_write("s.png", "rgg bgg");
    struct fixture fixture =
        fixture_open("sample: s.png\npattern_size: 2\nsymmetry: 3\nperiodic_input: false");
    const struct wfc_model *model = fixture.point->problem.model;
    static const char *const patterns[] = {"rg bg", "gr gb", "gg rb", "gg gg"};
    assert_int_equal(model->state_count, COUNT_OF(patterns));
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_string_equal(pictures_letters(model->states[i].image), patterns[i]);
    assert_memory_equal(fixture.point->problem.weights, ((double[]){1, 1, 1, 3}),
                        4 * sizeof(double));
    assert_int_equal(wfc_find_group(model, "#FF0000", WFC_TAG_OR_TILE)->count, 3);
    assert_int_equal(wfc_find_group(model, "pixel#ff0000", WFC_TAG_OR_TILE)->count, 1);
    fixture_close(&fixture);
}

static bool same_square(const struct image *a, int ax, int ay, const struct image *b, int bx,
                        int by) {
    for (int i = 0; i < 9; i++)
        if (image_sample(a, (ax + i % 3) % a->width, (ay + i / 3) % a->height) !=
            image_sample(b, (bx + i % 3) % b->width, (by + i / 3) % b->height))
            return false;
    return true;
}

static void every_square_of_a_map_is_a_square_of_the_sample(void **state) {
    (void)state;
    struct arena arena = {0};
    const struct image *sample = pictures_read(&arena, SOURCE_DIR "/configs/samples/cellars.png");
    for (int periodic = 0; periodic < 2; periodic++) {
        struct fixture fixture =
            fixture_open("sample: cellars\nsymmetry: 1\nwidth: 30\nheight: 20\n"
                         "on_contradiction: restart\nperiodic: %d",
                         periodic);
        const struct image *map = first_picture(&arena, &fixture);
        assert_int_equal(map->width, 30);
        assert_int_equal(map->height, 20);
        int across = periodic ? 30 : 28, down = periodic ? 20 : 18;
        for (int i = 0; i < across * down; i++) {
            int at = 0, pixels = sample->width * sample->height;
            while (at < pixels && !same_square(map, i % across, i / across, sample,
                                               at % sample->width, at / sample->width))
                at++;
            assert_true(at < pixels);
        }
        fixture_close(&fixture);
    }
    arena_free(&arena);
}

static size_t count_colour(const char *settings, uint32_t rgb) {
    struct arena arena = {0};
    struct fixture fixture = fixture_open("%s\non_contradiction: restart", settings);
    const struct image *map = first_picture(&arena, &fixture);
    size_t count = 0;
    for (int i = 0; i < map->width * map->height; i++)
        count += memcmp(&map->pixels[i], &COLOUR(rgb), sizeof(struct colour)) == 0;
    fixture_close(&fixture);
    arena_free(&arena);
    return count;
}

static void scaling_a_colour_changes_how_much_of_it_there_is(void **state) {
    (void)state;
    assert_int_equal(count_colour("sample: islands\nscale: {'#2f6b3a': 0}", 0x2f6b3a), 0);
    assert_true(count_colour("sample: islands\nscale: {2F6B3A: 20}", 0x2f6b3a) >
                3 * count_colour("sample: islands", 0x2f6b3a));
}

static void the_ground_lies_along_the_bottom_alone(void **state) {
    (void)state;
    struct arena arena = {0};
    struct fixture fixture = fixture_open("sample: orchard\nsymmetry: 2\nground: true\nsize: 24\n"
                                          "periodic: true\non_contradiction: restart");
    const struct image *map = first_picture(&arena, &fixture);
    for (int i = 0; i < 24 * 24; i++)
        assert_int_equal(map->pixels[i].r == 0x8a, i / 24 == 23);
    fixture_close(&fixture);
    arena_free(&arena);
}

static void write_noise(const char *path, int side, uint64_t greys) {
    struct arena arena = {0};
    struct error err;
    struct rng rng = rng_stream(1, RNG_TEST, 0, 0, 0);
    struct image *image = image_new(&arena, side, side);
    for (int i = 0; i < side * side; i++)
        image->pixels[i] = (struct colour){rng_below(&rng, greys), 0, 0, 0xff};
    require_ok(image_write_png(image, path, &err), &err);
    arena_free(&arena);
}

static void a_model_of_over_four_thousand_patterns_makes_maps(void **state) {
    (void)state;
    write_noise("noise.png", 70, 9);
    struct arena arena = {0};
    struct fixture fixture =
        fixture_open("sample: noise.png\npattern_size: 2\nsize: 10\non_contradiction: restart");
    assert_true(fixture.point->problem.model->state_count > 4000);
    assert_int_equal(first_picture(&arena, &fixture)->width, 10);
    fixture_close(&fixture);
    arena_free(&arena);
}

static void unusable_samples_are_refused(void **state) {
    (void)state;
    write_noise("photo.png", 200, 256);
    assert_contains(fixture_refusal("sample: photo.png"),
                    "test.yaml:1:9: the sample has too many patterns");
    pictures_write("s.png", "rg bw");
    assert_contains(fixture_refusal("sample: s.png\nperiodic_input: false"), "the sample is 2x2");
    assert_contains(fixture_refusal("sample: s.png\nsize: 2"), "too small for a pattern_size of 3");
    assert_contains(fixture_refusal("sample: islands\npattern_size: 5\nsize: 4000"), "GB a thread");
    assert_contains(fixture_refusal("sample: s.png\nscale: {'#ff0001': 2}"),
                    "did you mean \"#ff0000\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_come_in_the_order_seen_and_repeats_add_weight),
        cmocka_unit_test(every_square_of_a_map_is_a_square_of_the_sample),
        cmocka_unit_test(scaling_a_colour_changes_how_much_of_it_there_is),
        cmocka_unit_test(the_ground_lies_along_the_bottom_alone),
        cmocka_unit_test(a_model_of_over_four_thousand_patterns_makes_maps),
        cmocka_unit_test(unusable_samples_are_refused),
    };
    return harness_run(tests);
}
