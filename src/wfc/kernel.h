/* The solver's inner loop, written once. The file that includes it sets KERNEL_FAST to say whether
 * AVX2 and BMI2 may be used and KERNEL_TABLE to name the result. `words` and `counting` are
 * constants in each instance, so the compiler specialises every function for them. */
#pragma once

#include "base/cpu.h"
#include "wfc/wave.h"

#if KERNEL_FAST
#define KERNEL_TARGET CPU_FAST
#else
#define KERNEL_TARGET
#endif
#define KERNEL ALWAYS_INLINE KERNEL_TARGET

#include "wfc/kernel_propagate.h"
#include "wfc/kernel_ties.h"

KERNEL size_t draw_by_weight(struct wave *wave, uint32_t cell, struct rng *rng, size_t words,
                             bool counting) {
    const uint64_t *domain = wave->domains + cell * words;
    uint64_t rank = rng_below(rng, counting ? wave->cell_masses[cell].weight
                                            : facts_of(wave, cell, domain, words)->weight);
    const struct wfc_mass *masses = wave_masses(wave, cell);
    for (size_t i = 0;; i++) {
        for (uint64_t left = domain[i]; left; left &= left - 1) {
            size_t state = bits_lowest(left, i);
            if (rank < masses[state].weight)
                return state;
            rank -= masses[state].weight;
        }
    }
}

KERNEL size_t draw_by_affinity(struct wave *wave, uint32_t cell, struct rng *rng, size_t words) {
    const struct kinship *kinship = &wave->kinship;
    const double *factors[8];
    size_t count = 0;
    for (size_t i = 0; i < (size_t)wave->problem->neighbourhood; i++) {
        const uint64_t *beside = wave->domains + wave_neighbour(wave, cell, i) * words;
        size_t kin =
            bits_count(beside, words) == 1 ? kinship->of_state[bits_first(beside, words)] : 0;
        factors[count] = kinship->factors + kin * wave->state_count;
        count += kin != 0;
    }

    const uint64_t *domain = wave->domains + cell * words;
    const struct wfc_mass *masses = wave_masses(wave, cell);
    double total = 0;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = domain[i]; left; left &= left - 1) {
            size_t state = bits_lowest(left, i);
            double weight = (double)(int64_t)masses[state].weight;
            for (size_t j = 0; j < count; j++)
                weight *= factors[j][state];
            kinship->weights[state] = total += weight;
        }
    }
    double rank = rng_unit(rng) * total;
    size_t state = 0;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = domain[i]; left; left &= left - 1) {
            state = bits_lowest(left, i);
            if (rank < kinship->weights[state])
                return state;
        }
    }
    return state;
}

KERNEL void observe(struct wave *wave, uint32_t cell, size_t state, size_t words) {
    struct trail *trail = &wave->trail;
    if (wave->problem->policy != WFC_BACKTRACK)
        trail->head = trail->tail = wave->choice_count = 0;
    wave->choices[wave->choice_count++] = (struct choice){cell, (uint32_t)state, trail->tail};
    /* Propagation has left room for one more entry. */
    uint64_t *domain = wave->domains + cell * words;
    for (size_t i = 0; i < words; i++) {
        trail->domains[trail->tail * words + i] = domain[i];
        domain[i] = (uint64_t)(i == state / 64) << (state % 64);
    }
    trail->cells[trail->tail++] = cell;
}

KERNEL enum advance advance(struct wave *wave, struct rng *rng, uint64_t *steps, size_t words,
                            bool counting) {
    for (;;) {
        ties_refresh(&wave->ties);
        uint32_t least = ties_least(&wave->ties);
        if (least == TIES_DECIDED)
            return ADVANCE_FINISHED;
        if (*steps == 0)
            return ADVANCE_PAUSED;
        --*steps;
        uint32_t cell = ties_draw(&wave->ties, least, rng);
        size_t state = wave->kinship.of_state ? draw_by_affinity(wave, cell, rng, words)
                                              : draw_by_weight(wave, cell, rng, words, counting);
        observe(wave, cell, state, words);
        if (!propagate(wave, words, counting))
            return ADVANCE_CONTRADICTION;
    }
}

#define KERNEL_INSTANCE(name, words, counting)                                                     \
    KERNEL_TARGET static enum advance advance_##name(struct wave *wave, struct rng *rng,           \
                                                     uint64_t *steps) {                            \
        return advance(wave, rng, steps, words, counting);                                         \
    }                                                                                              \
    KERNEL_TARGET static bool propagate_##name(struct wave *wave) {                                \
        return propagate(wave, words, counting);                                                   \
    }                                                                                              \
    KERNEL_TARGET static void describe_##name(struct wave *wave, uint32_t cell) {                  \
        describe(wave, cell, words, counting);                                                     \
    }

KERNEL_INSTANCE(one, 1, false)
KERNEL_INSTANCE(two, 2, false)
KERNEL_INSTANCE(wide, wave->words / 4 * 4, false)
KERNEL_INSTANCE(counting, wave->words / 4 * 4, true)

KERNEL_TARGET static const struct facts *facts_any(struct wave *wave, uint32_t cell,
                                                   const uint64_t *domain) {
    return facts_of(wave, cell, domain, wave->words);
}

KERNEL_TARGET static void refresh_any(struct wave *wave) {
    ties_refresh(&wave->ties);
}

#define KERNEL_ENTRY(name, cached)                                                                 \
    {                                                                                              \
        .advance = advance_##name, .propagate = propagate_##name, .settle = propagate_##cached,    \
        .facts = facts_any, .describe = describe_##name, .refresh = refresh_any                    \
    }

const struct kernel KERNEL_TABLE[KERNEL_SHAPES] = {
    [KERNEL_ONE_WORD] = KERNEL_ENTRY(one, one),
    [KERNEL_TWO_WORDS] = KERNEL_ENTRY(two, two),
    [KERNEL_WIDE] = KERNEL_ENTRY(wide, wide),
    [KERNEL_COUNTING] = KERNEL_ENTRY(counting, wide),
};
