/* A tournament's games, from the records of its trials: for all that writes or shows them. */
#pragma once

#include "games/pdn/write.h"
#include "games/study/tournament.h"
#include "result/result.h"

/* It lasts as long as the call that it is handed to. */
struct stored_game {
    const struct tournament *tournament;
    size_t point;
    uint64_t trial;
    const struct record *record; /* of its trial */
    size_t row;                  /* in that */
    size_t opening_plies;
    struct pdn_export pdn;
};

struct game_visitor {
    bool (*visit)(void *user, const struct stored_game *game, struct error *err);
    void *user;
};

/* Visits the games of one trial's record. */
bool games_visit_record(struct result *result, size_t point, uint64_t trial,
                        const struct record *record, struct game_visitor visitor,
                        struct error *err);

/* Visits the stored games of a point, or with -1 of each, in `count` trials from `first` on. */
bool games_visit(struct result *result, int64_t point, uint64_t first, uint64_t count,
                 struct game_visitor visitor, struct error *err);
