#include <stdlib.h>

int main(void) {
    void *a = malloc(32);
    void *b = malloc(32);
    void *c = malloc(32);
    void *d = malloc(32);

    free(a);
    free(c);
    void *large = malloc(64);
    void *small = malloc(32);

    free(b);
    free(d);
    free(large);
    free(small);
    return 0;
}
