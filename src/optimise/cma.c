#include "optimise/cma.h"

#include "base/arena.h"
#include "base/mem.h"
#include "base/portable_math.h"
#include "base/rng.h"

#include <math.h>
#include <stdlib.h>

static const double FIRST_SPREAD = 0.3, WIDEST_SPREAD = 0.5, NARROWEST_SPREAD = 1e-6;
static const double RIM = 0.05; /* beyond each face of the cube, and standing for that face */

struct cma {
    struct arena arena;
    size_t n, population, parents;
    struct rng rng;
    double *weights, mass; /* of the parents, and how many they are worth */
    double step, *mean, *least_spread;
    double *covariance, *factor; /* n x n; only the lower triangles are kept */
    double *step_path, *shape_path;
    double *normals, *moves; /* by candidate: as drawn, and times the factor */
};

/* The search is unbounded, and sees the cube between mirrors. */
static double fold(double x) {
    double width = 1 + 2 * RIM, at = fmod(fabs(x + RIM), 2 * width);
    return fmin(fmax((at > width ? 2 * width - at : at) - RIM, 0), 1);
}

/* Marsaglia's polar method, which needs no trigonometry. */
static double normal(struct rng *rng) {
    for (;;) {
        double u = 2 * rng_unit(rng) - 1, v = 2 * rng_unit(rng) - 1, square = u * u + v * v;
        if (square > 0 && square < 1)
            return u * sqrt(-2 * portable_log(square) / square);
    }
}

size_t cma_population(size_t dimensions) {
    return 2 * (4 + (size_t)(3 * portable_log((double)dimensions)));
}

static double *numbers(struct cma *cma, size_t count) {
    return arena_alloc(&cma->arena, count, sizeof(double));
}

struct cma *cma_new(size_t n, const double *start, const double *least_spread, uint64_t seed) {
    struct cma *cma = mem_alloc(1, sizeof *cma);
    size_t population = cma_population(n);
    *cma = (struct cma){.n = n,
                        .population = population,
                        .parents = population / 2,
                        .rng = rng_stream(seed, RNG_DESIGN, 0, 1, 0),
                        .step = FIRST_SPREAD};
    cma->mean = arena_copy(&cma->arena, start, n * sizeof *start);
    cma->least_spread = arena_copy(&cma->arena, least_spread, n * sizeof *least_spread);
    cma->weights = numbers(cma, cma->parents);
    cma->covariance = numbers(cma, n * n);
    cma->factor = numbers(cma, n * n);
    cma->step_path = numbers(cma, n);
    cma->shape_path = numbers(cma, n);
    cma->normals = numbers(cma, population * n);
    cma->moves = numbers(cma, population * n);
    for (size_t i = 0; i < n; i++)
        cma->covariance[i * n + i] = 1;
    double sum = 0, squares = 0;
    for (size_t k = 0; k < cma->parents; k++)
        sum += cma->weights[k] = portable_log(((double)cma->parents + 0.5) / (double)(k + 1));
    for (size_t k = 0; k < cma->parents; k++) {
        cma->weights[k] /= sum;
        squares += cma->weights[k] * cma->weights[k];
    }
    cma->mass = 1 / squares;
    return cma;
}

void cma_free(struct cma *cma) {
    arena_free(&cma->arena);
    free(cma);
}

/* Noise alone lets the spread wander, so it is kept within what makes sense in the cube. */
static void bound_spread(struct cma *cma) {
    size_t n = cma->n;
    for (size_t i = 0; i < n; i++) {
        double *variance = &cma->covariance[i * n + i], spread = cma->step * sqrt(*variance);
        double least = fmax(cma->least_spread[i], NARROWEST_SPREAD) / cma->step;
        double shrink = fmin(WIDEST_SPREAD / spread, 1);
        for (size_t j = 0; j < n; j++) {
            cma->covariance[i * n + j] *= shrink;
            cma->covariance[j * n + i] *= shrink;
        }
        *variance = fmax(*variance, least * least);
    }
}

static void factorise(struct cma *cma) {
    size_t n = cma->n;
    double *factor = cma->factor;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++) {
            double rest = cma->covariance[i * n + j];
            for (size_t k = 0; k < j; k++)
                rest -= factor[i * n + k] * factor[j * n + k];
            factor[i * n + j] = i == j ? sqrt(fmax(rest, 1e-14 * cma->covariance[i * n + i]))
                                       : rest / factor[j * n + j];
        }
}

void cma_ask(struct cma *cma, double *candidates) {
    size_t n = cma->n;
    bound_spread(cma);
    factorise(cma);
    for (size_t row = 0; row < cma->population * n; row += n)
        for (size_t i = 0; i < n; i++) {
            cma->normals[row + i] = normal(&cma->rng);
            double move = 0;
            for (size_t j = 0; j <= i; j++)
                move += cma->factor[i * n + j] * cma->normals[row + j];
            cma->moves[row + i] = move;
            candidates[row + i] = fold(cma->mean[i] + cma->step * move);
        }
}

static double recombine(const struct cma *cma, const double *rows, const size_t *order, size_t i) {
    double sum = 0;
    for (size_t k = 0; k < cma->parents; k++)
        sum += cma->weights[k] * rows[order[k] * cma->n + i];
    return sum;
}

/* The rank-one and rank-mu updates. */
static void adapt_shape(struct cma *cma, const size_t *order) {
    size_t n = cma->n;
    double size = (double)n, mass = cma->mass;
    double by_path = 2 / ((size + 1.3) * (size + 1.3) + mass);
    double by_parents =
        fmin(1 - by_path, 2 * (mass - 2 + 1 / mass) / ((size + 2) * (size + 2) + mass));
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++) {
            double seen = 0, *entry = &cma->covariance[i * n + j];
            for (size_t k = 0; k < cma->parents; k++)
                seen +=
                    cma->weights[k] * cma->moves[order[k] * n + i] * cma->moves[order[k] * n + j];
            *entry = (1 - by_path - by_parents) * *entry +
                     by_path * cma->shape_path[i] * cma->shape_path[j] + by_parents * seen;
        }
}

void cma_tell(struct cma *cma, const size_t *order) {
    double size = (double)cma->n, mass = cma->mass, squares = 0;
    double step_rate = (mass + 2) / (size + mass + 5);
    double shape_rate = (4 + mass / size) / (size + 4 + 2 * mass / size);
    double damping = 1 + step_rate + 2 * fmax(0, sqrt((mass - 1) / (size + 1)) - 1);
    double expected = sqrt(size) * (1 - 1 / (4 * size) + 1 / (21 * size * size));
    for (size_t i = 0; i < cma->n; i++) {
        cma->step_path[i] =
            (1 - step_rate) * cma->step_path[i] +
            sqrt(step_rate * (2 - step_rate) * mass) * recombine(cma, cma->normals, order, i);
        squares += cma->step_path[i] * cma->step_path[i];
    }
    double length = sqrt(squares) / expected;
    bool steady = length < 1.4 + 2 / (size + 1);
    for (size_t i = 0; i < cma->n; i++) {
        double move = recombine(cma, cma->moves, order, i);
        cma->mean[i] += cma->step * move;
        cma->shape_path[i] = (1 - shape_rate) * cma->shape_path[i] +
                             (steady ? sqrt(shape_rate * (2 - shape_rate) * mass) * move : 0);
    }
    adapt_shape(cma, order);
    cma->step *= portable_exp(fmin(step_rate / damping * (length - 1), 1));
}

void cma_centre(const struct cma *cma, double *centre) {
    for (size_t i = 0; i < cma->n; i++)
        centre[i] = fold(cma->mean[i]);
}
