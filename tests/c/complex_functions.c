// complex.h in its three widths, on both sides of the branch cuts, and with infinities.
#include <complex.h>
#include <math.h>
#include <stdio.h>

#define PRINT(digits, value) printf(" %.*Lg%+.*Lgi", digits, creall(value), digits, cimagl(value))
#define SHOW(name, ...) \
    printf("%-6s", #name), PRINT(4, name##f(__VA_ARGS__)), PRINT(12, name(__VA_ARGS__)), PRINT(16, name##l(__VA_ARGS__)), puts("")

static volatile double zero = 0, two = 2;

static double complex at(double re, double im) { return __builtin_complex(re, im); }

int main(void) {
    double complex z = at(0.75, -two);
    SHOW(csqrt, z);
    SHOW(cexp, z);
    SHOW(clog, z);
    SHOW(cpow, z, conj(z));
    SHOW(csin, z);
    SHOW(ccos, z);
    SHOW(ctan, z);
    SHOW(csinh, z);
    SHOW(ccosh, z);
    SHOW(ctanh, z);
    SHOW(casin, z);
    SHOW(cacos, z);
    SHOW(catan, z);
    SHOW(casinh, z);
    SHOW(cacosh, z);
    SHOW(catanh, z);
    SHOW(cabs, z);
    SHOW(carg, z);

    for (int side = -1; side <= 1; side += 2) {
        double complex cut = at(-two, side * zero);
        SHOW(csqrt, cut);
        SHOW(clog, cut);
        SHOW(cacos, cut);
        SHOW(catanh, cut);
    }

    double complex infinite = at(INFINITY, NAN);
    SHOW(cproj, infinite);
    PRINT(6, infinite * z), PRINT(6, z / infinite), PRINT(6, z / at(zero, zero));
    PRINT(6, at(1e308, two * 2.5e307) / at(1e308, two * 5e307)), puts("");
    return 0;
}
