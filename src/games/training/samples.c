#include "games/training/samples.h"

#include "base/mem.h"
#include "base/portable_math.h"
#include "games/learned/network.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TARGET_UNIT = 1 << 24 };

struct visited {
    struct position position;
    bool quiet;
};

double points_of_odds(double log_odds) {
    return 1 / (1 + portable_exp(-fmin(fmax(log_odds, -30), 30)));
}

void samples_init(struct samples *samples, const struct game *game, size_t capacity) {
    const struct cells *cells = &game->board->cells;
    size_t words = (size_t)cells->words * (cells->kings ? 3 : 2) + 1;
    *samples = (struct samples){.game = game,
                                .capacity = capacity,
                                .words = words,
                                .stored = mem_alloc(capacity * words, sizeof(uint64_t))};
}

void samples_free(struct samples *samples) {
    free(samples->stored);
    free(samples->visited);
    move_list_free(&samples->legal);
}

static void store(struct samples *samples, const struct position *position, double target) {
    uint64_t *sample = samples->stored + samples->added++ % samples->capacity * samples->words;
    memcpy(sample + 1, position->words + samples->game->board->cells.first_word,
           (samples->words - 1) * sizeof *sample);
    sample[0] = (uint64_t)(target * TARGET_UNIT) << 1 | position->side;
}

float samples_read(const struct samples *samples, const uint64_t *sample,
                   struct position *position) {
    memcpy(position->words + samples->game->board->cells.first_word, sample + 1,
           (samples->words - 1) * sizeof *sample);
    position->side = sample[0] & 1;
    return (float)(sample[0] >> 1) / TARGET_UNIT;
}

static bool replay(struct samples *samples, const struct played_game *played) {
    const struct game *game = samples->game;
    samples->visited = mem_reserve(samples->visited, &samples->visited_capacity, played->count + 1,
                                   sizeof *samples->visited);
    const struct position *position = &game->start;
    for (size_t i = 0; i < played->count; i++) {
        struct visited *next = &samples->visited[i];
        game->ops.moves(game, position, &samples->legal);
        if (played->steps[i].move >= samples->legal.count)
            return false;
        game->ops.play(game, position, &samples->legal.moves[played->steps[i].move],
                       &next->position);
        next->quiet = !game->ops.can_capture(game, &next->position) &&
                      game->ops.end(game, &next->position).result == GAME_ONGOING;
        if (played->steps[i].kind != STEP_TAKEN_BACK)
            position = &next->position;
    }
    return true;
}

bool samples_add(struct samples *samples, const struct played_game *game, double look_ahead) {
    if (!replay(samples, game))
        return false;
    /* What the next ply says of this one. A random move says nothing of the position before it, but
     * the surprise that the game held in store for the search after it still counts. */
    double later = NAN, surprise = 0;
    for (size_t i = game->count; i-- > 0;) {
        const struct played_step *step = &game->steps[i];
        bool aside = step->kind == STEP_TAKEN_BACK;
        double target = later, searched = NAN;
        if (step->score != NO_SCORE) {
            searched = points_of_odds((double)step->score / NETWORK_SCORE);
            double change = isnan(later) ? surprise : later - searched;
            target = aside ? searched : searched + look_ahead * change;
        }
        if (samples->visited[i].quiet && !isnan(target))
            store(samples, &samples->visited[i].position, fmin(fmax(target, 0), 1));
        if (aside)
            continue;
        later = step->kind == STEP_CHOSEN ? 1 - target : NAN;
        surprise = searched - target;
    }
    return true;
}
