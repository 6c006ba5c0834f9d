#include "match/openings.h"

#include "base/mem.h"
#include "base/rng.h"
#include "base/stop.h"
#include "games/book.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    REPEATS_IN_A_ROW = 32,     /* after which it is quicker to list what chance has not found */
    FINISHED_IN_A_ROW = 20000, /* after which games are taken not to last that long */
    UNSET = -1,
};

struct source {
    int64_t random_plies, all_plies, plies;
    const struct node *file;
    bool shuffle;
};

#define AT(field) .offset = offsetof(struct source, field)

const struct setting openings_settings[] = {
    {"random_plies", SETTING_INT, AT(random_plies), .max = OPENINGS_MAX_PLIES,
     .help = "Play this many random plies from the start."},
    {"all_plies", SETTING_INT, AT(all_plies), .max = OPENINGS_MAX_PLIES,
     .help = "Take every position this many plies from the start, in a seeded order."},
    {"file", SETTING_NODE, AT(file), .form = "FILE",
     .help = "Take the positions of a FEN list, one a line, or the ends of a PDN file's games."},
    {"plies", SETTING_INT, AT(plies), .max = GAME_MAX_PLIES,
     .help = "Cut each game of the file after this many plies."},
    {"shuffle", SETTING_BOOL, AT(shuffle), "false",
     .help = "Take the file's openings in a seeded order, in place of its own."},
    {0},
};

struct builder {
    const struct game *game;
    struct opening_set *set;
    struct history history;
    struct seen ends; /* of the lines in the set */
    size_t room;
};

/* Adds the history's line, unless another line ends in the same position. */
static bool add_if_new(struct builder *builder) {
    const struct history *history = &builder->history;
    if (!seen_add(&builder->ends, builder->game->ops.hash(builder->game, &history->position)))
        return false;
    opening_set_add(builder->set, history->moves, history->move_count);
    return true;
}

/* A walk over every position at one depth, entering each position on the way once. */
struct walk {
    struct builder *builder;
    size_t plies;
    struct seen passed;
    uint16_t line[OPENINGS_MAX_PLIES];
    struct move_list lists[OPENINGS_MAX_PLIES];
};

/* False if there are too many. */
static bool walk_from(struct walk *walk, const struct position *position, size_t ply) {
    struct builder *builder = walk->builder;
    const struct game *game = builder->game;
    if (!seen_add(&walk->passed, game->ops.hash(game, position) + ply))
        return true;
    if (builder->set->count >= builder->room || walk->passed.count > 2 * (size_t)OPENINGS_MAX ||
        stop_requested())
        return false;
    if (ply == walk->plies) {
        struct history *history = &builder->history;
        history_start(history, game, &game->start);
        for (size_t i = 0; i < ply && history->result == GAME_ONGOING; i++)
            history_play(history, walk->line[i]);
        if (history->result == GAME_ONGOING)
            add_if_new(builder);
        return true;
    }
    struct move_list *list = &walk->lists[ply];
    if (game->ops.expand(game, position, list) != GAME_ONGOING)
        return true;
    for (size_t i = 0; i < list->count; i++) {
        struct position next;
        game->ops.play(game, position, &list->moves[i], &next);
        walk->line[ply] = (uint16_t)i;
        if (!walk_from(walk, &next, ply + 1))
            return false;
    }
    return true;
}

/* Adds, shuffled, those positions at a depth that the set lacks. False if there are too many. */
static bool add_all(struct builder *builder, size_t plies, uint64_t seed) {
    struct walk walk = {.builder = builder, .plies = plies};
    size_t first = builder->set->count;
    bool whole = walk_from(&walk, &builder->game->start, 0);
    opening_set_shuffle(builder->set, first, seed);
    free(walk.passed.slots);
    for (size_t ply = 0; ply < plies; ply++)
        move_list_free(&walk.lists[ply]);
    return whole;
}

static void add_random(struct builder *builder, size_t plies, uint64_t seed, uint64_t wanted) {
    struct history *history = &builder->history;
    int repeats = 0, finished = 0;
    for (uint64_t draw = 0; builder->set->count < wanted && builder->set->count < builder->room &&
                            finished < FINISHED_IN_A_ROW && !stop_requested();
         draw++) {
        struct rng rng = rng_stream(seed, RNG_OPENING, draw, 0, 0);
        history_start(history, builder->game, &builder->game->start);
        while (history->move_count < plies && history->result == GAME_ONGOING)
            history_play(history, rng_below(&rng, history->legal.count));
        finished = history->result == GAME_ONGOING ? 0 : finished + 1;
        if (!finished)
            repeats = add_if_new(builder) ? 0 : repeats + 1;
        if (repeats == REPEATS_IN_A_ROW) {
            add_all(builder, plies, seed);
            return;
        }
    }
}

