/* Leads a training through its rounds: self-play, the fit, the gate, and the yardstick. */
#pragma once

#include "games/trainer/training.h"
#include "runner/batch.h"

struct rounds_listener {
    /* After each round, whose row is then the last of `rounds`. `weights` is the file of the
     * last network that passed its gate. */
    bool (*round_ended)(void *user, const struct table *rounds, const struct text *weights,
                        struct error *err);
    void *user;
};

/* Adds a row for each round to `rounds`; docs/how-to/train.md names the columns. */
bool rounds_run(const struct training *training, struct batch_runner *runner,
                const struct rounds_listener *listener, struct table *rounds, struct error *err);
