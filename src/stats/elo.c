#include "stats/elo.h"

#include <math.h>

/* Nearer than this many standard errors to 0 or 1, a score is too skewed for mean +- error. */
#define SKEWED_WITHIN 5.0

struct score_sample score_sample_of(const uint64_t *counts, size_t outcomes) {
    double steps = (double)(outcomes - 1), sum = 0, squares = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < outcomes; i++) {
        total += counts[i];
        sum += (double)counts[i] * (double)i / steps;
    }
    if (total == 0)
        return (struct score_sample){NAN, NAN, NAN, 0};
    double mean = sum / (double)total;
    for (size_t i = 0; i < outcomes; i++)
        squares += (double)counts[i] * ((double)i / steps - mean) * ((double)i / steps - mean);
    double variance = squares / (double)total;
    return (struct score_sample){.mean = mean,
                                 .mean_variance = variance / (double)total,
                                 .game_variance = variance * steps / 2,
                                 .clusters = total};
}

struct score_sample score_sample_clustered(const struct clusters *clusters, size_t index,
                                           double most) {
    return (struct score_sample){.mean = clusters_mean(clusters, index) / most,
                                 .mean_variance =
                                     clusters_covariance(clusters, index, index) / (most * most),
                                 .game_variance = NAN,
                                 .clusters = clusters_used(clusters)};
}

/* With no spread to go by: the share of clusters that could differ unseen, all going one way. */
static struct interval unvaried_estimate(const struct score_sample *sample) {
    double mean = sample->mean, tail = mean == 0 || mean == 1 ? 0.05 : 0.025;
    double unseen = 1 - pow(tail, 1 / (double)sample->clusters);
    return (struct interval){mean, mean - unseen * mean, mean + unseen * (1 - mean)};
}

struct interval score_estimate(const struct score_sample *sample) {
    if (sample->clusters == 0)
        return (struct interval){NAN, NAN, NAN};
    if (sample->mean_variance <= 0 || sample->clusters == 1)
        return unvaried_estimate(sample);
    double mean = sample->mean, error = sqrt(sample->mean_variance);
    double half = clusters_quantile(sample->clusters) * error;
    if (fmin(mean, 1 - mean) > fmax(SKEWED_WITHIN * error, half))
        return (struct interval){mean, mean - half, mean + half};

    /* Wilson's interval, for the number of coin flips that would have this standard error. */
    double pull = half * half / (mean * (1 - mean));
    double centre = (mean + pull / 2) / (1 + pull);
    half = sqrt(half * half + pull * pull / 4) / (1 + pull);
    return (struct interval){mean, centre - half, centre + half};
}

double elo_of_score(double score) {
    return score > 0 && score < 1 ? ELO_PER_LOGIT * log(score / (1 - score)) : NAN;
}

struct interval elo_estimate(const struct score_sample *sample) {
    struct interval score = score_estimate(sample);
    return (struct interval){elo_of_score(score.value), elo_of_score(score.low),
                             elo_of_score(score.high)};
}

struct interval elo_normalized(const struct score_sample *sample) {
    if (!(sample->game_variance > 0 && sample->mean_variance > 0))
        return (struct interval){NAN, NAN, NAN};
    double scale = 2 * ELO_PER_LOGIT / sqrt(sample->game_variance);
    double value = (sample->mean - 0.5) * scale;
    double half = clusters_quantile(sample->clusters) * sqrt(sample->mean_variance) * scale;
    return (struct interval){value, value - half, value + half};
}

double elo_superiority(const struct score_sample *sample) {
    if (sample->clusters == 0)
        return NAN;
    double lead = sample->mean - 0.5;
    if (lead == 0)
        return 0.5;
    if (sample->mean_variance > 0 && sample->clusters > 1)
        return clusters_probability(sample->clusters, lead / sqrt(sample->mean_variance));
    /* Every cluster went the same way: a uniform prior on how often they do. */
    double doubt = pow(0.5, (double)sample->clusters + 1);
    return lead > 0 ? 1 - doubt : doubt;
}
