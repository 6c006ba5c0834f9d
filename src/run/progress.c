#include "run/progress.h"

#include "base/clock.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20 };
static const double REDRAW = 0.1, FIRST_LINE = 5, LONGEST_SILENCE = 300;

struct progress progress_start(const char *name, const char *noun, struct tally tally, bool quiet) {
    const char *term = getenv("TERM");
    struct progress progress = {
        .name = name,
        .noun = noun,
        .quiet = quiet,
        .terminal = isatty(STDERR_FILENO) && !(term && strcmp(term, "dumb") == 0),
        .start = clock_wall(),
        .done_at_start = tally.done,
    };
    progress.next_time = progress.terminal ? REDRAW : FIRST_LINE;
    if (!quiet && tally.done > 0)
        fprintf(stderr, "%s: %s of %s %s are already finished\n", name,
                number_grouped(tally.done).text, number_grouped(tally.total).text, noun);
    return progress;
}

static void add_duration(struct text *line, double seconds) {
    long whole = lround(fmin(seconds, 1e12));
    if (whole >= 3600)
        text_printf(line, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
    else
        text_printf(line, "%ld:%02ld", whole / 60, whole % 60);
}

static void add_rate(struct text *line, double rate) {
    if (rate < 100)
        text_printf(line, "%.3g/s", rate);
    else
        text_printf(line, "%s/s", number_grouped(number_round(rate, 3)).text);
}

static void print_line(const struct progress *progress, struct tally tally, double elapsed) {
    double share = tally.done / tally.total,
           rate = (tally.done - progress->done_at_start) / elapsed;
    struct text line = {0};
    if (progress->terminal)
        text_printf(&line, "[%-*.*s] ", BAR_WIDTH, (int)(share * BAR_WIDTH),
                    "####################");
    else
        text_printf(&line, "%s: ", progress->name);
    text_printf(&line, "%d%%, %s of %s %s", (int)(100 * share), number_grouped(tally.done).text,
                number_grouped(tally.total).text, progress->noun);
    if (rate > 0) {
        text_add(&line, ", ");
        add_rate(&line, rate);
        text_add(&line, ", ");
        add_duration(&line, (tally.total - tally.done) / rate);
        text_add(&line, " left");
    }
    struct winsize window;
    if (progress->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        text_truncate(&line, window.ws_col - 1U); /* a line that wraps cannot be redrawn */
    fprintf(stderr, progress->terminal ? "\r%s\033[K" : "%s\n", line.bytes);
    text_free(&line);
}

void progress_update(struct progress *progress, struct tally tally) {
    double elapsed = clock_wall() - progress->start;
    if (progress->quiet || elapsed < progress->next_time || tally.total <= 0)
        return;
    print_line(progress, tally, elapsed);
    progress->next_time =
        elapsed +
        (progress->terminal ? REDRAW : fmin(fmax(FIRST_LINE, elapsed / 4), LONGEST_SILENCE));
}

void progress_end(const struct progress *progress, struct tally tally) {
    double elapsed = clock_wall() - progress->start, fresh = tally.done - progress->done_at_start;
    if (progress->quiet)
        return;
    struct text line = {0};
    text_printf(&line, "%s: ran %s %s in ", progress->name, number_grouped(fresh).text,
                progress->noun);
    if (elapsed < 60)
        text_printf(&line, "%.1f s", elapsed);
    else
        add_duration(&line, elapsed);
    text_add(&line, ", ");
    add_rate(&line, fresh / elapsed);
    fprintf(stderr, "%s%s\n", progress->terminal ? "\r\033[K" : "", line.bytes);
    text_free(&line);
}
