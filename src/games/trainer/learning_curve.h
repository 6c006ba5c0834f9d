/* What the report of a training shows of its rounds. */
#pragma once

#include "result/course.h"

#define LEARNING_CURVE_ROUNDS "course/rounds"

/* Adds the figures and the method to a course whose table of rounds is whole. */
void learning_curve_add(struct course *course, struct arena *arena);
