/* Compares the solver with the figures in reference/, on the original's tilesets and samples. */
#pragma once

#include "base/text.h"

struct corpus_check {
    const char *folder; /* holds tilesets/ and samples/ */
    double effort; /* cells x states that a row may take; a row that gets few trials is skipped */
    struct text table; /* gets a Markdown row for each comparison */
    int compared, failed;
};

/* Counts must match exactly, and the rest within four standard errors of the difference. */
void corpus_check_structure(struct corpus_check *check);
void corpus_check_rates(struct corpus_check *check);
void corpus_check_shares(struct corpus_check *check);
