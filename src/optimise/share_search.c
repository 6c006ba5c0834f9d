#include "optimise/share_search.h"

#include "base/mem.h"
#include "base/portable_math.h"
#include "base/rng.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_BATCH = 24, PATIENCE = 5, SOLVER_SWEEPS = 200, PROBES = 256, MAPS_A_PROBE = 4 };

#define MOST_LOG 16.0    /* how far a log weight may move */
#define LEAST_SHARE 1e-5 /* stands in for 0 where a logarithm is needed */
#define FIRST_RADIUS 1.0 /* the most that a log weight moves in a step */
#define WIDEST_RADIUS 2.5
#define KICK 0.6 /* the most that a new descent starts from the best, in each log weight */
#define DAMPING 0.003
#define PROBE_REACH 0.5 /* how far a survey strays, in each log weight */
#define SLOPE_DOUBT 0.5 /* how wrong a guessed slope may well be */

struct site {
    double logs[SEARCH_MAX_PARAMETERS];
    struct measurement seen;
    double miss, noise; /* root mean squares over the targets, in units of what is aimed for */
};

struct descent {
    const struct share_search *search;
    struct error *err;
    uint64_t maps_left;
    struct site here, next, best;
    double radius;
    bool has_survey;
    double slopes[SEARCH_MAX_TARGETS]
                 [SEARCH_MAX_PARAMETERS]; /* of a share's log-odds by a log weight */
    double surveyed[SEARCH_MAX_TARGETS]
                   [SEARCH_MAX_PARAMETERS]; /* those that the last survey found */
    double ease[SEARCH_MAX_PARAMETERS]; /* rare tiles move more, so that a tag's tiles move alike */
};

static double log_odds(double share) {
    share = fmin(fmax(share, LEAST_SHARE), 1 - LEAST_SHARE);
    return portable_log(share / (1 - share));
}

/* The miss that is good enough for a target: less for a rare tile, whose user minds its ratio. */
static double aim(const struct share_search *search, size_t target) {
    double tolerance = search->tolerances[target];
    return fmin(0.4 * tolerance, 0.02 * tolerance + 0.05 * search->targets[target]);
}

static double worst_case(const struct site *site) {
    return site->miss + 2 * site->noise;
}

/* Measures with enough maps to tell the present miss from noise. */
static bool visit(struct descent *d, struct site *site) {
    const struct share_search *search = d->search;
    double ratio = d->here.noise / fmax(d->here.miss / 2.5, 0.4);
    double wanted = isfinite(d->here.miss) ? (double)d->here.seen.trials * ratio * ratio : 0;
    uint64_t maps = (uint64_t)fmax(fmin(wanted, (double)search->maps / 20), LEAST_BATCH);
    maps = maps < d->maps_left ? maps : d->maps_left;
    d->maps_left -= maps;
    if (!search->measure(search->context, site->logs, maps, &site->seen, d->err))
        return false;
    double misses = 0, noises = 0;
    for (size_t i = 0; i < search->target_count; i++) {
        double miss = (site->seen.shares[i] - search->targets[i]) / aim(search, i);
        double noise = site->seen.errors[i] / aim(search, i);
        misses += miss * miss;
        noises += noise * noise;
    }
    bool known = site->seen.finished > 3;
    site->miss = known ? sqrt(misses / (double)search->target_count) : INFINITY;
    site->noise = known ? sqrt(noises / (double)search->target_count) : 0;
    if (worst_case(site) < worst_case(&d->best)) {
        d->best = *site;
        search->improved(search->context, site->logs, &site->seen);
    }
    return true;
}

static bool has_arrived(const struct descent *d) {
    const struct measurement *seen = &d->best.seen;
    for (size_t i = 0; i < d->search->target_count; i++)
        if (!(fabs(seen->shares[i] - d->search->targets[i]) + seen->errors[i] <= aim(d->search, i)))
            return false;
    return isfinite(d->best.miss);
}

/* The slopes that there would be if every cell drew its tile by itself. */
static void guess_slopes(struct descent *d) {
    const struct share_search *search = d->search;
    for (size_t k = 0; k < search->parameter_count; k++)
        d->ease[k] = 1 / (d->here.seen.parameter_shares[k] + 1e-3);
    for (size_t i = 0; i < search->target_count; i++) {
        const bool *inside = search->counts_towards + i * search->parameter_count;
        double sums[2] = {0, 0};
        for (size_t k = 0; k < search->parameter_count; k++)
            sums[inside[k]] += 1 / d->ease[k];
        for (size_t k = 0; k < search->parameter_count; k++)
            d->slopes[i][k] = (inside[k] ? 1 : -1) / (d->ease[k] * sums[inside[k]]);
    }
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}

