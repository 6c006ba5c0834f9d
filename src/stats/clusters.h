/* Means of a stream of vectors, with a covariance that allows for observations that are alike
 * because they share something, as the games of one opening do. */
#pragma once

#include "stats/interval.h"

#include <stddef.h>
#include <stdint.h>

struct clusters {
    size_t width;   /* numbers in an observation */
    size_t cycle;   /* observation k is in cluster k % cycle; 0 gives each its own */
    uint64_t count; /* of observations */

    /* Over clusters of size n and totals T: the sums of n^2, T, nT and TT'. */
    double size_squares, *sums, *weighted, *products;
    double *totals; /* each cluster's T, if there is a cycle */
    size_t totals_capacity;
};

void clusters_init(struct clusters *clusters, size_t width, size_t cycle);
void clusters_free(struct clusters *clusters);

/* Sums are exact while the values are small whole numbers. */
void clusters_add(struct clusters *clusters, const double *values);

/* How many clusters hold an observation. */
uint64_t clusters_used(const struct clusters *clusters);

/* NaN without observations. */
double clusters_mean(const struct clusters *clusters, size_t index);

/* The covariance of two means, with no correction for having few clusters. */
double clusters_covariance(const struct clusters *clusters, size_t a, size_t b);

/* How many such standard errors make half a 95% interval: 1.96 from CLUSTERS_MANY up, and below
 * that Student's t with Bessel's correction. NaN for fewer than two clusters. */
enum { CLUSTERS_MANY = 50 };
double clusters_quantile(uint64_t used);

/* The probability below `errors` standard errors, on the same terms. */
double clusters_probability(uint64_t used, double errors);

/* A mean, and the ratio of two, for quantities that are never negative. */
struct interval clusters_interval(const struct clusters *clusters, size_t index);
struct interval clusters_ratio(const struct clusters *clusters, size_t top, size_t bottom);
