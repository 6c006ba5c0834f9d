/* The covariance matrix adaptation evolution strategy, on the unit cube (Hansen, "The CMA Evolution
 * Strategy: A Tutorial"). It is told only the order of its candidates. It samples through a
 * Cholesky factor and uses the portable maths, so a seed gives the same path on any machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Twice the tutorial's population, against noise. */
size_t cma_population(size_t dimensions);

/* In `n` dimensions. `least_spread` keeps each coordinate's standard deviation up, as whole numbers
 * need. */
struct cma *cma_new(size_t n, const double *start, const double *least_spread, uint64_t seed);
void cma_free(struct cma *cma);

/* Fills a row of `candidates` for each of the population. */
void cma_ask(struct cma *cma, double *candidates);

/* `order` has the rows last asked for, best first. */
void cma_tell(struct cma *cma, const size_t *order);

void cma_centre(const struct cma *cma, double *centre);
