/* Simultaneous perturbation (Spall 1992) on the unit cube, with the gains of fishtest and
 * OpenBench: two opposite changes to all coordinates play each other, and the centre moves towards
 * the winner. Time is counted in pairs of games. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct spsa {
    size_t dimensions;
    uint64_t seed, pairs; /* in all */
    double *centre;
    const double *c_end; /* by coordinate: the change at the end */
    double r_end;        /* the move at the end, in changes for each game of lead */
};

/* The two that play from pair number `pair` on. */
void spsa_ask(const struct spsa *spsa, uint64_t pair, double *plus, double *minus);

/* `lead` is the wins of that `plus` less its losses. */
void spsa_tell(struct spsa *spsa, uint64_t pair, double lead);
