// To see that an address has come back, or to sort by it, does not bring a stale pointer back to life.
#include <stdio.h>
#include <stdlib.h>

static long distance(char *a, char *b) { return a - b; }

int main(void) {
    char *other = malloc(16), *stale = malloc(16);
    distance(stale, other);
    free(stale);
    char *fresh = malloc(16), *another = malloc(16);
    distance(fresh, another);
    volatile int isReused = fresh == stale;
    *stale = 1; // fault: use-after-free
}
