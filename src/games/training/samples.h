/* The latest positions of self-play, each with the share of the points that it seems to be worth.
 */
#pragma once

#include "games/training/self_play.h"

/* A ring that drops the oldest. */
struct samples {
    const struct game *game;
    size_t capacity, added;
    size_t words;     /* in a sample: those of the pieces, then one of its side and target */
    uint64_t *stored; /* `capacity` samples */
    struct move_list legal;
    struct visited *visited; /* one game's */
    size_t visited_capacity;
};

void samples_init(struct samples *samples, const struct game *game, size_t capacity);
void samples_free(struct samples *samples);

/* Adds the positions that a search would evaluate: those with no capture to make. A target is its
 * own search's score, moved by the share `look_ahead` towards the next ply's target, and the last
 * is the game's result: TD(lambda). False, with nothing added, if the moves are not legal. */
bool samples_add(struct samples *samples, const struct played_game *game, double look_ahead);

static inline size_t samples_held(const struct samples *samples) {
    return samples->added < samples->capacity ? samples->added : samples->capacity;
}

/* `age` is 0 for the latest, and below samples_held. */
static inline const uint64_t *samples_at(const struct samples *samples, size_t age) {
    return samples->stored + (samples->added - 1 - age) % samples->capacity * samples->words;
}

/* Sets the position's pieces and side, and returns its target, from 0 to 1. */
float samples_read(const struct samples *samples, const uint64_t *sample,
                   struct position *position);

/* The share of the points that log-odds stand for. */
double points_of_odds(double log_odds);
