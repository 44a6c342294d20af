// strftime with every flag, strptime, and local time under POSIX rules for the zone.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void show(const struct tm *t) {
    printf("%d-%d-%d %d:%d:%d w%d y%d dst%d %ld\n", t->tm_year, t->tm_mon, t->tm_mday, t->tm_hour, t->tm_min, t->tm_sec, t->tm_wday,
           t->tm_yday, t->tm_isdst, t->tm_gmtoff);
}

static void formats(void) {
    const char *flags[] = {"", "_", "-", "0", "^", "#", "7", "_7", "-7", "07", "E", "O"};
    struct tm t = *localtime(&(time_t){1231560425});
    char format[8], text[128];
    for (const char *verb = "aAbBcCdDeFgGhHIjklmMpPrRsStTuUVwWxXyYzZ%q"; *verb; verb++)
        for (int i = 0; i < 12; i++) {
            sprintf(format, "%%%s%c", flags[i], *verb);
            strftime(text, sizeof text, format, &t);
            printf("%s%c", text, i < 11 ? '|' : '\n');
        }
    const int years[] = {-2050, -1895, 10445};
    for (int i = 0; i < 3; i++) {
        t.tm_year = years[i];
        strftime(text, sizeof text, "%Y %C %y %G %g %F %6Y %_6Y", &t);
        printf("%s %s", text, asctime(&t));
    }
    unsigned hash = 0;
    for (time_t day = -400; day < 12000; day++) {
        strftime(text, sizeof text, "%G%V%U%W%u%j", gmtime(&(time_t){day * 86400}));
        for (char *c = text; *c; c++) hash = hash * 31 + *c;
    }
    printf("weeks %u\n", hash);
}

static void parsing(void) {
    const char *cases[][2] = {
        {"2024-02-29 13:05:09 rest", "%F %T"}, {"tue, 5 MARCH 68", "%a, %d %B %y"}, {"12:30 am", "%I:%M %p"},
        {"Sat Jan 10 04:07:05 2009", "%c"},    {"1999 365", "%Y %j"},               {"2021 10 3", "%Y %U %w"},
        {"2021 10 7", "%Y %W %u"},             {"19 05", "%C %y"},                  {"+05:30 CET", "%z %Z"},
        {"-08x", "%z"},                        {"86400", "%s"},                     {"20240102", "%Y%m%d"},
        {"13/01/02", "%D"},                    {"45", "%d"},                        {"7 %", "%Om%n%%"},
        {"2023-02-31", "%F"},                  {"March", "%b"},                     {"1", "%d-"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct tm t = {0};
        const char *rest = strptime(cases[i][0], cases[i][1], &t);
        printf("%s: ", rest ? rest : "no match");
        show(rest ? &t : &(struct tm){0});
    }
}

static void zone(const char *rule) {
    setenv("TZ", rule, 1);
    tzset();
    printf("%s %s %ld %d\n", tzname[0], tzname[1], timezone, daylight);
    char text[26];
    printf("%s", ctime_r(&(time_t){1625371625}, text));
    const int days[][3] = {{0, 10, 12}, {6, 10, 12}, {2, 14, 2}, {10, 7, 1}};
    for (int i = 0; i < 4; i++)
        for (int summer = i < 3 ? -1 : 0; summer <= 1; summer++) {
            struct tm t = {.tm_year = 121, .tm_mon = days[i][0], .tm_mday = days[i][1], .tm_hour = days[i][2], .tm_isdst = summer};
            long instant = mktime(&t);
            printf("%ld %s ", instant, t.tm_zone);
            show(&t);
        }
}

int main(void) {
    zone("UTC0");
    zone("AAA5BBB,M3.2.0,M11.1.0");
    zone("<+0530>-5:30");
    formats();
    parsing();
    struct tm *never = gmtime(&(time_t){1LL << 60});
    printf("overflow %d %d\n", never == NULL, errno == EOVERFLOW);
    return 0;
}
