#include "base/portable_math.h"

#include <math.h>

/* ln 2 in two parts. The first has few enough bits that a whole multiple of it is exact. */
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

/* With x = 2^e (1 + f) and s = f / (2 + f), ln(1 + f) = 2 atanh s = f - s (f - r), where r is the
 * series 2s^2/3 + 2s^4/5 + ... and |s| < 0.172. */
double portable_log(double x) {
    int e;
    double m = frexp(x, &e);
    if (m < M_SQRT1_2) {
        m *= 2;
        e--;
    }
    double f = m - 1, s = f / (2 + f), r = 0;
#pragma GCC unroll 11
    for (int k = 23; k >= 3; k -= 2)
        r = (r + 2.0 / k) * (s * s);
    return e * LN2_HIGH + (f - (s * (f - r) - e * LN2_LOW));
}

/* With x = k ln 2 + r and |r| < 0.35, e^x = 2^k e^r, and Taylor's series for e^r is short. */
double portable_exp(double x) {
    if (!(fabs(x) < 746))
        return x < 0 ? 0 : x * HUGE_VAL;
    double k = floor(x * M_LOG2E + 0.5);
    double r = (x - k * LN2_HIGH) - k * LN2_LOW, tail = 0;
#pragma GCC unroll 13
    for (int n = 14; n >= 2; n--)
        tail = (1 + tail) * r * (1.0 / n);
    return ldexp(1 + (r + r * tail), (int)k);
}
