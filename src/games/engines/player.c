#include "games/engines/player.h"

#include "base/mem.h"
#include "base/wire.h"
#include "games/learned/weights_file.h"
#include "games/rules/board.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* What the common tables fill. A type's own options follow it. */
struct common {
    const char *type, *name;
    struct limits limits;
    const struct node *clock;
    int eval;
    const struct node *weights;
    double man_value, king_value;
    max_align_t options[];
};

#define AT(field) .offset = offsetof(struct common, field)
#define MAX_SECONDS 1e6

enum { EVAL_MATERIAL, EVAL_POSITIONAL, EVAL_LEARNED, EVAL_BEST };

static const char *const evaluations[] = {"material", "positional", "learned", "best", NULL};

const struct setting engine_identity_settings[] = {
    {"type", SETTING_TEXT, AT(type), .required = true,
     .help = "The kind of engine; `list engines` describes them. Here and in any other setting "
             "that takes one value, a list makes a player for each."},
    {"name", SETTING_TEXT, AT(name),
     .help = "What tables and dotted keys call it. By default its type and limits: alphabeta-4."},
    {0},
};

const struct setting engine_depth_settings[] = {
    {"depth", SETTING_INT, AT(limits.depth), .min = 1, .max = ENGINE_MAX_DEPTH,
     .help = "Plies to search."},
    {0},
};

const struct setting engine_effort_settings[] = {
    {"nodes", SETTING_INT, AT(limits.nodes), .min = 1, .max = 1e15,
     .help =
         "Positions to visit for each move. Unlike a time, this gives the same games anywhere."},
    {"move_time", SETTING_REAL, AT(limits.move_time), .min = 1e-4, .max = MAX_SECONDS,
     .help = "Seconds to spend on each move."},
    {"clock", SETTING_NODE, AT(clock), .form = "{time: SECONDS, increment: SECONDS, ...}",
     .help = "Time for the whole game, or for each period of it. An engine that runs out loses."},
    {0},
};

const struct setting engine_clock_settings[] = {
    {"time", SETTING_REAL, AT(limits.clock.time), .required = true, .min = 1e-3, .max = MAX_SECONDS,
     .help = "Seconds on the clock at the start."},
    {"increment", SETTING_REAL, AT(limits.clock.increment), "0", .max = MAX_SECONDS,
     .help = "Seconds added before each move."},
    {"moves", SETTING_INT, AT(limits.clock.moves), .min = 1, .max = GAME_MAX_PLIES,
     .help = "The moves of a period: after each so many of its own, an engine gets `time` again."},
    {"margin", SETTING_REAL, AT(limits.clock.margin), "0.1", .max = MAX_SECONDS,
     .help = "Seconds by which a move may overrun the clock without losing."},
    {0},
};

const struct setting engine_playout_settings[] = {
    {"playouts", SETTING_INT, AT(limits.playouts), .min = 1, .max = 1e9,
     .help = "Random games to play for each move."},
    {0},
};

const struct setting engine_evaluation_settings[] = {
    {"eval", SETTING_CHOICE, AT(eval), "material", .choices = evaluations,
     .help = "Count the pieces, add what the game knows about good positions, or use learned "
             "weights. `best` is `learned` where there are weights, and otherwise `positional`."},
    {"weights", SETTING_NODE, AT(weights), .form = "FILE",
     .help = "What `boardlab train` wrote, for `eval: learned`. By default, the weights that ship "
             "for the game."},
    {"man_value", SETTING_REAL, AT(man_value), "1", .max = 100,
     .help = "What a man or a disc is worth, to two decimal places."},
    {"king_value", SETTING_REAL, AT(king_value), "2", .max = 100,
     .help = "What a king is worth, to two decimal places."},
    {0},
};

static void add_settings(struct text *rows, const struct setting *table, size_t shift) {
    for (; table && table->name; table++) {
        struct setting row = *table;
        row.offset += shift;
        text_add_bytes(rows, &row, sizeof row);
    }
}

static const struct setting *join_settings(struct arena *arena, const struct setting *first,
                                           const struct engine_type *type) {
    struct text rows = {0};
    add_settings(&rows, first, 0);
    add_settings(&rows, type->takes & TAKES_DEPTH ? engine_depth_settings : NULL, 0);
    add_settings(&rows, type->takes & TAKES_PLAYOUTS ? engine_playout_settings : NULL, 0);
    add_settings(&rows, type->takes & TAKES_EFFORT ? engine_effort_settings : NULL, 0);
    if (type->takes & TAKES_EVALUATION) {
        struct setting eval = engine_evaluation_settings[0];
        eval.fallback = type->usual_eval ? type->usual_eval : eval.fallback;
        text_add_bytes(&rows, &eval, sizeof eval);
        add_settings(&rows, engine_evaluation_settings + 1, 0);
    }
    add_settings(&rows, type->settings, offsetof(struct common, options));
    text_add_bytes(&rows, &(struct setting){0}, sizeof(struct setting));
    const struct setting *table = arena_copy(arena, rows.bytes, rows.size);
    text_free(&rows);
    return table;
}

const struct setting *engine_type_settings(struct arena *arena, const struct engine_type *type) {
    return join_settings(arena, NULL, type);
}

static bool read_common(const char *name, const struct node *settings,
                        const struct engine_type *type, struct common *common, struct error *err) {
    struct arena arena = {0};
    const char *where = arena_printf(&arena, "engines.%s", name);
    bool ok =
        settings_read(join_settings(&arena, engine_identity_settings, type), settings, where,
                      common, err) &&
        (!common->clock || settings_read(engine_clock_settings, common->clock,
                                         arena_printf(&arena, "%s.clock", where), common, err));
    arena_free(&arena);
    return ok;
}

