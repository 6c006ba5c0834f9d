/* The solver's working state: every cell's domain, the trail of changes, and the caches. Private
 * to the solver: solver.c drives it, and the kernels do the work that is done per cell. */
#pragma once

#include "base/rng.h"
#include "wfc/bits.h"
#include "wfc/ties.h"
#include "wfc/weights.h"

/* Each change to a cell that is not waiting already, with the domain that it had before. The
 * entries from `head` on wait to be propagated, and those before it can be undone. */
struct trail {
    uint32_t *cells;
    uint64_t *domains;
    size_t head, tail, capacity;
    bool forgets; /* nothing will be undone, so entries before `head` may go */
};

/* An observation, and where the trail stood before it. */
struct choice {
    uint32_t cell, state;
    size_t mark;
};

/* Cells with the same weights form a zone. Zones' masses are worked out when first needed. */
struct zones {
    uint32_t *of_cell; /* NULL where there is one zone */
    uint32_t *held;    /* by slot: the zone whose masses it holds, plus 1 */
    struct wfc_mass *masses;
    double *weights; /* scratch, by tile */
    uint32_t slot_mask;
};

/* What follows from a domain in a zone, in a direct-mapped cache. */
struct facts {
    uint32_t key, zone;
    uint64_t weight;
    uint64_t sets[]; /* the domain, then for each side the states that it allows there */
};

/* Tiles that every affinity treats alike as neighbours are kin. */
struct kinship {
    uint16_t *of_state; /* NULL without affinities; kin 0 changes no weight */
    double *factors;    /* by kin of the neighbour, then state */
    double *weights;    /* scratch, by state */
};

struct wave {
    const struct wfc_problem *problem;
    const struct kernel *kernel;
    size_t words, state_count;
    uint32_t cell_count;
    uint32_t position_mask; /* how much of a cell's number goes into its key: all for scanline */

    /* By cell, with one more for all that lies outside the grid. Its domain is empty, so that
     * propagation never changes it and need not test for it. */
    uint64_t *domains;
    uint8_t *waiting;
    uint8_t *rim;          /* a bit for each side of the grid that the cell lies on */
    uint32_t steps[16][8]; /* by rim: what to add to a cell's number to reach each neighbour */

    struct ties ties;
    struct trail trail;
    struct choice *choices; /* all that stand if backtracking, and otherwise only the last */
    size_t choice_count;

    struct zones zones;
    struct kinship kinship;
    uint64_t *cache;
    unsigned cache_shift; /* from a hash to a slot */

    /* Large overlapping models meet too many domains to cache. Each cell then counts its states
     * by face and keeps its mass, until it has few enough states to go through them all. */
    uint16_t *face_counts; /* NULL for other models */
    struct wfc_mass *cell_masses;
    uint16_t *lost_faces; /* scratch */
    uint64_t *supports;   /* scratch: a set for each side */
};

enum advance { ADVANCE_PAUSED, ADVANCE_FINISHED, ADVANCE_CONTRADICTION };

/* The work done per cell, compiled for each width of domain and kind of processor. */
struct kernel {
    /* Observes and propagates until the map is finished, a cell empties or `*steps` is 0. */
    enum advance (*advance)(struct wave *wave, struct rng *rng, uint64_t *steps);

    /* Propagates the waiting changes; false if a cell empties. Counts are not kept by `settle`,
     * which also takes cells that have not changed. */
    bool (*propagate)(struct wave *wave);
    bool (*settle)(struct wave *wave);

    const struct facts *(*facts)(struct wave *wave, uint32_t cell, const uint64_t *domain);

    /* Works out a cell's key and counts anew from its domain. */
    void (*describe)(struct wave *wave, uint32_t cell);
    void (*refresh)(struct wave *wave);
};

enum kernel_shape {
    KERNEL_ONE_WORD,
    KERNEL_TWO_WORDS,
    KERNEL_WIDE,
    KERNEL_COUNTING,
    KERNEL_SHAPES
};

extern const struct kernel wfc_portable_kernels[KERNEL_SHAPES], wfc_fast_kernels[KERNEL_SHAPES];

/* Allocates for a problem. The domains are left empty. */
void wave_init(struct wave *wave, const struct wfc_problem *problem);
void wave_free(struct wave *wave);

/* The bytes that wave_init takes for each cell. */
size_t wave_cell_size(const struct wfc_model *model);

/* Makes room on the trail for a cell's neighbours. May move `head` and `tail`. */
void wave_grow_trail(struct wave *wave);

/* Puts a cell on the trail, if it is not waiting, and returns its domain for changing. */
uint64_t *wave_change(struct wave *wave, uint32_t cell);

/* Takes back every change from `mark` on. */
void wave_undo(struct wave *wave, size_t mark);

void wave_fill_zone(struct wave *wave, uint32_t cell);

static inline uint64_t *wave_domain(const struct wave *wave, size_t cell) {
    return wave->domains + cell * wave->words;
}

/* `wave->cell_count` where there is none. */
ALWAYS_INLINE uint32_t wave_neighbour(const struct wave *wave, uint32_t cell, size_t direction) {
    uint32_t neighbour = cell + wave->steps[wave->rim[cell]][direction];
    return neighbour < wave->cell_count ? neighbour : wave->cell_count;
}

/* The masses of a cell's states, valid until the next call. */
ALWAYS_INLINE const struct wfc_mass *wave_masses(struct wave *wave, uint32_t cell) {
    const struct zones *zones = &wave->zones;
    if (!zones->of_cell)
        return zones->masses;
    uint32_t zone = zones->of_cell[cell], slot = zone & zones->slot_mask;
    if (zones->held[slot] != zone + 1)
        wave_fill_zone(wave, cell);
    return zones->masses + slot * wave->state_count;
}

/* The words that one entry of the cache takes. */
ALWAYS_INLINE size_t facts_words(size_t words) {
    return words == 1 ? 8 : 2 + (1 + WFC_SIDES) * words;
}
