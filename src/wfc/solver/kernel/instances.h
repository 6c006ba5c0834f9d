/* Makes instances of the kernel. The file that includes this says by KERNEL_FAST whether AVX2 and
 * BMI2 may be used, and by KERNEL_AVX512 whether that may too. */
#pragma once

#include "wfc/solver/kernel/kernel.h"

#if KERNEL_FAST
#include <immintrin.h>
#endif

#if KERNEL_AVX512
#define KERNEL_TARGET CPU_AVX512
#elif KERNEL_FAST
#define KERNEL_TARGET CPU_FAST
#else
#define KERNEL_TARGET
#endif

/* Forced inlining is what makes the instances. Under the sanitizers it takes too long to compile.
 */
#ifdef __SANITIZE_ADDRESS__
#define KERNEL static inline KERNEL_TARGET
#else
#define KERNEL ALWAYS_INLINE KERNEL_TARGET
#endif

#include "wfc/solver/kernel/observe.h"
#include "wfc/solver/kernel/propagate.h"

/* A wide domain's width is known to be a multiple of 4. */
KERNEL size_t words_of(const struct wave *wave, enum wave_shape shape) {
    return shape == WAVE_WIDE ? wave->words / 4 * 4 : (size_t)1 << shape;
}

KERNEL_TARGET static void find_supports(struct wave *wave, uint32_t cell, const uint64_t *domain) {
    if (wave->words == 1)
        supports_by_bytes(wave->tables, domain, (quad *)wave->supports, 1, wave->sides);
    else
        scan_states(wave, cell, domain, wave->supports, wave->words, wave->sides);
}

KERNEL_TARGET __attribute__((noinline)) static void
update_ties(struct wave *wave, const uint32_t *cells, size_t count) {
    if (wave->preferences.follow_changes)
        preferences_update(wave, cells, count);
#if KERNEL_FAST
    if (wave->ties.shortlists) {
        shortlists_update(wave, cells, count);
        return;
    }
#endif
    ties_update(&wave->ties, cells, count);
}

KERNEL_TARGET static void update_keys(struct wave *wave, const uint32_t *cells, size_t count) {
    weigh_cells(wave, cells, count);
    wave->kernel->find_keys(wave, cells, count);
}

KERNEL_TARGET static void propagate(struct wave *wave) {
    const struct wave_kernel *kernel = wave->kernel;
    kernel->revise(wave);
    if (!keys_while_revising(kernel->method))
        kernel->find_keys(wave, wave->trail.cells, wave->trail.tail);
    update_ties(wave, wave->trail.cells, wave->trail.tail);
}

/* An observation depends on the shape alone. */
#define OBSERVE_INSTANCE(name, shape)                                                              \
    KERNEL_TARGET static bool observe_##name(struct wave *wave, struct wave_map *const *maps,      \
                                             size_t count) {                                       \
        return observe(wave, maps, count, words_of(wave, shape), shape);                           \
    }

#define PROPAGATE_INSTANCE(name, shape, method, sides)                                             \
    KERNEL_TARGET static void revise_##name(struct wave *wave) {                                   \
        revise_all(wave, (struct instance){shape, method, words_of(wave, shape), sides});          \
    }                                                                                              \
    KERNEL_TARGET static void find_keys_##name(struct wave *wave, const uint32_t *cells,           \
                                               size_t count) {                                     \
        find_keys(wave, cells, count,                                                              \
                  (struct instance){shape, method, words_of(wave, shape), sides});                 \
    }

/* The start has no losses to count or follow, so it may need another instance. */
#define KERNEL_ENTRY(method, observe, name, start)                                                 \
    {                                                                                              \
        method, KERNEL_FAST, observe_##observe, propagate, revise_##start, revise_##name,          \
            find_keys_##name, find_supports, update_keys, update_ties                              \
    }
