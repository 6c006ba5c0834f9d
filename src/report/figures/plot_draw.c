/* Takes a plot through its three layouts to its files and its place in the page. */
#include "report/figures/chart.h"
#include "report/figures/inline_svg.h"
#include "report/figures/labels.h"
#include "report/figures/plot_list.h"
#include "report/figures/render.h"
#include "report/page/page.h"

#include <math.h>
#include <string.h>

enum { MOST_BANDS = 4, MOST_DESCRIBED = 8 };

/* By layout. figures.css knows the last two. */
static const double WIDTHS[LAYOUT_COUNT] = {680, 720, 360};
static const char *const CLASSES[LAYOUT_COUNT] = {NULL, "wide", "narrow"};

static const struct chart_kind *kind_of(const struct plot *plot) {
    return plot->kind == PLOT_HEAT ? &heat_chart : plot_has_bars(plot) ? &bar_chart : &xy_chart;
}

/* Long lines have bands for their intervals, and more than a few bands hide each other. */
static bool read_data(struct chart *chart, struct error *err) {
    const struct plot *plot = chart->plot;
    struct plot_data *data = &chart->data;
    struct level_limits limits = kind_of(plot)->limits;
    if (!plot_data_read(data, &chart->script, plot, limits, err))
        return false;
    if (plot->kind != PLOT_LINES || !plot->low || !data->series.numeric ||
        data->series.count <= MOST_BANDS || data->categories.count <= MOST_WITH_BARS)
        return true;
    limits.series = MOST_BANDS;
    text_truncate(&chart->script.note, 0);
    return plot_data_read(data, &chart->script, plot, limits, err);
}

static void describe_datum(struct text *out, struct chart *chart, const struct datum *datum) {
    const struct plot_data *data = &chart->data;
    const char *place = data->categories.names[datum->category];
    if (chart->plot->percent_x)
        place = arena_printf(&chart->script.arena, "%.3g%%", 100 * datum->x);
    const char *const names[] = {data->panels.names[datum->panel],
                                 data->series.names[datum->series], place};
    text_add(out, chart_value_text(chart, datum->y));
    for (size_t i = 0, said = 0; i < 3; i++)
        if (*names[i])
            text_printf(out, "%s%s", said++ ? ", " : " at ", names[i]);
}

/* What a reader who cannot see the chart is told: its axes, and its values or their extremes. */
static void describe(struct text *out, struct chart *chart) {
    const struct plot_data *data = &chart->data;
    struct arena *arena = &chart->script.arena;
    text_printf(out, "%s of %s", kind_of(chart->plot)->name,
                label_within_sentence(arena, data->y_label));
    const struct levels *const roles[] = {&data->categories, &data->series};
    for (size_t i = 0, said = 0; i < 2; i++)
        if (*roles[i]->label)
            text_printf(out, " %s %s", said++ ? "and" : "by",
                        label_within_sentence(arena, roles[i]->label));
    if (data->panels.count > 1)
        text_printf(out, ", in %zu panels", data->panels.count);
    const struct datum *least = NULL, *most = NULL;
    for (const struct datum *datum = data->items; datum < data->items + data->count; datum++) {
        if (isnan(datum->y))
            continue;
        if (data->count <= MOST_DESCRIBED) {
            text_add(out, least ? "; " : ": ");
            describe_datum(out, chart, datum);
        }
        least = !least || datum->y < least->y ? datum : least;
        most = !most || datum->y > most->y ? datum : most;
    }
    if (least && data->count > MOST_DESCRIBED) {
        text_add(out, ". The lowest value is ");
        describe_datum(out, chart, least);
        text_add(out, "; the highest is ");
        describe_datum(out, chart, most);
    }
    text_add_char(out, '.');
}

/* What only this layout leaves out is said beside it, and the rest in the caption. */
static void add_own_notes(struct text *html, const struct chart *chart, const struct chart *other,
                          struct text *shared) {
    for (const char *rest = text_string(&chart->script.note), *end; *rest; rest = end) {
        end = strstr(rest, ". ") ? strstr(rest, ". ") + 1 : rest + strlen(rest);
        struct text sentence = {0};
        text_add_bytes(&sentence, rest, (size_t)(end - rest));
        if (!strstr(text_string(&other->script.note), sentence.bytes)) {
            text_printf(html, "<p class=\"layout-note %s\">", CLASSES[chart->script.layout]);
            text_add_markup(html, sentence.bytes);
            text_add(html, "</p>");
        } else if (chart->script.layout == LAYOUT_WIDE) {
            text_add(shared, sentence.bytes);
        }
        text_free(&sentence);
    }
}

