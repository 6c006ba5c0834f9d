/* The solver's working state: every cell's domain, the trail of changes, and the caches.
 *
 * A wave holds a batch of maps in the making. Their cells share one numbering and one trail, so
 * each loop of a step serves them all. That spreads the cost of its unpredictable end, and gives
 * the processor independent work. No map ever affects another. */
#pragma once

#include "base/rng_buffer.h"
#include "wfc/model/weights.h"
#include "wfc/solver/wave/face_tables.h"
#include "wfc/solver/wave/sizes.h"
#include "wfc/solver/wave/ties.h"

#include <assert.h>

/* Domains of up to so many words are narrow, and up to so many have byte tables. */
enum { NARROW_WORDS = 2, TABLED_WORDS = 4 };

/* Changes to cells, each with the domain that it had before. */
struct trail {
    uint32_t *cells;
    uint64_t *domains;
    size_t head, tail, capacity; /* the entries from `head` on wait to be propagated */
    bool forgets;                /* nothing will be undone, so entries before `head` may go */
};

/* Marks the cell of a history's entry that an observation made. */
#define HISTORY_OBSERVED (UINT32_C(1) << 31)

struct choice {
    uint32_t cell, state;
};

enum map_status { MAP_RUNNING, MAP_PAUSED, MAP_FINISHED, MAP_CONTRADICTION, MAP_ENDED };

struct wave_map {
    struct rng_buffer rng;
    uint64_t observations, pause_at;
    uint32_t first; /* cell */
    enum map_status status;
    struct choice choice; /* the last */
    struct trail history; /* when backtracking: every change that stands */
    uint16_t *states;     /* by position, once it is finished */

    /* When repairing. */
    uint64_t repairs;      /* since a choice last failed in a cell that no repair had touched */
    size_t reopened_count; /* of its cells in the preferences */
};

/* Cells with the same weights form a zone. Zones' masses are worked out when first needed. */
struct zones {
    uint32_t *of_cell; /* by position; NULL where there is one zone */
    uint32_t *held;    /* by slot: the zone whose masses it holds, plus 1 */
    struct wfc_mass *masses;
    double *weights; /* scratch, by tile */
    uint32_t slot_mask;
};

/* What follows from a domain in a zone, in a direct-mapped cache. */
struct domain_info {
    uint32_t key, zone;
    uint64_t sets[]; /* the domain; and at the entry's end, what it allows on each side */
};

/* Only as much of it is in use as its misses have called for. */
struct domain_cache {
    uint64_t *entries;
    unsigned shift, least_shift; /* from a hash to a slot: now, and when all are in use */
    size_t misses;               /* since it last grew */
};

/* For each byte of a domain and each of its 256 values: what those states allow on each side, and
 * their mass if there is one zone. */
struct byte_tables {
    uint64_t *supports;
    struct wfc_mass *masses;
    size_t count;
};

/* The masses of the 16 subsets of four states. */
struct nibble_masses {
    uint64_t weights[16], surprises[16];
};

/* What a decided neighbour does to the weights. Tiles that do the same share a row. */
struct affinity_table {
    uint16_t *row_of_state; /* NULL without affinities; row 0 changes no weight */
    double *factors;        /* by row, then state */
};

enum { ODDS_SLOT_BITS = 10, ODDS_ITEMS = 16, ODDS_BITS = 15 };

/* The chances of a narrow domain's states, in a direct-mapped cache. */
struct odds {
    /* Running totals, rounded, out of 2^ODDS_BITS. The last item stands for all that do not fit. */
    int16_t totals[ODDS_ITEMS];
    uint8_t states[ODDS_ITEMS];

    uint64_t domain[NARROW_WORDS];
    uint64_t rows; /* the decided neighbours' in the affinity table, a byte each */
    uint64_t zone;
};

/* Large samples meet too many domains to cache. In those of up to LOSS_WORDS, a cell asks of each
 * pattern that it loses whether another still has the same face. These are offsets into the model's
 * `fits`: to the patterns with the same face on a side, and to those that fit it. */