/* Ridge regression by coordinate descent. `offsets` is by parameter and probe, and `rest` comes in
 * as the probes' shares. `slopes` are in shares here, and come in as the guesses to shrink towards.
 */
static void fit_slopes(const double *offsets, size_t parameters, double *rest, size_t probes,
                       double doubt, double *slopes) {
    double moved[SEARCH_MAX_PARAMETERS] = {0};
    for (size_t k = 0; k < parameters; k++)
        for (size_t p = 0; p < probes; p++)
            rest[p] -= slopes[k] * offsets[k * PROBES + p];
    for (int sweep = 0; sweep < 20; sweep++) {
        double mean = 0;
        for (size_t p = 0; p < probes; p++)
            mean += rest[p] / (double)probes;
        for (size_t p = 0; p < probes; p++)
            rest[p] -= mean;
        double ridge = dot(rest, rest, probes) / (double)probes / (doubt * doubt);
        for (size_t k = 0; k < parameters; k++) {
            const double *x = offsets + k * PROBES;
            double change = (dot(x, rest, probes) - ridge * moved[k]) / (dot(x, x, probes) + ridge);
            moved[k] += change;
            slopes[k] += change;
            for (size_t p = 0; p < probes; p++)
                rest[p] -= change * x[p];
        }
    }
}

/* Measures the slopes around `here`, from a few maps at each of many nearby weights. That finds
 * levers which no guess would, such as a road's bends for the length of its straights. */
static bool survey_slopes(struct descent *d, struct rng *rng) {
    const struct share_search *search = d->search;
    size_t parameters = search->parameter_count, probes = 0;
    double *offsets = mem_alloc((parameters + search->target_count) * PROBES, sizeof *offsets);
    double *shares = offsets + parameters * PROBES;
    bool ok = true;
    for (size_t tries = 0; ok && tries < PROBES; tries++, d->maps_left -= MAPS_A_PROBE) {
        for (size_t k = 0; k < parameters; k++) {
            offsets[k * PROBES + probes] = PROBE_REACH * (2 * rng_unit(rng) - 1);
            d->next.logs[k] = d->here.logs[k] + offsets[k * PROBES + probes];
        }
        ok = search->measure(search->context, d->next.logs, MAPS_A_PROBE, &d->next.seen, d->err);
        for (size_t i = 0; i < search->target_count; i++)
            shares[i * PROBES + probes] = d->next.seen.shares[i];
        probes += ok && d->next.seen.finished > 0;
    }
    guess_slopes(d);
    for (size_t i = 0; probes > 1 && i < search->target_count; i++) {
        double share = d->here.seen.shares[i], per_odds = fmax(share * (1 - share), LEAST_SHARE);
        for (size_t k = 0; k < parameters; k++)
            d->slopes[i][k] *= per_odds;
        fit_slopes(offsets, parameters, shares + i * PROBES, probes, SLOPE_DOUBT * per_odds,
                   d->slopes[i]);
        for (size_t k = 0; k < parameters; k++)
            d->slopes[i][k] /= per_odds;
    }
    for (size_t k = 0; k < parameters; k++)
        d->ease[k] = 1;
    memcpy(d->surveyed, d->slopes, sizeof d->slopes);
    free(offsets);
    return ok;
}

/* The least step that the slopes say would meet the targets, by Gauss-Seidel on the dual. Where
 * targets pull against each other, the damping shares the miss out as `miss` counts it. */
static void plan_step(const struct descent *d, double *step) {
    const struct share_search *search = d->search;
    size_t parameters = search->parameter_count;
    double wanted[SEARCH_MAX_TARGETS], slack[SEARCH_MAX_TARGETS], norm[SEARCH_MAX_TARGETS];
    double pull[SEARCH_MAX_TARGETS] = {0}, least_slack = INFINITY;
    for (size_t i = 0; i < search->target_count; i++) {
        double share = d->here.seen.shares[i], middle = (share + search->targets[i]) / 2;
        double per_share = aim(search, i) / fmax(middle * (1 - middle), LEAST_SHARE);
        wanted[i] = log_odds(search->targets[i]) - log_odds(share);
        slack[i] = per_share * per_share;
        norm[i] = 0;
        for (size_t k = 0; k < parameters; k++)
            norm[i] += d->slopes[i][k] * d->slopes[i][k] * d->ease[k];
        least_slack = fmin(least_slack, slack[i] / fmax(norm[i], 1e-12));
    }
    memset(step, 0, parameters * sizeof *step);
    for (size_t sweep = 0; sweep < SOLVER_SWEEPS * search->target_count; sweep++) {
        size_t i = sweep % search->target_count;
        double give = DAMPING * slack[i] / least_slack;
        double change =
            (wanted[i] - dot(d->slopes[i], step, parameters) - give * pull[i]) / (norm[i] + give);
        pull[i] += change;
        for (size_t k = 0; k < parameters; k++)
            step[k] += change * d->slopes[i][k] * d->ease[k];
    }
}

