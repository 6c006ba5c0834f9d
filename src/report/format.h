/* Tables as text. */
#pragma once

#include "base/text.h"
#include "store/table.h"

enum table_format { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON, FORMAT_MD, FORMAT_LATEX, FORMAT_HTML };

/* Adds a whole table. CSV and JSON keep every digit; the others are for reading. */
void format_table(struct text *out, const struct table *table, enum table_format format);

/* The same in slices, for a table larger than memory. FORMAT_TEXT aligns each slice by itself. */
void format_head(struct text *out, const struct table *table, enum table_format format);
void format_rows(struct text *out, const struct table *table, enum table_format format, bool first);
void format_tail(struct text *out, enum table_format format);

struct estimate_text {
    char text[96];
};

/* "12.3 [10.1, 14.6]", with `decimals` places, and as percentages if `percent`. "-" if the value
 * is NaN, unless one end of the interval exists: then "> 10.1" or "< 14.6". */
struct estimate_text format_estimate(double value, double low, double high, int decimals,
                                     bool percent);