struct pattern_faces {
    uint16_t alike[WFC_SIDES], fitting[WFC_SIDES];
};

enum { LOSS_WORDS = 8 };

/* In larger ones each cell counts its states by face, and keeps the counts and its mass until it
 * has few enough states to go through them all. */
struct face_counters {
    uint16_t *faces;                  /* by cell and face; NULL for other models */
    uint16_t *lost_states;            /* scratch, with room for LOSSES_AT_ONCE more */
    uint32_t (*lost_fits)[WFC_SIDES]; /* scratch: offsets into the model's `fits` */
};

enum { LOSSES_AT_ONCE = 4 };

/* As preferences.h describes. Each array is NULL unless the problem's settings need it. */
struct preferences {
    bool follow_changes; /* whether preferences_update has anything to do */
    uint32_t *places;    /* by position: how far along the curve it lies */
    uint32_t *uses;      /* by map and state: the decided cells that have it */
    uint16_t *counted;   /* by cell: the state that `uses` counts it under, plus 1 */

    /* From each map's first cell on, the reopened cells that may be undecided. The last is next. */
    uint32_t *reopened;
    uint8_t *repaired; /* by cell: whether a repair has ever reopened it, or begun there */
    uint32_t *region;  /* scratch, as long as a map */
};

struct wave {
    const struct wfc_problem *problem;
    const struct wave_kernel *kernel;
    size_t words, state_count, sides;

    /* A cell's number is its map's index << map_shift, plus its position in reading order. */
    uint32_t area, position_mask, cell_count; /* `area` counts the cells of one map */
    unsigned map_shift;
    struct wave_map maps[WFC_MAX_BATCH];
    size_t map_count;
    bool contradicted; /* set by wave_undo_step */
    uint32_t emptied;  /* the cell at which the kernel last called it */

    struct enforcer *enforcer; /* NULL without constraints */
    struct conflict *conflict; /* NULL unless backjumping */

    /* By cell. What lies outside a grid has a number from `cell_count` on and an empty domain, so
     * that propagation never changes it and need not test for it. */
    uint64_t *domains;
    uint8_t *waiting; /* kept for wide domains only, which are too dear to revise twice */

    /* The table of neighbours, and all that the wave knows of the grid's geometry. */
    uint8_t *rim; /* by position: its class, as wfc_grid_offsets gives it */
    uint32_t offsets[WFC_RIM_CLASSES][WFC_MAX_DIRECTIONS];

    struct ties ties;
    struct preferences preferences;
    struct trail trail; /* of the step under way */

    uint64_t *round; /* the domains that one round of wave_find_emptied starts from */
    size_t round_capacity;

    struct zones zones;
    struct affinity_table affinity;
    struct byte_tables tables;
    struct wfc_mass *masses; /* by cell; NULL unless the method keeps them */
    struct pattern_faces *pattern_faces;
    struct face_counters counters;
    struct face_tables faces;
    struct nibble_masses *nibbles; /* by four states, for the keys of samples under AVX-512 */
    struct odds *odds;             /* a cache, for narrow domains */
    struct domain_cache cache;
    uint64_t *supports; /* scratch: a set for each side */
    double *sums;       /* scratch, by state */

    void *owned[64]; /* what wave_free releases */
    size_t owned_count;
};

/* How propagation learns what a domain allows beside it, and its key. */
enum wave_method {
    WAVE_BY_CACHE,
    WAVE_BY_COUNTS,
    WAVE_BY_LOSSES,

    /* For samples, which meet so many domains that what one allows is better found anew, from the
     * byte tables or the face tables. */
    WAVE_BY_BYTES,
    WAVE_BY_FACES,
};

/* Otherwise keys follow afterwards, for the whole trail. */
ALWAYS_INLINE bool keys_while_revising(enum wave_method method) {
    return method == WAVE_BY_CACHE || method == WAVE_BY_COUNTS;
}

ALWAYS_INLINE bool keeps_masses(enum wave_method method) {
    return method == WAVE_BY_COUNTS || method == WAVE_BY_LOSSES;
}

