/* How an outside engine is started and brought to `ready`. */
#pragma once

#include "engine/child.h"

/* The options of a player of type `hub`. */
struct hub_launch {
    const struct node *command, *options, *files, *directory;
    double timeout;

    const char *const *argv;
    const char *folder;
    const char *variant;
    const char *identity; /* equal for two players just where one process can serve both */
};

/* An engine_type's `prepare`. */
bool hub_launch_prepare(const struct player *player, void *options, const struct node *settings,
                        const struct game *game, struct inputs *inputs, struct error *err);

/* On failure no child is left running. */
bool hub_launch_start(const struct player *player, struct child *child, struct error *err);
