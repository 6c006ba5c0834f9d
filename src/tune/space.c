/* From places in the varied settings' ranges to a study's points. */
#include "tune/tuning.h"

#include "base/number.h"
#include "base/portable_math.h"

#include <math.h>

enum { DIGITS = 4, MOST_DIGITS = 17 };

static double on_scale(const struct varied *varied, double value) {
    return varied->log ? portable_log(value) : value;
}

double varied_place(const struct varied *varied, double value) {
    double from = on_scale(varied, varied->from);
    return (on_scale(varied, value) - from) / (on_scale(varied, varied->to) - from);
}

/* More for a range that is narrow beside its values. */
static int digits_of(const struct varied *varied) {
    int digits = DIGITS;
    double width = varied->to - varied->from, size = fmax(fabs(varied->from), fabs(varied->to));
    for (; 3 * width < size && digits < MOST_DIGITS; digits++)
        width *= 10;
    return digits;
}

double varied_value(const struct varied *varied, double place, double dither) {
    double from = on_scale(varied, varied->from);
    double value = from + place * (on_scale(varied, varied->to) - from);
    value = varied->log ? portable_exp(value) : value;
    value = varied->whole ? floor(value + dither) : number_round(value, digits_of(varied));
    return fmin(fmax(value, varied->from), varied->to);
}

const struct node *tuning_settings(const struct tuning *tuning, const double *values,
                                   struct error *err) {
    const struct experiment *experiment = tuning->experiment;
    struct arena *arena = inputs_arena(experiment->inputs);
    const struct node *settings = experiment->settings;
    for (size_t i = 0; settings && i < tuning->varied_count; i++) {
        const struct varied *varied = &tuning->varied[i];
        const struct node *value =
            node_scalar(arena, &(struct node){.place = varied->place}, number_text(values[i]).text);
        settings = dotted_set(arena, settings, &varied->key, value, err);
    }
    return settings && experiment->study->normalise
               ? experiment->study->normalise(arena, settings, err)
               : settings;
}

void *tuning_point(const struct tuning *tuning, const struct node *settings,
                   struct point_plan *plan, struct error *err) {
    const struct experiment *experiment = tuning->experiment;
    const struct point_spec spec = {settings, (uint64_t)experiment->seed, tuning->span};
    *plan = (struct point_plan){.parts = 1, .items = 1};
    void *point =
        settings ? experiment->study->point_new(&spec, experiment->inputs, plan, err) : NULL;
    return point && inputs_accept(experiment->inputs, true, err) ? point : NULL;
}
