// math.h reports domain and range errors in errno, and gives NaNs the signs and payloads that glibc does.
#define _GNU_SOURCE
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void show(const char *call, long double result) {
    printf("%-22s %Lg%s\n", call, result, errno == EDOM ? " EDOM" : errno == ERANGE ? " ERANGE" : "");
    errno = 0;
}

#define SHOW(call) show(#call, call)

int main(void) {
    volatile double zero = 0, two = 2, big = 2000;
    errno = 0;
    SHOW(sqrt(-two));
    SHOW(log(-two));
    SHOW(logl(-two));
    SHOW(log10(-two));
    SHOW(log(zero));
    SHOW(acos(two));
    SHOW(atanh(two / 2));
    SHOW(exp(big));
    SHOW(expl(big));
    SHOW(expf(-big / 10));
    SHOW(pow(-two, 0.3));
    SHOW(pow(-zero, -3));
    SHOW(pow(NAN, zero));
    SHOW(fmod(two, zero));
    SHOW(tgamma(-two));
    SHOW(ldexp(two, -big));
    SHOW(hypot(INFINITY, NAN));
    SHOW(nexttowardf(zero, two));
    SHOW(scalbln(two, 1L << 40));
    SHOW(jn(3, two));
    SHOW(yn(3, -two));

    int sign;
    SHOW(lgamma_r(-two - 0.5, &sign));
    SHOW(lgamma(-two + 0.5));
    printf("signs %d %d\n", sign, signgam);

    const char *volatile tag = "0x2a";
    double tagged = nan(tag);
    unsigned long long bits;
    memcpy(&bits, &tagged, sizeof bits);
    printf("payload %llx\n", bits);

    fenv_t saved;
    printf("environment %d", fegetenv(&saved));
    printf(" %d %d %d\n", fesetenv(FE_DFL_ENV), fesetenv(&saved), fegetround() == FE_TONEAREST);
    return 0;
}
