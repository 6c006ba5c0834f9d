/* The engine types `pvs` and `strong`: one search, with different defaults. */
#include "games/engines/player.h"
#include "games/engines/pvs/state.h"
#include "games/rules/board.h"

#include <string.h>

#define SWITCH(field, on) #field, SETTING_BOOL, offsetof(struct pvs_options, field), on

// clang-format off
#define PLAIN_SETTINGS                                                                             \
    {SWITCH(deepening, "true"),                                                                    \
     .help = "Search shallower depths first, each ordering the next. Without it, `depth` is the "  \
             "only limit."},                                                                       \
    {SWITCH(table, "true"), .help = "Remember values and best moves in a transposition table."},   \
    {"table_mb", SETTING_REAL, offsetof(struct pvs_options, table_mb), "8", .min = 0.001,          \
     .max = 16384, .help = "The table's size in MiB, for each side on each thread."},              \
    {SWITCH(null_window, "true"),                                                                  \
     .help = "Only test whether later moves beat the first, and search again those that do."},     \
    {SWITCH(killers, "true"),                                                                      \
     .help = "Try first the moves that refuted other lines at the same ply."},                     \
    {SWITCH(history, "true"), .help = "Order moves by how often they have been best in this game."},\
    {SWITCH(quiescence, "true"),                                                                   \
     .help = "Play out forced captures beyond the horizon before evaluating."},                    \
    {SWITCH(repetition, "true"), .help = "Score a position that has stood before as a draw."}

#define SELECTIVE_SETTINGS(on)                                                                     \
    {SWITCH(extensions, on),                                                                       \
     .help = "Count no depth for a move that is the only legal one. This and the switches below "  \
             "are on in `strong`."},                                                               \
    {SWITCH(reductions, on),                                                                       \
     .help = "Search late moves less deeply, and in full only if they then look best."},           \
    {SWITCH(futility, on),                                                                         \
     .help = "Near the horizon, give up a line that the evaluation refutes by a margin."},         \
    {SWITCH(threats, on),                                                                          \
     .help = "Search one more ply where a capture or a win is threatened at the horizon."},        \
    {SWITCH(aspiration, on),                                                                       \
     .help = "Begin each depth with a narrow window about the last score."},                       \
    {SWITCH(pacing, on),                                                                           \
     .help = "Play a forced move at once, and give more of a clock to moves that are in doubt."}
// clang-format on

const struct setting pvs_settings[] = {PLAIN_SETTINGS, SELECTIVE_SETTINGS("false"), {0}};
static const struct setting strong_settings[] = {PLAIN_SETTINGS, SELECTIVE_SETTINGS("true"), {0}};

static bool prepare(const struct player *player, void *options, const struct node *settings,
                    struct inputs *inputs, struct error *err) {
    (void)inputs;
    const struct limits *limits = &player->limits;
    if (((struct pvs_options *)options)->deepening || !(limits->nodes || limits_are_timed(limits)))
        return true;
    return error_at(err, node_setting(settings, "deepening")->place,
                    "engine \"%.80s\" cannot stop at a number of nodes or a time without "
                    "deepening; limit it by depth alone",
                    player->name);
}

static const char *why_no_effect(const struct player *player, const char *setting) {
    enum board_style style = player->game->board->style;
    if (strcmp(setting, "table_mb") == 0 && !((const struct pvs_options *)player->options)->table)
        return "the table is off";
    if (strcmp(setting, "repetition") == 0 && player->game->repetitions == 0)
        return "this game has no draw by repetition";
    if (strcmp(setting, "quiescence") == 0 && (style == BOARD_DROPPED || style == BOARD_PLACED))
        return "this game has no forced captures";
    if (strcmp(setting, "threats") == 0 && style == BOARD_PLACED)
        return "this game has no captures or lines to threaten";
    return NULL;
}

#define SEARCH                                                                                     \
    .takes = TAKES_DEPTH | TAKES_EFFORT | TAKES_EVALUATION,                                        \
    .options_size = sizeof(struct pvs_options), .prepare = prepare,                                \
    .why_no_effect = why_no_effect, .state_size = sizeof(struct pvs), .release = pvs_release,      \
    .new_game = pvs_new_game, .search = pvs_search

const struct engine_type pvs_engine = {
    .name = "pvs",
    .summary = "Principal-variation search with deepening, a table, move ordering and quiescence",
    .settings = pvs_settings,
    SEARCH,
};

const struct engine_type strong_engine = {
    .name = "strong",
    .summary = "The strongest: pvs with all its switches on, and the best evaluation for the game",
    .usual_eval = "best",
    .settings = strong_settings,
    SEARCH,
};
