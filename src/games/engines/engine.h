/* Engines: ways to choose a move in any game. Each type has a file here and a line in
 * games/protocols/engine_types.c.
 * A player is a type with its settings, immutable and shared; an engine's state is one thread's. */
#pragma once

#include "base/clock.h"
#include "base/context.h"
#include "base/rng.h"
#include "config/inputs.h"
#include "config/settings.h"
#include "games/engines/history.h"

enum {
    ENGINE_MAX_DEPTH = 64,
    /* A game won after n plies scores GAME_WIN - n, so any score from here up is a proven win. */
    ENGINE_PROVEN = GAME_WIN - 1000,
};

/* A search ends at the first limit that it meets; 0 is no limit. Times are in seconds. */
struct limits {
    int64_t depth, nodes, playouts;
    double move_time;
    struct time_control {
        double time;      /* on the clock before the increment is added */
        double increment; /* added before each move */
        double margin;    /* the overrun that the referee forgives */
        /* To make in `time`, this one included; 0 is the rest of the game. After the last of them
         * the player's own `time` and `moves` are added again. */
        int64_t moves;
    } clock;
};

struct player {
    const struct engine_type *type;
    const char *name;
    const struct game *game; /* that it was read for */
    struct limits limits;
    struct evaluation evaluation;
    const struct network *network; /* that takes the evaluation's place, or NULL */
    struct hash128 weights;        /* of the network's file */
    const void *options;           /* the type's own settings */
    const struct context *context; /* cancels its searches */
};

/* How an engine forfeits a game. */
enum fault { FAULT_NONE, FAULT_TIME, FAULT_ILLEGAL_MOVE, FAULT_CRASH, FAULT_HANG, FAULT_FLOOD };

/* What the machine did to a search, for which the engine is not to blame. */
enum interruption {
    INTERRUPTION_NONE,
    INTERRUPTION_PAUSE,  /* we or the engine did not run for a while */
    INTERRUPTION_SIGNAL, /* a signal ended the engine, or kept it from answering */
    INTERRUPTION_KINDS,
};

/* How often something is begun again after a signal, before the engine is taken to have sent it. */
enum { ENGINE_MAX_RESTARTS = 5 };

struct search_result {
    enum fault fault;
    /* With a fault, what the engine last said or did: one short line of UTF-8, which lasts until
     * the engine's next game. */
    const char *detail;
    /* With a fault of an outside engine, and lasting as long: the last line that it said in this
     * search, and the last lines of its standard error. UTF-8, and "" or NULL for none. */
    const char *last_line, *error_tail;
    bool resigned;                  /* with no fault; `move` is then its first legal one */
    enum interruption interruption; /* that an outside engine met with */
    size_t move;                    /* an index into the legal moves, unless there is a fault */
    bool scored;                    /* whether the engine gave `score` */
    int score;                      /* in hundredths of a man, for the side to move */
    int depth;                      /* that was completed */
    int64_t nodes;                  /* positions visited, the root included */
    int64_t leaves;                 /* positions evaluated at the horizon, or playouts */
    /* The expected replies to `move`, each an index into the legal moves then. They belong to the
     * engine's state, until its next search. */
    const uint16_t *replies;
    size_t reply_count;
};

/* For a caller that attends to a search while it runs. */
struct search_watch {
    /* Asked every few thousand nodes; true ends the search with the best move so far. */
    bool (*interrupt)(void *context);
    /* Told of each depth that is completed. */
    void (*progress)(void *context, const struct search_result *result);
    void *context;
};

struct search_request {
    const struct player *player;
    const struct history *history;    /* of a game that is not over */
    const struct limits *limits;      /* the player's, with the clock as it stands */
    const struct search_watch *watch; /* optional */
    /* Optional, and with a `time` of 0 if the opponent has none. As it stands. */
    const struct time_control *opponent_clock;
    struct stopwatch *stopwatch; /* optional; the search keeps reading it */
    uint64_t seed, trial;
};

/* The only source of chance in a search. */
static inline struct rng search_stream(const struct search_request *request) {
    const struct position *position = &request->history->position;
    return rng_stream(request->seed, RNG_ENGINE, request->trial, position->side, position->ply);
}

/* The common settings that a type takes. TAKES_EFFORT is `nodes`, `move_time` and `clock`. */
enum { TAKES_DEPTH = 1, TAKES_EFFORT = 2, TAKES_PLAYOUTS = 4, TAKES_EVALUATION = 8 };

struct engine_type {
    const char *name;
    const char *summary; /* one line */
    unsigned takes;
    bool outside;           /* runs a program, so its results need not repeat */
    bool limits_itself;     /* so that a player needs no limit */
    const char *usual_eval; /* its default for `eval`, if that is not the common one */

    const struct setting *settings; /* its own, into `options_size` bytes; optional */
    size_t options_size;
    /* Optional. Checks and completes the options that were read from the map `settings`. */
    bool (*prepare)(const struct player *player, void *options, const struct node *settings,
                    struct inputs *inputs, struct error *err);
    /* Optional. Why one of its own settings cannot change this player's moves; NULL if it can. */
    const char *(*why_no_effect)(const struct player *player, const char *setting);
    /* Optional. Adds to player_identify what its settings of text and nodes came to. */
    void (*identify)(const struct player *player, struct text *out);

    /* The state starts as `state_size` zero bytes, and serves any player of the type. */
    size_t state_size;
    void (*release)(void *state); /* optional: frees what the state points to */
    /* Optional. Forgets all that earlier games left. */
    bool (*new_game)(void *state, const struct player *player, struct error *err);
    /* Fills the zeroed `result`. Fails only if the run must end, as on a signal. */
    bool (*search)(void *state, const struct search_request *request, struct search_result *result,
                   struct error *err);
};

/* Ends with NULL. */
extern const struct engine_type *const engine_types[];

/* A player with the state that it searches with. A zeroed engine is ready for engine_new_game. */
struct engine {
    const struct engine_type *type;
    void *state;
};

/* Readies the engine for a game as `player`, keeping its memory if the type is the same. */
bool engine_new_game(struct engine *engine, const struct player *player, struct error *err);
void engine_free(struct engine *engine);

static inline bool engine_search(struct engine *engine, const struct search_request *request,
                                 struct search_result *result, struct error *err) {
    *result = (struct search_result){0};
    return engine->type->search(engine->state, request, result, err);
}
