/* Draughts in all its variants, over one rule-driven bitboard generator. */
#pragma once

#include "games/rules/family.h"

extern const struct family draughts_family;

/* The same game on the generator that reads its rules at run time, where `game` runs on one that
 * has them, or its board, compiled in. For tests and benchmarks. */
const struct game *draughts_unspecialised(struct arena *arena, const struct game *game);