/* Broyden's rule, trusted only as far as the change stands out from the noise. */
static void correct_slopes(struct descent *d, const double *step) {
    size_t parameters = d->search->parameter_count;
    double length = 0;
    for (size_t k = 0; k < parameters; k++)
        length += step[k] * step[k] / d->ease[k];
    for (size_t i = 0; length > 0 && i < d->search->target_count; i++) {
        double before = d->here.seen.shares[i], after = d->next.seen.shares[i];
        double expected = dot(d->slopes[i], step, parameters),
               got = log_odds(after) - log_odds(before);
        double noise = (d->here.seen.errors[i] + d->next.seen.errors[i] + LEAST_SHARE) /
                       fmax(fmin(before * (1 - before), after * (1 - after)), LEAST_SHARE);
        double signal = fmax(expected * expected, got * got);
        double trust = 0.8 * signal / (signal + 4 * noise * noise);
        for (size_t k = 0; k < parameters; k++)
            d->slopes[i][k] += trust * (got - expected) * step[k] / d->ease[k] / length;
    }
}

static bool take_step(struct descent *d) {
    size_t parameters = d->search->parameter_count;
    double step[SEARCH_MAX_PARAMETERS] = {0}, longest = 0;
    plan_step(d, step);
    for (size_t k = 0; k < parameters; k++)
        longest = fmax(longest, fabs(step[k]));
    for (size_t k = 0; k < parameters; k++) {
        double to = d->here.logs[k] + step[k] * (longest > d->radius ? d->radius / longest : 1);
        d->next.logs[k] = fmin(fmax(to, -MOST_LOG), MOST_LOG);
        step[k] = d->next.logs[k] - d->here.logs[k];
    }
    if (!visit(d, &d->next))
        return false;
    if (isfinite(d->next.miss))
        correct_slopes(d, step);
    if (d->next.miss > d->here.miss + d->here.noise + d->next.noise) {
        d->radius = fmin(d->radius, longest) / 2;
        return true;
    }
    if (d->next.miss < d->here.miss)
        d->radius = fmin(1.6 * d->radius, WIDEST_RADIUS);
    d->here = d->next;
    return true;
}

/* Steps from `here` until the miss stops shrinking. */
static bool descend(struct descent *d) {
    d->radius = FIRST_RADIUS;
    double record = d->here.miss;
    for (int stale = 0; stale < PATIENCE && d->maps_left > 0 && !has_arrived(d); stale++) {
        if (!take_step(d))
            return false;
        if (d->here.miss < 0.93 * record) {
            record = d->here.miss;
            stale = -1;
        }
    }
    return true;
}

/* Every third descent follows a new survey. The others start from a random change to the best
 * weights, to get to the other side of whatever jump the last one stalled at. */
static bool descend_again(struct descent *d, size_t round, struct rng *rng) {
    d->here = d->best;
    if (round % 3 == 0 && isfinite(d->here.miss) && d->maps_left >= 2 * PROBES * MAPS_A_PROBE) {
        d->has_survey = true;
        return survey_slopes(d, rng) && descend(d);
    }
    double reach = isfinite(d->here.miss) ? KICK : 3;
    for (size_t k = 0; k < d->search->parameter_count; k++)
        d->next.logs[k] = d->best.logs[k] + reach * (2 * rng_unit(rng) - 1);
    d->here.miss = INFINITY;
    if (!visit(d, &d->next))
        return false;
    d->here = d->next;
    if (!isfinite(d->here.miss))
        return true;
    if (d->has_survey)
        memcpy(d->slopes, d->surveyed, sizeof d->slopes);
    else
        guess_slopes(d);
    return descend(d);
}

bool share_search_run(const struct share_search *search, double *logs, struct error *err) {
    struct descent *d = mem_alloc(1, sizeof *d);
    d->search = search;
    d->err = err;
    d->maps_left = search->maps;
    d->here.miss = d->best.miss = INFINITY;
    bool ok = visit(d, &d->next);
    d->here = d->next;
    if (ok && isfinite(d->here.miss)) {
        guess_slopes(d);
        ok = descend(d);
    }
    struct rng rng = rng_stream(search->seed, RNG_DESIGN, 0, 0, 0);
    for (size_t round = 0; ok && d->maps_left > 0 && !has_arrived(d); round++)
        ok = descend_again(d, round, &rng);
    memcpy(logs, d->best.logs, search->parameter_count * sizeof *logs);
    free(d);
    return ok;
}
