/* How far each line is searched, and by what margins one is given up.
 *
 * Evaluations differ in scale, and games in how far an evaluation can be trusted. So margins are
 * multiples of the drift: how much two more plies have lately changed the score at the root. */
#pragma once

#include "games/engines/pvs/state.h"

#include <stdlib.h>

enum {
    DRIFT_UNIT = 16, /* the drift is kept in these parts of a score's unit */
    FIRST_DRIFT = 12 * DRIFT_UNIT,
    LEAST_DRIFT = 2 * DRIFT_UNIT,
    MOST_DRIFT = 400 * DRIFT_UNIT,
    FUTILITY_MOST_DEPTH = 2,
};

/* A running mean, in which a tactic that changes everything counts as a large ordinary change. */
static inline void note_drift(struct pvs *pvs, int change) {
    int sample = abs(change) * DRIFT_UNIT, most = 4 * pvs->drift;
    int drift = pvs->drift + ((sample < most ? sample : most) - pvs->drift) / 32;
    pvs->drift = drift < LEAST_DRIFT ? LEAST_DRIFT : drift > MOST_DRIFT ? MOST_DRIFT : drift;
}

static inline int drifts(const struct pvs *pvs, int count) {
    return pvs->drift * count / DRIFT_UNIT;
}

/* How far above beta an evaluation must lie to stand in spite of a threat at the horizon. */
static inline int threat_margin(const struct pvs *pvs) {
    return drifts(pvs, 5);
}

/* The same, to stand for a search `depth` plies deep where nothing is threatened. */
static inline int futility_margin(const struct pvs *pvs, int depth) {
    return drifts(pvs, 7 + depth) / 2;
}

/* Whether the node can lie on the best line: any other is only tested against a bound. */
static inline bool is_principal(const struct pvs_node *at) {
    return at->beta > at->alpha + 1;
}

/* The depth that is left after any of the listed moves. Captures go on at the horizon, and the
 * answer to a threat leads beyond it, where no further threat is heeded. */
static inline int depth_after(const struct pvs *pvs, const struct pvs_node *at,
                              const struct move_list *list) {
    if (at->depth <= 0)
        return list->moves[0].captures ? at->depth : -1;
    return at->depth - !(pvs->options.extensions && list->count == 1 && at->ply > 0);
}

/* Four times the binary logarithm, roughly. */
static inline int quarter_log(unsigned number) {
    int whole = 31 - __builtin_clz(number);
    return 4 * whole + (int)(4 * number >> whole & 3);
}

/* The plies to take off a first look at a move that is tried after `tried` others. */
static inline int reduction(const struct pvs *pvs, const struct pvs_node *at,
                            const struct move *move, size_t tried) {
    enum { PLY = 64 };
    if (!pvs->options.reductions || at->depth < 2 || move->captures || move->crowns)
        return 0;
    int merit = pvs->ordering.history[at->position->side][move_key(move)];
    int parts = quarter_log((unsigned)at->depth) * quarter_log((unsigned)tried + 1) * 3 / 2 +
                PLY / 2 - PLY * is_principal(at) - PLY * merit / HISTORY_RANGE;
    int plies = parts / PLY, most = at->depth - 1;
    return plies < 0 ? 0 : plies > most ? most : plies;
}
