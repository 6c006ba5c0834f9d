/* Principal-variation search, with each of its aids behind a switch. With all of them off it is
 * alpha-beta. types.c has its settings, root.c deepens, node.c searches below the root, and
 * selection.h says which lines are searched further or less far than the rest. */
#pragma once

#include "games/engines/budget.h"
#include "games/engines/evaluator.h"
#include "games/engines/pvs/ordering.h"
#include "games/engines/pvs/transpositions.h"
#include "games/engines/tree.h"

struct pvs_options {
    bool deepening, table, null_window, killers, history, quiescence, repetition;
    double table_mb;
    bool extensions, reductions, futility, threats, aspiration, pacing;
};

struct pvs {
    const struct game *game;
    struct pvs_options options;
    struct evaluator evaluator;
    struct budget budget;
    int64_t leaves;
    bool open; /* whether this depth met its horizon, or leaned on one that may have */
    struct root_order order;
    struct transpositions table;
    struct ordering ordering;

    int drift;             /* see selection.h */
    int earlier_scores[2]; /* of this search's last even and odd depths, or SCORE_BEYOND */
    int steady_depths;     /* in a row that have kept the best move */

    uint64_t *hashes; /* the game's, and then one for each ply */
    size_t hash_capacity, root_hash;
    struct ply {
        struct move_list list;
        struct move_queue queue;
        uint16_t line[ENGINE_MAX_DEPTH]; /* the best from here */
        size_t line_length;
    } plies[ORDERING_MAX_PLY + 1];
    uint16_t replies[ENGINE_MAX_DEPTH];
};

/* A position being searched. At depth 0 and below it lies on or beyond the horizon. */
struct pvs_node {
    const struct position *position;
    int depth, ply, alpha, beta;
};

/* The value of the move of `list` that is tried after `tried` others. */
int pvs_search_move(struct pvs *pvs, const struct pvs_node *at, const struct move_list *list,
                    size_t index, size_t tried);

/* For struct engine_type. */
bool pvs_new_game(void *state, const struct player *player, struct error *err);
bool pvs_search(void *state, const struct search_request *request, struct search_result *result,
                struct error *err);
void pvs_release(void *state);
