#include "games/rules/perft.h"

#include "base/mem.h"

#include <assert.h>
#include <omp.h>
#include <stdlib.h>

enum {
    ENOUGH_TASKS = 2000, /* to keep many threads busy when subtrees are uneven */
    SMALL_DEPTH = 4,     /* a subtree this shallow is neither split nor interrupted */
};

struct walker {
    const struct game *game;
    void (*list)(const struct game *, const struct position *, struct move_list *);
    const struct context *context;
    int depth;
    struct move_list lists[PERFT_MAX_DEPTH];
    uint64_t leaves[PERFT_MAX_DEPTH + 1];
};

struct frontier {
    struct position *positions;
    size_t count, capacity;
};

static struct walker walker_for(const struct perft *perft, int depth) {
    const struct game_ops *ops = &perft->game->ops;
    return (struct walker){.game = perft->game,
                           .list = perft->keep_duplicates ? ops->routes : ops->moves,
                           .context = perft->context,
                           .depth = depth};
}

/* Adds the walker's counts to `leaves` and frees its lists. */
static void walker_finish(struct walker *walker, uint64_t *leaves) {
    for (int ply = 0; ply < walker->depth; ply++) {
        leaves[ply + 1] += walker->leaves[ply + 1];
        move_list_free(&walker->lists[ply]);
    }
}

/* The moves that follow those in `list`. They are listed, and not played. Apart from `walk`, the
 * loop keeps its values in registers. */
static __attribute__((noinline)) uint64_t count_replies(const struct walker *walker,
                                                        const struct position *position,
                                                        struct move_list *list) {
    const struct game *game = walker->game;
    uint64_t count = 0;
    for (const struct move *move = list->moves, *end = move + list->count; move < end; move++) {
        struct position next;
        game->ops.play(game, position, move, &next);
        walker->list(game, &next, list + 1);
        count += list[1].count;
    }
    return count;
}

/* Through the functions that engines call. */
static void walk(struct walker *walker, const struct position *position, int ply) {
    const struct game *game = walker->game;
    struct move_list *list = &walker->lists[ply];
    int to_go = walker->depth - ply;
    if (to_go > SMALL_DEPTH && context_cancelled(walker->context))
        return;
    walker->list(game, position, list);
    walker->leaves[ply + 1] += list->count;
    if (to_go == 2)
        walker->leaves[ply + 2] += count_replies(walker, position, list);
    for (size_t i = 0; to_go > 2 && i < list->count; i++) {
        struct position next;
        game->ops.play(game, position, &list->moves[i], &next);
        walk(walker, &next, ply + 1);
    }
}

static void deepen(struct walker *walker, struct frontier *frontier) {
    struct frontier next = {0};
    struct move_list *list = &walker->lists[0];
    for (size_t i = 0; i < frontier->count; i++) {
        walker->list(walker->game, &frontier->positions[i], list);
        next.positions = mem_reserve(next.positions, &next.capacity, next.count + list->count + 1,
                                     sizeof *next.positions);
        for (size_t m = 0; m < list->count; m++)
            walker->game->ops.play(walker->game, &frontier->positions[i], &list->moves[m],
                                   &next.positions[next.count++]);
    }
    free(frontier->positions);
    *frontier = next;
}

bool perft_count(const struct perft *perft, const struct position *position, int depth,
                 uint64_t *leaves, struct error *err) {
    assert(depth >= 0 && depth <= PERFT_MAX_DEPTH);
    for (int ply = 0; ply <= depth; ply++)
        leaves[ply] = ply == 0;
    if (depth == 0)
        return true;
    struct frontier frontier = {mem_alloc(1, sizeof *position), 1, 1};
    frontier.positions[0] = *position;
    struct walker splitter = walker_for(perft, depth);
    int ply = 0;
    while (frontier.count < ENOUGH_TASKS && depth - ply > SMALL_DEPTH) {
        deepen(&splitter, &frontier);
        leaves[++ply] = frontier.count;
    }
    walker_finish(&splitter, leaves);

#pragma omp parallel num_threads(perft->threads ? perft->threads : omp_get_max_threads())
    {
        struct walker walker = walker_for(perft, depth);
#pragma omp for schedule(dynamic) nowait
        for (size_t i = 0; i < frontier.count; i++)
            walk(&walker, &frontier.positions[i], ply);
#pragma omp critical
        walker_finish(&walker, leaves);
    }
    free(frontier.positions);
    return context_check(perft->context, err);
}
