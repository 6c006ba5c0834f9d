/* Fits a network's weights to samples, by stochastic gradient descent on the log loss with a step
 * for each weight (AdaGrad). One thread does it, with operations that round alike everywhere, so
 * the same samples give the same weights on any machine. */
#pragma once

#include "games/learned/network.h"
#include "games/training/samples.h"

/* It starts out knowing nothing: every position scores 0. */
struct fit *fit_new(const struct game *game);
void fit_free(struct fit *fit);

/* Carries on from the weights so far, with `updates` samples drawn from the latest `window`. `pace`
 * scales the steps. Stops early, leaving the fit of no use, if the context is cancelled. */
void fit_run(struct fit *fit, const struct samples *samples, size_t window, size_t updates,
             double pace, struct rng rng, const struct context *context);

/* The root of the mean squared miss, as a share of the points, over the `latest` samples. */
double fit_error(struct fit *fit, const struct samples *samples, size_t latest);

/* The weights as they stand, rounded. Release with network_free. */
struct network *fit_network(const struct fit *fit);