static void add_book(struct builder *builder, const struct book *book, const struct source *source,
                     struct inputs *inputs) {
    struct history *history = &builder->history;
    size_t finished = 0, repeated = 0,
           most = source->plies == UNSET ? SIZE_MAX : (size_t)source->plies;
    for (const struct line *line = book->lines; line < book->lines + book->count; line++) {
        history_start(history, builder->game, &line->start);
        for (size_t i = 0; i < line->count && i < most && history->result == GAME_ONGOING; i++)
            history_play(history, line->moves[i]);
        opening_set_begin(builder->set, &line->start);
        if (history->result != GAME_ONGOING)
            finished++;
        else if (!add_if_new(builder))
            repeated++;
    }
    if (finished + repeated > 0 && builder->set->count > 0)
        inputs_warn(inputs, source->file->place,
                    "left out %zu of the %zu openings in %s: %zu repeated, %zu already over",
                    finished + repeated, book->count, source->file->text, repeated, finished);
}

struct request {
    struct source source;
    const struct input *file;
    struct place place;
    uint64_t seed, trials;
};

static bool build(struct builder *builder, const struct request *request, struct inputs *inputs,
                  struct error *err) {
    const struct source *source = &request->source;
    if (request->file) {
        struct book book = {0};
        bool ok = book_read(builder->game, request->file, &book, err);
        if (ok)
            add_book(builder, &book, source, inputs);
        book_free(&book);
        if (source->shuffle)
            opening_set_shuffle(builder->set, 0, request->seed);
        return ok;
    }
    size_t plies = (size_t)(source->all_plies == UNSET ? source->random_plies : source->all_plies);
    builder->room =
        plies * OPENINGS_MAX > OPENINGS_MAX_MOVES ? OPENINGS_MAX_MOVES / plies : OPENINGS_MAX;
    opening_set_begin(builder->set, &builder->game->start);
    if (source->all_plies == UNSET)
        add_random(builder, plies, request->seed, request->trials);
    else if (!add_all(builder, plies, request->seed) && !stop_requested())
        return error_at(err, request->place,
                        "%s has too many positions after %zu plies to list (the limit is %zu); "
                        "use random_plies",
                        builder->game->name, plies, builder->room);
    return stop_check(err);
}

static void release(void *set) {
    opening_set_free(set);
    free(set);
}

static struct opening_set *make(const struct game *game, const struct request *request,
                                struct inputs *inputs, struct error *err) {
    struct builder builder = {.game = game, .set = mem_alloc(1, sizeof *builder.set)};
    bool ok = build(&builder, request, inputs, err) &&
              (builder.set->count > 0 ||
               error_at(err, request->place, "every opening leaves a game of %s already over%s",
                        game->name, request->file ? "; `plies` cuts a file's games short" : ""));
    history_free(&builder.history);
    free(builder.ends.slots);
    if (ok)
        return builder.set;
    release(builder.set);
    return NULL;
}

static bool read_request(const struct node *settings, struct inputs *inputs,
                         struct request *request, struct error *err) {
    struct source *source = &request->source;
    *source = (struct source){.random_plies = UNSET, .all_plies = UNSET, .plies = UNSET};
    if (!settings_read(openings_settings, settings, "openings", source, err))
        return false;
    if ((source->random_plies != UNSET) + (source->all_plies != UNSET) + (source->file != NULL) !=
        1)
        return error_at(err, settings->place,
                        "openings takes exactly one of random_plies, all_plies and file; to change "
                        "from one to another, set it whole: openings={file: book.pdn}");
    if (!source->file)
        return (source->plies == UNSET && !source->shuffle) ||
               error_at(err, settings->place, "openings.plies and openings.shuffle need a file");
    request->file = inputs_open(inputs, source->file, OPENINGS_SHELF, err);
    return request->file != NULL;
}

const struct opening_set *openings_read(const struct node *settings, const struct game *game,
                                        uint64_t seed, uint64_t trials, struct inputs *inputs,
                                        struct error *err) {
    struct request request = {.place = settings->place, .seed = seed, .trials = trials};
    if (!read_request(settings, inputs, &request, err))
        return NULL;
    const struct source *source = &request.source;
    struct text key = {0};
    text_printf(&key,
                "openings %p %" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64 " %" PRId64 " %d %s",
                (const void *)game, seed, trials, source->random_plies, source->all_plies,
                source->plies, source->shuffle, request.file ? request.file->name : "");
    struct opening_set *set = inputs_recall(inputs, key.bytes);
    if (!set && (set = make(game, &request, inputs, err)))
        inputs_keep(inputs, key.bytes, set, release);
    text_free(&key);
    if (set && set->count < trials)
        inputs_warn(inputs, request.place,
                    "%s has %zu distinct opening%s for %" PRIu64 " trials, so they cycle, and "
                    "intervals count all trials of an opening as one cluster",
                    game->name, set->count, set->count == 1 ? "" : "s", trials);
    return set;
}
