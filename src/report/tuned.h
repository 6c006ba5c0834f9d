/* What the confirmation of `tune` shows. Both do nothing for any other result. */
#pragma once

#include "report/overview.h"

/* Replaces the study's findings, and adds tables of the goals and the tuned settings. */
bool tuned_describe(struct overview *overview, struct error *err);

/* Fails with ERROR_CHECK if the tuned settings miss a target or break a bound. */
bool tuned_check(struct result *result, struct error *err);
