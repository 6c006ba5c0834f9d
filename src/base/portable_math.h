/* Functions that give the same bits on every machine, as libm's need not. Whatever decides a
 * trial's outcome uses these; sqrt and the four operations are exact already. */
#pragma once

/* Both are within two units in the last place. `x` must be positive and finite. */
double portable_log(double x);
double portable_exp(double x);