/* All that a chart's place in the page needs besides gnuplot's SVG. */
struct page_chart {
    struct section *section;
    struct inline_svg options[LAYOUT_COUNT];
    const char *notes[LAYOUT_COUNT];
};

/* `svg` has a document for each of the page's layouts. */
static bool set_drawing(void *context, const char *svg, struct text *png, struct error *err) {
    (void)png;
    const struct page_chart *chart = context;
    struct text html = {0};
    bool ok = true;
    for (enum layout layout = LAYOUT_WIDE; ok && layout < LAYOUT_COUNT; layout++) {
        const char *end = strstr(svg, "</svg>");
        end = end ? end + strlen("</svg>") : svg;
        ok = inline_svg_add(&html, &chart->options[layout], svg, (size_t)(end - svg), err);
        text_add(&html, chart->notes[layout]);
        svg = end;
    }
    if (ok)
        page_set_drawing(chart->section, html.bytes);
    text_free(&html);
    return ok;
}

static struct page_chart *add_to_page(struct report *report, const char *name,
                                      struct chart *charts) {
    const struct plot *plot = charts->plot;
    struct arena *arena = &report->arena;
    struct page_chart *chart = arena_alloc(arena, 1, sizeof *chart);
    struct text description = {0}, note = {0};
    describe(&description, charts);
    for (enum layout layout = LAYOUT_WIDE; layout < LAYOUT_COUNT; layout++) {
        chart->options[layout] = (struct inline_svg){
            arena_printf(arena, "f%zu%c", report->figure_names.count, *CLASSES[layout]),
            arena_printf(arena, "chart %s%s", CLASSES[layout],
                         plot->kind == PLOT_HEAT      ? " heat"
                         : plot->kind == PLOT_STACKED ? " stacked"
                         : plot_has_bars(plot)        ? " bars"
                                                      : ""),
            arena_strdup(arena, description.bytes)};
        struct text own = {0};
        add_own_notes(&own, &charts[layout], &charts[LAYOUT_WIDE + LAYOUT_NARROW - layout], &note);
        chart->notes[layout] = arena_strdup(arena, text_string(&own));
        text_free(&own);
    }
    chart->section = page_add_figure(report, &plot->figure, name, text_string(&note));
    text_free(&note);
    text_free(&description);
    return chart;
}

static bool draw(struct report *report, struct chart *charts, struct error *err) {
    struct text for_page = {0};
    for (enum layout layout = LAYOUT_FILE; layout < LAYOUT_COUNT; layout++) {
        chart_lay_out(&charts[layout], kind_of(charts->plot));
        if (layout != LAYOUT_FILE)
            script_write_for_page(&charts[layout].script, &for_page);
    }
    const char *name = render_claim_name(report, charts->plot->figure.name);
    const struct waiting_figure drawing = {name, arena_strdup(&report->arena, for_page.bytes),
                                           .finish = set_drawing,
                                           .context = add_to_page(report, name, charts)};
    text_free(&for_page);
    return render_later(report, drawing, &charts[LAYOUT_FILE].script, err);
}

bool plot_draw(struct report *report, const struct plot *plot, struct error *err) {
    const struct figure_style *style = &report->options->style;
    if (style->kept_plots) {
        plot_list_add(style->kept_plots, plot);
        return true;
    }
    struct chart charts[LAYOUT_COUNT];
    bool ok = true, any = plot->table->row_count > 0;
    for (enum layout layout = LAYOUT_FILE; layout < LAYOUT_COUNT; layout++) {
        struct chart *chart = &charts[layout];
        *chart = (struct chart){.plot = plot, .down_label_upright = true};
        script_start(&chart->script, style, layout, WIDTHS[layout]);
        chart->script.caption = plot->figure.caption;
        ok = ok && (!any || read_data(chart, err));
        any = ok && any && chart_gather_values(chart, data_all(&chart->data));
    }
    if (any)
        ok = draw(report, charts, err);
    else if (ok)
        report_note(report, plot->figure.title, "There are no values to draw.");
    for (enum layout layout = LAYOUT_FILE; layout < LAYOUT_COUNT; layout++)
        script_free(&charts[layout].script);
    return ok;
}
