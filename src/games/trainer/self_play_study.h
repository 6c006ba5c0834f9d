/* Self-play as the runner sees it: a trial is one game. It runs in batches only. */
#pragma once

#include "experiment/study.h"
#include "games/training/self_play.h"

struct self_play_point {
    const struct player *player;
    uint64_t seed;
};

extern const struct study self_play_study;

/* Replaces what `game` holds. False if the record is damaged. */
bool self_play_read(const struct record *record, struct played_game *game);
