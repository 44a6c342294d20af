// Arguments at and past their limits: times, alignments, locales, NaNs and Bessel functions.
// cflags: -fno-builtin
#define _GNU_SOURCE
#include <complex.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SHOW(format, call)                                     \
    do {                                                       \
        errno = 0;                                             \
        __auto_type result = call;                             \
        printf("%s = " format ", %d\n", #call, result, errno); \
    } while (0)

static const char *format_time(const char *format, struct tm time) {
    static char text[64];
    strftime(text, sizeof text, format, &time);
    return text;
}

static void add_seconds(const char *zone, int seconds) {
    setenv("TZ", zone, 1);
    struct tm time = {.tm_year = 120, .tm_mon = 2, .tm_mday = 7, .tm_hour = 12, .tm_sec = seconds, .tm_isdst = -1};
    long instant = mktime(&time);
    printf("%ld is %s\n", instant, format_time("%F %T %Z", time));
}

static unsigned long payload(const char *tag) {
    double value = nan(tag);
    unsigned long bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & 0xffff;
}

int main(void) {
    add_seconds("EST5EDT,M3.2.0,M11.1.0", 86400);
    add_seconds("EST5EDT,M3.2.0,M11.1.0", -86400 * 200);
    add_seconds("FOO", 60);
    puts(format_time("%I %l", (struct tm){.tm_hour = 25}));
    puts(format_time("%I %l", (struct tm){.tm_hour = -1}));
    SHOW("%p", asctime(&(struct tm){.tm_year = INT_MAX}));
    SHOW("%d", timespec_getres(&(struct timespec){0}, TIME_UTC));

    void *block;
    SHOW("%d", posix_memalign(&block, 8, -1));
    SHOW("%p", newlocale(1 << 20, "C", NULL));

    printf("%lu %lu %lu %lu %lu\n", payload("0x10"), payload("010"), payload("1_0"), payload("0b1"), payload("0o7"));
    SHOW("%g", j1(-1e-20));
    SHOW("%g", j1(-0.0));
    SHOW("%g", j1(-DBL_TRUE_MIN));
    SHOW("%g", jn(-1, 1e-20));
    SHOW("%g", jn(5, -INFINITY));
    SHOW("%g", yn(-1, INFINITY));
    SHOW("%g", y0(DBL_TRUE_MIN));
    SHOW("%Lg", y0l(LDBL_MIN));
    SHOW("%g", cabs(DBL_MAX + DBL_MAX * I));
    SHOW("%g", carg(DBL_MAX + DBL_MIN * I));
}