/* The loops over cells, which kernel/ compiles for each shape of wave, number of sides and kind of
 * processor. */
struct wave_kernel {
    enum wave_method method;
    bool keeps_shortlists; /* if the wave has them */

    /* Puts a choice for each of these maps on the empty trail. False if one stops instead. */
    bool (*observe)(struct wave *wave, struct wave_map *const *maps, size_t count);

    /* Propagates the trail, and calls wave_undo_step for a map in which a cell empties.
     * `propagate_start` also takes cells that have not changed, and keeps no keys, masses or
     * counts. */
    void (*propagate)(struct wave *wave);
    void (*propagate_start)(struct wave *wave);

    /* The parts of `propagate` that go from cell to cell, and find the keys that this has not. */
    void (*revise)(struct wave *wave);
    void (*find_keys)(struct wave *wave, const uint32_t *cells, size_t count);

    /* Fills `wave->supports` with the states that a domain allows on each side. */
    void (*find_supports)(struct wave *wave, uint32_t cell, const uint64_t *domain);

    /* Works out the keys, masses and counts of cells anew from their domains, which are not empty.
     */
    void (*update_keys)(struct wave *wave, const uint32_t *cells, size_t count);

    /* Brings the preferences and the ties up to date with the keys of these cells. */
    void (*update_ties)(struct wave *wave, const uint32_t *cells, size_t count);
};

/* Each but the last has twice the words of the one before. */
enum wave_shape {
    WAVE_ONE_WORD,
    WAVE_TWO_WORDS,
    WAVE_FOUR_WORDS,
    WAVE_EIGHT_WORDS,
    WAVE_WIDE,
    WAVE_SHAPES
};

/* A grid of up to so many cells stays in the processor's caches. */
enum { CACHED_CELLS = 100 * 100 };

enum wave_shape wave_shape_of(const struct wfc_model *model);

/* Whether some cells have other weights than the rest. */
bool wave_weights_vary(const struct wfc_problem *problem);

/* Allocates for a problem. The domains are left empty. */
void wave_init(struct wave *wave, const struct wfc_problem *problem,
               const struct wave_kernel *kernel, size_t maps);
void wave_free(struct wave *wave);

/* Gives the maps shortlists if those may pay. The trees must be up to date. */
void wave_add_shortlists(struct wave *wave);

/* Takes more of the cache into use if it has missed often. */
void wave_grow_cache(struct wave *wave);

/* Has wave_free release `memory`, and returns it. */
void *wave_own(struct wave *wave, void *memory);

/* Fills `maps` with those that are running, and returns how many. */
size_t wave_list_running(struct wave *wave, struct wave_map **maps);
uint32_t wave_count_decided(const struct wave *wave, const struct wave_map *map);
void wave_read_states(const struct wave *wave, struct wave_map *map);
void wave_end_map(struct wave_map *map);

/* Makes room for several more entries. May move `head` and `tail`. */
void trail_grow(struct trail *trail, size_t words);
void trail_free(struct trail *trail);

/* Puts a cell on the trail, and returns its domain for changing. */
uint64_t *wave_change(struct wave *wave, uint32_t cell);

/* Put a choice's cell on the trail, and leave it that state alone, or all its others. */
void wave_choose(struct wave *wave, struct choice choice);
void wave_ban(struct wave *wave, struct choice choice);

/* Takes a map's changes off the trail and back, and gives it the status MAP_CONTRADICTION. */
void wave_undo_step(struct wave *wave, struct wave_map *map);

/* Propagates the waiting changes, which are known to fail, in rounds that revise all cells at
 * once. Which cell empties first then does not depend on the order of propagation. */
uint32_t wave_find_emptied(struct wave *wave);

/* The position that a map's last choice emptied, once its step has been taken back. If a
 * constraint failed the step, it is where that did, or else the position of the choice. */
uint32_t wave_emptied_by_choice(struct wave *wave, struct wave_map *map);

