#include "games/trainer/learning_curve.h"

#include "base/number.h"

#include <string.h>

static void add_line(struct course *course, struct arena *arena, const char *figure,
                     const char *series, const char *column) {
    const struct table *rounds = course_table(course, LEARNING_CURVE_ROUNDS);
    const char *low = arena_printf(arena, "%s_low", column);
    const char *high = arena_printf(arena, "%s_high", column);
    for (size_t row = 0; row < rounds->row_count; row++)
        course_add_value(course, figure, "", series, table_real(rounds, row, "round"),
                         (struct interval){.value = table_real(rounds, row, column),
                                           .low = table_real(rounds, row, low),
                                           .high = table_real(rounds, row, high)});
}

static const char *describe_gates(const struct table *rounds, struct arena *arena) {
    struct text refused = {0};
    size_t count = 0;
    for (size_t row = 0; row < rounds->row_count; row++)
        if (strcmp(table_text(rounds, row, "gate"), "refused") == 0)
            text_printf(&refused, "%s%zu", count++ ? ", " : "", row + 1);
    const char *sentence = count
                               ? arena_printf(arena, "The gate refused the weights of round%s %s.",
                                              count > 1 ? "s" : "", refused.bytes)
                               : "The gate refused none.";
    text_free(&refused);
    return sentence;
}

void learning_curve_add(struct course *course, struct arena *arena) {
    const struct table *rounds = course_table(course, LEARNING_CURVE_ROUNDS);
    size_t last = rounds->row_count - 1;
    const char *gates = describe_gates(rounds, arena);
    course->method = arena_printf(
        arena,
        "The weights were learned in %zu round%s of self-play, from %s positions in %s games. %s "
        "The match in this result had no part in choosing them.",
        last + 1, last ? "s" : "", number_grouped(table_real(rounds, last, "positions")).text,
        number_grouped(table_real(rounds, last, "games")).text, gates);

    course_add_figure(
        course,
        &(struct course_figure){
            .name = "learning-curve",
            .title = "Strength by round",
            .caption = arena_printf(
                arena,
                "Each round's weights against the positional evaluation, both at %s nodes a move, "
                "with 95%% intervals. Where one side won every game, there is only a bound.",
                number_grouped(table_real(rounds, last, "yardstick_nodes")).text),
            .x_label = "Round",
            .y_label = "Elo above positional"});
    add_line(course, arena, "learning-curve", "", "yardstick_elo");

    course_add_figure(
        course, &(struct course_figure){
                    .name = "learning-error",
                    .title = "Error by round",
                    .caption = "How far the evaluation is from what each round's games showed, on "
                               "their positions: while they were still unseen, and once it was "
                               "fitted to them. The games change as the player improves, so the "
                               "error need not fall.",
                    .x_label = "Round",
                    .y_label = "Root mean square error, in points of a game"});
    add_line(course, arena, "learning-error", "unseen", "error_unseen");
    add_line(course, arena, "learning-error", "fitted", "error_fitted");

    course_add_figure(course,
                      &(struct course_figure){
                          .name = "learning-gates",
                          .title = "The gates",
                          .caption = arena_printf(
                              arena,
                              "Each round's weights against the last that were accepted, with "
                              "95%% intervals. They are refused if shown to be worse. %s",
                              gates),
                          .x_label = "Round",
                          .y_label = "Score against the last accepted",
                          .percent_y = true});
    add_line(course, arena, "learning-gates", "", "gate_score");
}
