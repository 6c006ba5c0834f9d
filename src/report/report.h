/* A result's figures and the page that shows them. Items appear in the order added. */
#pragma once

#include "base/error.h"
#include "store/table.h"

#include <stdint.h>

struct report;

struct figure {
    const char *name; /* of its files; characters other than ASCII letters and digits become - */
    const char *title;
    const char *caption; /* how to read it */
};

/* One picture of a sheet. */
struct picture {
    const uint8_t *rgba; /* rows from the top; NULL leaves a gap under the label */
    int width, height;
    const char *label;
};

/* A figure of labelled pictures, `columns` to a row. */
bool report_sheet(struct report *report, const struct figure *figure,
                  const struct picture *pictures, size_t count, size_t columns, struct error *err);

/* A table for people to read: its cells appear as they are, so format them first. */
void report_table(struct report *report, const char *title, const struct table *table);