/* Adds the propagated trail to the maps' histories. `observed` says that their last choices
 * began it. */
void wave_keep_history(struct wave *wave, bool observed);

/* Takes back a map's history up to and including the observation at entry `first`, which becomes
 * its choice. */
void wave_undo_to_observation(struct wave *wave, struct wave_map *map, size_t first);

/* The same for its last observation. False if there is none. */
bool wave_undo_observation(struct wave *wave, struct wave_map *map);

static inline uint64_t *wave_domain(const struct wave *wave, size_t cell) {
    return wave->domains + cell * wave->words;
}

ALWAYS_INLINE struct shortlist *wave_shortlist(const struct wave *wave,
                                               const struct wave_map *map) {
    return &wave->ties.shortlists[map->first >> wave->map_shift];
}

/* None of the map's keys is below `bound`, and its tree is up to date. */
ALWAYS_INLINE void wave_clear_shortlist(const struct wave *wave, const struct wave_map *map,
                                        uint32_t bound) {
    struct shortlist *list = wave_shortlist(wave, map);
    for (size_t i = 0, none = wave->cell_count; i < SHORTLIST_CELLS; i++)
        list->cells[i] = (uint32_t)none;
    list->bound = bound;
    list->deferred_count = 0;
}

/* `wave->cell_count` where there is none. */
ALWAYS_INLINE uint32_t wave_neighbour(const struct wave *wave, uint32_t cell, size_t direction) {
    uint32_t neighbour = cell + wave->offsets[wave->rim[cell & wave->position_mask]][direction];
    return neighbour < wave->cell_count ? neighbour : wave->cell_count;
}

ALWAYS_INLINE uint32_t wave_zone(const struct wave *wave, uint32_t cell) {
    return wave->zones.of_cell ? wave->zones.of_cell[cell & wave->position_mask] : 0;
}

void wave_fill_zone(struct wave *wave, uint32_t position);

/* The masses of a cell's states, valid until the next call. */
ALWAYS_INLINE const struct wfc_mass *wave_masses(struct wave *wave, uint32_t cell) {
    const struct zones *zones = &wave->zones;
    if (!zones->of_cell)
        return zones->masses;
    uint32_t zone = wave_zone(wave, cell), slot = zone & zones->slot_mask;
    if (zones->held[slot] != zone + 1)
        wave_fill_zone(wave, cell & wave->position_mask);
    return zones->masses + slot * wave->state_count;
}

/* The affinity table's row for a cell's neighbour: 0 unless it is decided. */
ALWAYS_INLINE size_t wave_affinity_row(const struct wave *wave, uint32_t cell, size_t direction,
                                       size_t words) {
    const uint64_t *beside = wave->domains + wave_neighbour(wave, cell, direction) * words;
    size_t count = 0, row = 0;
    for (size_t i = 0; i < words; i++) {
        count += (size_t)(beside[i] != 0) + ((beside[i] & (beside[i] - 1)) != 0);
        row |= wave->affinity.row_of_state[bits_lowest(beside[i] | UINT64_C(1) << 63, i)] &
               -(size_t)(beside[i] != 0);
    }
    return row & -(size_t)(count == 1);
}

/* On how many sides the cache keeps what a domain allows. */
ALWAYS_INLINE size_t cached_sides(enum wave_method method, size_t sides) {
    return method < WAVE_BY_BYTES ? sides : 0;
}

/* The words that one entry of the cache takes. With sides, they fill whole lines of memory. */
ALWAYS_INLINE size_t domain_info_words(size_t words, size_t sides) {
    return sides ? (1 + (1 + sides) * words + 7) / 8 * 8 : 1 + words;
}

ALWAYS_INLINE uint64_t *domain_info_supports(struct domain_info *info, size_t words, size_t sides) {
    return info->sets + (domain_info_words(words, sides) - 1 - sides * words);
}

/* The groups of four words that a set for each side takes. */
ALWAYS_INLINE size_t support_quads(size_t words, size_t sides) {
    return sides == WFC_SIDES ? words : (words * sides + 3) / 4;
}
