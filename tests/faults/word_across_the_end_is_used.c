// A block is too short for its last int. The load may be harmless, until the sum is printed.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *counts = calloc(10, 1); // origin: here
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum += counts[i]; // fault: out-of-bounds
    printf("%d\n", sum);
    free(counts);
}
