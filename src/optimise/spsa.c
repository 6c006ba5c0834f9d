#include "optimise/spsa.h"

#include "base/portable_math.h"
#include "base/rng.h"

#include <math.h>

static const double ALPHA = 0.602, GAMMA = 0.101, DELAY = 0.1;

static double power(double base, double exponent) {
    return portable_exp(exponent * portable_log(base));
}

/* How much larger than at the end the changes are. */
static double widening(const struct spsa *spsa, uint64_t pair) {
    return power((double)spsa->pairs / (double)(pair + 1), GAMMA);
}

static struct rng signs_of(const struct spsa *spsa, uint64_t pair) {
    return rng_stream(spsa->seed, RNG_DESIGN, pair, 2, 0);
}

static double next_sign(struct rng *signs) {
    return rng_next(signs) >> 63 ? 1 : -1;
}

static double within_cube(double x) {
    return fmin(fmax(x, 0), 1);
}

void spsa_ask(const struct spsa *spsa, uint64_t pair, double *plus, double *minus) {
    struct rng signs = signs_of(spsa, pair);
    double wider = widening(spsa, pair);
    for (size_t i = 0; i < spsa->dimensions; i++) {
        double change = next_sign(&signs) * wider * spsa->c_end[i];
        plus[i] = within_cube(spsa->centre[i] + change);
        minus[i] = within_cube(spsa->centre[i] - change);
    }
}

void spsa_tell(struct spsa *spsa, uint64_t pair, double lead) {
    struct rng signs = signs_of(spsa, pair);
    double pairs = (double)spsa->pairs, delay = DELAY * pairs;
    double rate = spsa->r_end * power((delay + pairs) / (delay + (double)pair + 1), ALPHA) /
                  widening(spsa, pair);
    for (size_t i = 0; i < spsa->dimensions; i++)
        spsa->centre[i] =
            within_cube(spsa->centre[i] + rate * spsa->c_end[i] * lead * next_sign(&signs));
}