static const char *why_no_effect(const struct player *player, const char *setting) {
    const struct game *game = player->game;
    enum board_style style = game->board->style;
    if (strcmp(setting, "weights") == 0 && !player->network)
        return "it goes with `eval: learned`";
    if (player->network &&
        (strcmp(setting, "man_value") == 0 || strcmp(setting, "king_value") == 0))
        return "a learned evaluation has its own values for the pieces";
    if (strcmp(setting, "man_value") == 0 && style == BOARD_DROPPED)
        return "both sides drop a disc at each turn, so none are counted";
    if (strcmp(setting, "king_value") == 0 && (style == BOARD_DROPPED || style == BOARD_PLACED))
        return "this game has no kings";
    if (strcmp(setting, "king_value") == 0 && game->hub_variant &&
        strcmp(game->hub_variant, "bt") == 0)
        return "the first king ends this game";
    return player->type->why_no_effect ? player->type->why_no_effect(player, setting) : NULL;
}

static void warn_of_no_effect(const struct player *player, const struct node *settings,
                              const struct setting *table, struct inputs *inputs) {
    for (; table && table->name; table++) {
        const struct node *given = node_setting(settings, table->name);
        const char *why =
            given && given->kind != NODE_NULL ? why_no_effect(player, table->name) : NULL;
        if (why)
            inputs_warn(inputs, given->place, "%s has no effect: %s", table->name, why);
    }
}

static bool load_weights(const struct common *common, const struct node *settings,
                         struct inputs *inputs, struct player *player, struct error *err) {
    const struct node *ref = common->weights;
    const char *shipped = ref ? NULL : weights_shipped_for(inputs, player->game);
    if (shipped)
        ref = node_scalar(inputs_arena(inputs), settings, shipped);
    if (!ref)
        return common->eval == EVAL_BEST ||
               error_at(err, node_setting(settings, "eval")->place,
                        "no weights ship for %.80s; learn some with `boardlab train`, and name "
                        "their file as `weights`",
                        player->game->name);
    const struct input *file = inputs_open(inputs, ref, WEIGHTS_SHELF, err);
    if (!file)
        return false;
    player->weights = file->hash;
    player->network = weights_load(inputs, file, player->game, err);
    return player->network || error_at(err, ref->place, "%s", err->message);
}

bool player_read_as(const struct engine_type *type, const char *name, const struct node *settings,
                    const struct game *game, struct inputs *inputs, struct player *player,
                    struct error *err) {
    struct common *common =
        arena_alloc(inputs_arena(inputs), 1, sizeof *common + type->options_size);
    if (!read_common(name, settings, type, common, err))
        return false;
    *player = (struct player){.type = type,
                              .name = name,
                              .game = game,
                              .limits = common->limits,
                              .evaluation = {.positional = common->eval != EVAL_MATERIAL,
                                             .man = (int)lround(100 * common->man_value),
                                             .king = (int)lround(100 * common->king_value)},
                              .options = common->options,
                              .context = inputs_context(inputs)};
    if (common->eval >= EVAL_LEARNED && !load_weights(common, settings, inputs, player, err))
        return false;
    warn_of_no_effect(player, settings, engine_evaluation_settings, inputs);
    warn_of_no_effect(player, settings, type->settings, inputs);
    return !type->prepare || type->prepare(player, common->options, settings, inputs, err);
}

static void identify_limits(const struct limits *limits, struct text *out) {
    wire_put_int(out, limits->depth);
    wire_put_int(out, limits->nodes);
    wire_put_int(out, limits->playouts);
    wire_put_real(out, limits->move_time);
    wire_put_real(out, limits->clock.time);
    wire_put_real(out, limits->clock.increment);
    wire_put_real(out, limits->clock.margin);
    wire_put_int(out, limits->clock.moves);
}

/* A switch that is off by default counts only when it is on, so that adding one to a type leaves
 * its stored games fit for reuse. */
static bool is_unused_switch(const struct player *player, const struct setting *setting) {
    return setting->type == SETTING_BOOL && g_strcmp0(setting->fallback, "false") == 0 &&
           !*(const bool *)((const char *)player->options + setting->offset);
}

void player_identify(const struct player *player, struct text *out) {
    const struct engine_type *type = player->type;
    wire_put_text(out, type->name);
    identify_limits(&player->limits, out);
    if (type->takes & TAKES_EVALUATION) {
        wire_put_uint(out, player->evaluation.positional);
        wire_put_int(out, why_no_effect(player, "man_value") ? 0 : player->evaluation.man);
        wire_put_int(out, why_no_effect(player, "king_value") ? 0 : player->evaluation.king);
    }
    if (player->network)
        wire_put_text(out, hash_text(player->weights).text);
    for (const struct setting *setting = type->settings; setting && setting->name; setting++)
        if (!type->outside && !why_no_effect(player, setting->name) &&
            !is_unused_switch(player, setting))
            settings_identify(setting, player->options, out);
    if (type->identify)
        type->identify(player, out);
}

bool limits_are_timed(const struct limits *limits) {
    return limits->move_time > 0 || limits->clock.time > 0;
}

bool player_is_limited(const struct player *player) {
    const struct limits *limits = &player->limits;
    return !(player->type->takes & TAKES_EFFORT) || player->type->limits_itself || limits->depth ||
           limits->nodes || limits->playouts || limits_are_timed(limits);
}
