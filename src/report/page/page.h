/* A report's state, for the files of this folder. */
#pragma once

#include "base/names.h"
#include "base/text.h"
#include "report/page/report.h"

struct section {
    const char *title;
    const char *figure; /* its name, if it is one */
    struct text html;
    size_t drawing_at; /* where in `html` a figure's drawing goes */
    struct section *next;
};

struct report {
    const struct report_options *options;
    struct arena arena;
    const char *figure_folder;
    struct names figure_names;
    struct text answer;          /* the markup that the page starts with */
    const struct names *leading; /* as given to report_answer */
    struct section *first, *last;
    bool lacks_gnuplot;

    /* Figures wait to be drawn together, which report_finish has `draw_waiting` do. */
    struct waiting_figure *waiting;
    bool (*draw_waiting)(struct report *report, struct error *err);
};

/* Adds a figure; `name` is that of its files in figures/. The page puts its title before it, and
 * its caption and `note` after it. It is left out if gnuplot is not installed. */
struct section *page_add_figure(struct report *report, const struct figure *figure,
                                const char *name, const char *note);

/* Puts what shows a figure in its place: markup that the caller has made safe. */
void page_set_drawing(struct section *figure, const char *html);
