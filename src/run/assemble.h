/* Builds a result file from a ledger, in order of point and trial, a trial at a time. */
#pragma once

#include "run/ledger.h"
#include "run/provenance.h"

/* Uses each point's unbroken run of first trials. If those fall short, fails unless `partial`, and
 * otherwise marks the file as unfinished. */
bool assemble(const struct experiment *experiment, struct ledger *ledger, const char *path,
              const struct provenance *provenance, bool partial, struct error *err);
