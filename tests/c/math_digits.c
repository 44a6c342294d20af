// Every digit of the common functions of math.h is glibc's, also for huge angles and long double.
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>

static volatile double arguments[] = {0.1, 0.7, 3, 12.5, 355};
static volatile double huge = 1e300;

int main(void) {
    for (int i = 0; i < 5; i++) {
        double x = arguments[i], sine, cosine;
        sincos(x, &sine, &cosine);
        printf("%g\n", x);
        printf("  %.17g %.17g %.17g %.17g\n", exp(x), exp2(-x), pow(x, 7.3), pow(1.0001, x));
        printf("  %.17g %.17g %.17g %.17g\n", log(x), log2(x), log10(x), log1p(x));
        printf("  %.17g %.17g %.17g %.17g\n", sine, cosine, tan(x), hypot(x, 2));
        printf("  %.17g %.17g %.17g %.17g\n", atan(x), atan2(-2, x), asin(x / 400), acos(x / 400));
        printf("  %.17g %.17g %.17g %.17g\n", sinh(x), cosh(x), tanh(x), asinh(x));
        printf("  %.9g %.9g %.9g %.9g\n", expf(-x), logf(x), sinf(x), powf(x, 1.5f));
        printf("  %.18Lg %.18Lg %.18Lg %.21Lg\n", expl(x), logl(x), sinl(x), sqrtl(x));
    }
    printf("%.17g %.17g\n", sin(huge), cos(huge));
    printf("%.18Lg %.0Lf %.21Lg\n", cosl((long double)huge * huge), powl(arguments[2], 40), acosl(arguments[2] - 4));
    return 0;
}
