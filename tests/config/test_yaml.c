#include "support/harness.h"

#include "base/rng.h"
#include "config/yaml.h"

#include <string.h>

/* The document on one line, or the error. */
static const char *reading(const char *text) {
    struct arena arena = {0};
    struct error err;
    struct text out = {0};
    const struct node *node = yaml_read(&arena, "f.yaml", "", text, strlen(text), &err);
    if (node)
        yaml_write_flow(&out, node);
    const char *kept = harness_printf("%s", node ? out.bytes : err.message);
    text_free(&out);
    arena_free(&arena);
    return kept;
}

static void anchors_and_merges_are_expanded(void **state) {
    (void)state;
    assert_string_equal(reading("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}\nc: *x\n"),
                        "{a: {p: 1, q: 2}, b: {q: 3, p: 1}, c: {p: 1, q: 2}}");
    assert_contains(reading("a: &x [*x]"), "f.yaml:1:8: *x has no finished anchor");
}

static void harmless_habits_are_accepted(void **state) {
    (void)state;
    assert_string_equal(reading("---\na: 1\t# note\n\t\n\t# note\nb:\t2\n---\n"), "{a: 1, b: 2}");
    assert_string_equal(reading("```yaml\na:\n\u00a0\u00a0b:\u00a0[1,\u00a0x\u00a0y]\n```\n"),
                        "{a: {b: [1, x\u00a0y]}}");
    assert_string_equal(reading("a: [1,2,3]\nb: [[0,0], [0.3,1]]"),
                        "{a: [1, 2, 3], b: [[0, 0], [0.3, 1]]}");
}

static void mistakes_are_named_with_their_place(void **state) {
    (void)state;
    assert_string_equal(reading("a: 1\nb: 2\na: 3\n"),
                        "f.yaml:3:1: the key \"a\" is repeated; it is first on line 1");
    assert_contains(reading("a:\n\tb: 1\n"), "f.yaml:2:1: this line is indented with a tab");
    assert_contains(reading("w: {grass: 0,5}"), "f.yaml:1:12: 0,5 reads as two values");
    assert_contains(reading("w: [0,5, 1,5]"), "f.yaml:1:5: 0,5 reads as two values");
    assert_contains(reading("a: [1, 2\nb: 3\n"), "starts on line 1");
    assert_contains(reading("a: 1\n---\nb: 2\n"), "f.yaml:3:1: a second document");
    assert_contains(reading("a: 1\nb: \"\\0\"\n"), "f.yaml:2:4: text may not hold a NUL");
    assert_contains(reading("a: 1\nb: \x01\n"), "f.yaml:2: not valid YAML");
}

static void nesting_and_expansion_are_limited(void **state) {
    (void)state;
    char deep[10001] = {0};
    memset(deep, '[', sizeof deep - 1);
    assert_contains(reading(deep), "limit of 64 levels");

    const char *wide = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n", *tall = "a0: &a0 x\n";
    for (int i = 1; i < 12; i++)
        wide = harness_printf("%1$sa%2$d: &a%2$d [*a%3$d, *a%3$d, *a%3$d, *a%3$d, *a%3$d]\n", wide,
                              i, i - 1);
    assert_contains(reading(wide), "limit of 2000000 values");
    for (int i = 1; i < 100; i++)
        tall = harness_printf("%1$sa%2$d: &a%2$d [*a%3$d]\n", tall, i, i - 1);
    assert_contains(reading(tall), "limit of 64 levels");
}

static void any_text_is_written_so_that_it_reads_back(void **state) {
    (void)state;
    static const char *const pieces[] = {"a", " ",    ":", "#",  "'", "\"", "\n", "[", "}",
                                         ",", "null", "~", "<<", "é", "-",  "\\", "*", "1"};
    struct rng rng = rng_stream(1, RNG_TEST, 0, 0, 0);
    for (int i = 0; i < 2000; i++) {
        struct arena arena = {0};
        struct text text = {0}, written = {0};
        for (uint64_t n = rng_below(&rng, 4); n > 0; n--)
            text_add(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        const struct node origin = {0}, *scalar = node_scalar(&arena, &origin, text_string(&text));
        yaml_write_flow(&written,
                        node_with(&arena, node_empty_map(&arena, &origin), scalar, scalar));
        struct error err;
        const struct node *read = yaml_read(&arena, "", "", written.bytes, written.size, &err);
        require_ok(read, &err);
        require(node_get(read, scalar->text));
        assert_string_equal(node_get(read, scalar->text)->text, scalar->text);
        text_free(&text);
        text_free(&written);
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchors_and_merges_are_expanded),
        cmocka_unit_test(harmless_habits_are_accepted),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(nesting_and_expansion_are_limited),
        cmocka_unit_test(any_text_is_written_so_that_it_reads_back),
    };
    return harness_run(tests);
}
