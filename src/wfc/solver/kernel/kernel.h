/* The solver's loops over cells, written once in this folder's headers. portable.c, fast.c and
 * avx512.c compile them for their kinds of processor, with an instance for each shape of wave. */
#pragma once

#include "base/avx512.h"
#include "wfc/solver/wave/wave.h"

/* Each array is by shape. */
struct general_kernels {
    struct wave_kernel four_sides[WAVE_SHAPES], six_sides[WAVE_SHAPES], samples[WAVE_SHAPES];
};

struct avx512_kernels {
    struct wave_kernel narrow[WAVE_TWO_WORDS + 1];
    struct wave_kernel samples[WAVE_EIGHT_WORDS + 1]; /* under `entropy`, with one zone */
};

extern const struct general_kernels wfc_portable_kernels, wfc_fast_kernels;
extern const struct avx512_kernels wfc_avx512_kernels;

static inline const struct wave_kernel *kernel_among(const struct general_kernels *kernels,
                                                     const struct wfc_model *model) {
    if (wfc_sides(model) > WFC_SIDES)
        return &kernels->six_sides[wave_shape_of(model)];
    return model->overlap.face_count > 0 ? &kernels->samples[wave_shape_of(model)]
                                         : &kernels->four_sides[wave_shape_of(model)];
}

static inline const struct wave_kernel *kernel_for(const struct wfc_problem *problem) {
    const struct wfc_model *model = problem->model;
#if CPU_HAS_FAST_PATH
    if (cpu_fast_path() && !wfc_grid_is_tight(wfc_grid_of(problem))) {
        enum wave_shape shape = wave_shape_of(model);
        bool avx512 = cpu_avx512_path() && wfc_sides(model) == WFC_SIDES;
        if (avx512 && model->overlap.face_count > 0 && face_tables_fit(model) &&
            problem->heuristic == WFC_ENTROPY && !wave_weights_vary(problem))
            return &wfc_avx512_kernels.samples[shape];
        if (avx512 && model->overlap.face_count == 0 && shape <= WAVE_TWO_WORDS)
            return &wfc_avx512_kernels.narrow[shape];
        return kernel_among(&wfc_fast_kernels, model);
    }
#endif
    return kernel_among(&wfc_portable_kernels, model);
}
