/* Shows how a result's points were arrived at, if it holds that: see result/course.h. */
#pragma once

#include "report/overview.h"
#include "report/page/report.h"

/* Adds the method, and has the first figure lead the page. */
bool course_describe(struct overview *overview, struct error *err);

bool course_figures(struct result *result, struct report *report, struct error *err);
