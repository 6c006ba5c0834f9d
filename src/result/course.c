#include "result/course.h"

#include <assert.h>
#include <string.h>

struct table *course_table(struct course *course, const char *name) {
    for (size_t i = 0; i < course->table_count; i++)
        if (strcmp(course->tables[i]->name, name) == 0)
            return course->tables[i];
    assert(course->table_count < COURSE_MOST_TABLES);
    return course->tables[course->table_count++] = table_new(name);
}

void course_add_figure(struct course *course, const struct course_figure *figure) {
    struct table *table = course_table(course, "course/figures");
    table_add_row(table);
    table_set_text(table, "figure", figure->name);
    table_set_text(table, "title", figure->title);
    table_set_text(table, "caption", figure->caption);
    table_set_text(table, "x_label", figure->x_label);
    table_set_text(table, "y_label", figure->y_label);
    table_set_int(table, "log_y", figure->log_y);
    table_set_int(table, "percent_y", figure->percent_y);
}

void course_add_value(struct course *course, const char *figure, const char *quantity,
                      const char *series, double x, struct interval value) {
    struct table *table = course_table(course, "course/path");
    table_add_row(table);
    table_set_text(table, "figure", figure);
    table_set_text(table, "quantity", quantity);
    table_set_text(table, "series", series);
    table_set_real(table, "x", x);
    table_set_real(table, "value", value.value);
    table_set_real(table, "value_low", value.low);
    table_set_real(table, "value_high", value.high);
}

void course_write(struct writer *writer, const struct course *course) {
    for (size_t i = 0; i < course->table_count; i++)
        writer_table(writer, course->tables[i]);
    writer_text(writer, "course", "command", course->command);
    writer_text(writer, "course", "method", course->method);
    writer_text(writer, "course", "digest", hash_text(course->digest).text);
}

void course_free(struct course *course) {
    for (size_t i = 0; i < course->table_count; i++)
        table_free(course->tables[i]);
    *course = (struct course){0};
}
