// strptime leaves tm_isdst alone, and mktime needs it.
#define _XOPEN_SOURCE
#include <time.h>

int main(void) {
    struct tm date; // origin: here
    strptime("2000-03-14 12:00:00", "%F %T", &date);
#ifdef FIXED
    date.tm_isdst = -1;
#endif
    return mktime(&date) == -1; // fault: uninitialized
}
