// random with each size of state, the drand48 family with the caller's seeds, and small integer functions.
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static int states[5][64];
    const size_t sizes[] = {8, 40, 64, 128, 256};
    long first = random();
    char *original = initstate(1, (char *)states[0], 8);
    for (int i = 0; i < 5; i++) {
        initstate(3000000000u + i, (char *)states[i], sizes[i]);
        for (int skip = 0; skip < 100; skip++) random();
        printf("%ld ", random());
    }
    setstate((char *)states[1]);
    printf("%ld ", random());
    setstate(original);
    printf("%ld %ld\n", first, random());

    printf("%.17g\n", drand48());
    unsigned short seed[3] = {1, 2, 3}, parameters[7] = {9, 8, 7, 6, 5, 4, 3};
    printf("%.17g ", erand48(seed));
    printf("%ld ", nrand48(seed));
    printf("%ld ", jrand48(seed));
    printf("%u ", seed48(seed)[0]);
    printf("%ld ", mrand48());
    lcong48(parameters);
    printf("%ld %d\n", lrand48(), arc4random_uniform(10) < 10);

    volatile int n = -17;
    div_t small = div(n, 5);
    ldiv_t middle = ldiv(n * 1000000000L, -7);
    imaxdiv_t large = imaxdiv(INTMAX_MAX, n);
    printf("%d %d %ld %ld %jd %jd %jd\n", small.quot, small.rem, middle.quot, middle.rem, large.quot, large.rem, imaxabs(n));
    printf("%x %x\n", (htons)(n), (ntohl)(n));
    return 0;
}
