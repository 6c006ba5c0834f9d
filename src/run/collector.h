/* Hands jobs to this process's threads and to other ranks, journals what comes back, and applies
 * stopping rules. */
#pragma once

#include "run/ledger.h"
#include "run/ranks.h"

struct collect_options {
    int threads;
    struct shard shard;
    bool quiet;
    struct ranks *ranks; /* NULL without MPI */
};

/* Computes what the ledger lacks of the experiment, whose manifest is the ledger's latest. */
bool collector_run(const struct experiment *experiment, struct ledger *ledger,
                   const struct collect_options *options, struct error *err);
