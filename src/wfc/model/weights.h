/* The arithmetic that decides a map. Weights are made integers, so that their sums and entropies
 * do not depend on the order of addition, on caches or on a factor common to all weights. */
#pragma once

#include "base/portable_math.h"
#include "wfc/model/bits.h"
#include "wfc/model/grid.h"

#include <math.h>
#include <string.h>

/* What the heaviest state of a cell weighs. WFC_MAX_STATES of them fit in 63 bits. */
#define WFC_WEIGHT_UNIT 0x1p48

/* A state's integer weight w, and w ln(unit / w); or the sums of both over a domain. */
struct wfc_mass {
    uint64_t weight, surprise;
};

/* value x factor, held within 1e-35 to 1e35 unless either is 0. However many factors a tile takes
 * through its tags, eight such products then multiply without overflow or underflow. */
static inline double wfc_scaled(double value, double factor) {
    double product = value * factor;
    if (value == 0 || factor == 0)
        return 0;
    return product < 1e-35 ? 1e-35 : product > 1e35 ? 1e35 : product;
}

/* Fills `weights`, by tile, with weight x profile at a cell. */
void wfc_local_weights(const struct wfc_problem *problem, uint32_t cell, double *weights);

/* The same for the solver, to which the tiles of a weightless pin weigh 1 in its cell. */
void wfc_cell_weights(const struct wfc_problem *problem, uint32_t cell, double *weights);

/* Whether every mask is equally bright at two cells. */
bool wfc_same_masks(const struct wfc_problem *problem, struct wfc_xyz at, struct wfc_xyz other);

/* Fills `masses`, by state, from weights by tile. Only a weight of 0 becomes 0. */
void wfc_quantise(const struct wfc_model *model, const double *weights, struct wfc_mass *masses);

ALWAYS_INLINE struct wfc_mass wfc_mass_of(const struct wfc_mass *masses, const uint64_t *domain,
                                          size_t words) {
    struct wfc_mass sum = {0};
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = domain[i]; left; left &= left - 1) {
            sum.weight += masses[bits_lowest(left, i)].weight;
            sum.surprise += masses[bits_lowest(left, i)].surprise;
        }
    }
    return sum;
}

/* The entropy of a domain with these sums, in millionths of a nat. */
static inline uint32_t wfc_entropy(struct wfc_mass sum) {
    double weight = (double)(int64_t)sum.weight;
    double nats = portable_log(weight / WFC_WEIGHT_UNIT) + (double)(int64_t)sum.surprise / weight;
    return nats > 0 ? (uint32_t)(nats * 1e6 + 0.5) : 0;
}

#define WFC_TOO_CLOSE (UINT32_MAX - 1)

ALWAYS_INLINE double double_of_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

ALWAYS_INLINE uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A cast, in steps that AVX2 has for vectors. Each half is written into a power of two's zeros. */
ALWAYS_INLINE double double_by_halves(uint64_t value) {
    return double_of_bits(bits_of_double(0x1p84) | value >> 32) - (0x1p84 + 0x1p52) +
           double_of_bits(bits_of_double(0x1p52) | (value & UINT32_MAX));
}

/* The same for a weight above 0, without a branch or a cast. A short series gets within 2e-5 of a
 * unit, and the answer is WFC_TOO_CLOSE where that lies near the point of rounding. */
ALWAYS_INLINE uint32_t wfc_entropy_by_series(uint64_t total_weight, uint64_t surprise) {
    double weight = double_by_halves(total_weight);
    uint64_t exponent = (bits_of_double(weight) - bits_of_double(M_SQRT1_2)) >> 52;
    double m = double_of_bits(bits_of_double(weight) - (exponent << 52)); /* within sqrt 2 of 1 */
    double s = (m - 1) / (m + 1), s2 = s * s, s4 = s2 * s2;
    double series =
        2e6 + 2e6 / 3 * s2 + s4 * (2e6 / 5 + 2e6 / 7 * s2 + s4 * (2e6 / 9 + 2e6 / 11 * s2));
    double doublings = double_of_bits(bits_of_double(0x1p52) | exponent) - (0x1p52 + 48);
    double rest = doublings * (1e6 * M_LN2) + double_by_halves(surprise) * 1e6 / weight;

    /* Beside 2^40, the last place is 1/4096. Half a unit and one such place are added. */
    uint64_t fine = bits_of_double(s * series + rest + (0x1p40 + 2049.0 / 4096));
    int32_t units = (int32_t)(uint32_t)(fine >> 12);
    bool clear = (units >= 0) & (((uint32_t)fine & 4095) > 1);
    return clear ? (uint32_t)units : WFC_TOO_CLOSE;
}

/* Always the same as wfc_entropy, for a weight above 0. */
ALWAYS_INLINE uint32_t wfc_quick_entropy(struct wfc_mass sum) {
    uint32_t entropy = wfc_entropy_by_series(sum.weight, sum.surprise);
    return entropy != WFC_TOO_CLOSE ? entropy : wfc_entropy(sum);
}

/* Fills `priors`, by tile, with the shares that weights and profiles ask for in a box of
 * cells: each cell's weights, orientations summed, scaled to add up to 1 and then averaged. All
 * are NaN if no tile has weight anywhere in it. */
void wfc_priors(const struct wfc_problem *problem, struct wfc_xyz first, struct wfc_xyz size,
                double *priors);

/* Whether a profile makes the weights differ along an axis. */
bool wfc_profiles_vary(const struct wfc_problem *problem, size_t axis, bool counting_masks);
