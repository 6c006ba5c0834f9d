/* Every type of engine that a user can name: the built-in searches, and one for each protocol. */
#pragma once

#include "games/engines/player.h"
#include "games/protocols/outside.h"

/* NULL, with the error placed at the scalar `name`, if there is no such type. */
const struct engine_type *engine_type_find(const struct node *name, struct error *err);

/* player_read_as, for the type that `settings` names. */
bool player_read(const char *name, const struct node *settings, const struct game *game,
                 struct inputs *inputs, struct player *player, struct error *err);

extern const struct setting ugi_settings[], dxp_settings[];

// clang-format off
#define ENGINE_SETTING_GROUPS                                                                      \
    {"engines: any", engine_identity_settings},                                                    \
    {"engines: minimax, alphabeta, pvs, strong, hub, ugi", engine_depth_settings},                         \
    {"engines: all but random", engine_effort_settings},                                           \
    {"engines: clock", engine_clock_settings},                                                     \
    {"engines: minimax, alphabeta, pvs, strong", engine_evaluation_settings},                              \
    {"engines: pvs, strong", pvs_settings},                                                                \
    {"engines: mcts (limit)", engine_playout_settings},                                            \
    {"engines: mcts", mcts_settings},                                                              \
    {"engines: hub, ugi, gtp, dxp", outside_settings},                                             \
    {"engines: ugi", ugi_settings + OUTSIDE_SETTING_COUNT},                                        \
    {"engines: dxp", dxp_settings + OUTSIDE_SETTING_COUNT}
// clang-format on
