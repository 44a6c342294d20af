// To print how far apart two blocks lie does not let an index run from one into the other.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char *a = malloc(16), *b = malloc(16);
    long distance = b - a;
    printf("%d\n", labs(distance) < 100);
    for (int i = 0; i <= 16; i++)
        a[i] = 0; // fault: out-of-bounds
}
