/* A two-player game of perfect information, as engines and the referee see it. A game is immutable
 * once opened (games/rules/catalog.h), so threads may share it. The sides strictly alternate: where
 * a player must pass, the pass is a move. Boards and notation are in games/rules/board.h. */
#pragma once

#include "base/hash.h"
#include "base/text.h"

#include <stdint.h>

enum {
    GAME_WIN = 30000,       /* the score of a position that is over and won */
    GAME_MAX_EVAL = 20000,  /* no evaluation lies further from 0 */
    GAME_MAX_PLIES = 10000, /* the highest ply limit that rules may set */
    GAME_MOVE_KEYS = 4096,
};

/* Copy by assignment. A game writes only the words that it needs, five at most on the usual boards,
 * so compare positions by their hashes and never by their bytes. */
struct position {
    uint16_t ply;        /* since the start, or since the position was read from text */
    uint16_t reversible; /* plies since the last move that can never be undone */
    uint16_t stalled;    /* the game's own */
    uint16_t side;       /* to move: 0 for the colour that starts a game, or 1 */
    uint64_t words[14];  /* the game's own */
};

/* Has meaning only in the position that it was listed for. */
struct move {
    uint64_t effect;  /* the game's own */
    uint8_t from, to; /* the game's own */
    uint8_t captures; /* pieces removed from the board. If one legal move captures, all do */
    uint8_t crowns;   /* 1 if a man becomes a king */
};

/* Grows to fit any position, so keep one per ply and reuse it: after its first use it allocates
 * only for a position with hundreds of captures. A zeroed list is empty.
 *
 * The order of a position's moves is fixed (docs/reference/games.md), since results store indices.
 */
struct move_list {
    struct move *moves;
    size_t count, capacity;
};

/* For the side to move. The first three are its points. */
enum game_result { GAME_LOST, GAME_DRAWN, GAME_WON, GAME_ONGOING };

/* The numbers are stored in results. */
enum game_reason {
    REASON_NO_PIECES,
    REASON_NO_MOVE,
    REASON_FIRST_KING,
    REASON_LINE,       /* four in a row */
    REASON_DISC_COUNT, /* neither side can place a disc */
    REASON_FULL_BOARD,
    REASON_REPETITION,
    REASON_KING_MOVES,  /* too long without a capture or a man's advance */
    REASON_NO_PROGRESS, /* too long without a capture or a crowning */
    REASON_ENDING,      /* too long in an ending that the rules limit */
    REASON_PLY_LIMIT,
    GAME_REASON_COUNT,
};

extern const char *const game_reason_names[GAME_REASON_COUNT];

struct game_end {
    enum game_result result;
    enum game_reason reason; /* unless the result is GAME_ONGOING */
};

/* Values are in hundredths of a man; a disc counts as a man. Both kinds follow the game's goal. */
struct evaluation {
    bool positional; /* adds what the game knows about good positions to the material */
    int man, king;   /* from 0 to 10000; usually 100 and 200 */
};

struct game;

/* `next` may be `position` itself. Nothing here sees repetition: see game_repeats. */
struct game_ops {
    /* The legal moves, whatever the draw rules say; captures with the same start, end and victims
     * are one move. `routes` lists a capture once for each way to play it. */
    void (*moves)(const struct game *game, const struct position *position, struct move_list *list);
    void (*routes)(const struct game *game, const struct position *position,
                   struct move_list *list);
    bool (*can_move)(const struct game *game, const struct position *position);
    bool (*can_capture)(const struct game *game, const struct position *position);
    /* Whether the other side could capture, or complete a line, if it were to move. */
    bool (*threatened)(const struct game *game, const struct position *position);
    void (*play)(const struct game *game, const struct position *position, const struct move *move,
                 struct position *next);
    struct game_end (*end)(const struct game *game, const struct position *position);
    /* Of all that decides the legal moves, and not of the draw counters. The same everywhere. */
    uint64_t (*hash)(const struct game *game, const struct position *position);

    /* A search's inner node: the result as `end` gives it, and if that is GAME_ONGOING, `moves`. */
    enum game_result (*expand)(const struct game *game, const struct position *position,
                               struct move_list *list);
    /* A search's leaf, for the side to move: GAME_WIN, 0 or -GAME_WIN if the game is over, and
     * otherwise the evaluation. */
    int (*score)(const struct game *game, const struct position *position,
                 const struct evaluation *evaluation);
    /* `play` and then `score` in one call, so for the side that moves next. */
    int (*score_after)(const struct game *game, const struct position *position,
                       const struct move *move, const struct evaluation *evaluation);
};

struct game {
    struct game_ops ops;
    const struct board *board;
    const char *name;
    const char *side_names[2]; /* "White", "Black" */
    struct hash128 rules_hash; /* of the resolved rules, whatever the game is called */
    uint64_t play_hash;        /* of the board, the moves and the goal; not the start or draws */
    struct position start;
    int repetitions;         /* the occurrence of a position that draws; 0 if none does */
    int max_plies;           /* no game is longer */
    const char *hub_variant; /* its name in the Hub protocol, or NULL */
    const char *own_rules;   /* as one line of YAML; NULL for a shipped game left as it is */
    const char *pdn_type;    /* its GameType tag in PDN, or NULL */
    bool two_point_results;  /* a win is written 2-0, not 1-0 */
};

/* Below GAME_MOVE_KEYS, and the same for the same move in another position: for killer and history
 * tables. Two moves of a position may share a key. */
static inline unsigned move_key(const struct move *move) {
    return (move->from & 63U) << 6 | (move->to & 63U);
}

/* Adds a word to a position's hash. For games. */
static inline uint64_t game_mix(uint64_t hash, uint64_t word) {
    unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0x9e3779b97f4a7c15;
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * 0xd6e8feb86659fd93;
}

/* The score of a game that is over. */
static inline int game_result_score(enum game_result result) {
    return ((int)result - GAME_DRAWN) * GAME_WIN;
}

/* Holds an evaluation within its bounds. For games. */
static inline int game_clamp(int score) {
    return score > GAME_MAX_EVAL ? GAME_MAX_EVAL : score < -GAME_MAX_EVAL ? -GAME_MAX_EVAL : score;
}

/* Makes room for `needed` moves, keeping those listed. For games. */
void move_list_grow(struct move_list *list, size_t needed);
void move_list_free(struct move_list *list);

/* How often `position` has stood before. `hashes` holds the last `count` positions of the game in
 * order, ending with that of `position` itself. */
static inline int game_repeats(const struct position *position, const uint64_t *hashes,
                               size_t count) {
    int repeats = 0;
    for (size_t back = 2; back <= position->reversible && back < count; back += 2)
        repeats += hashes[count - 1 - back] == hashes[count - 1];
    return repeats;
}

/* The referee's verdict: ops.end, and then repetition. `hashes` is as for game_repeats. */
struct game_end game_judge(const struct game *game, const struct position *position,
                           const uint64_t *hashes, size_t count);
