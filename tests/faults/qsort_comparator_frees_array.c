// A comparator frees the array that is being sorted.
#include <stdlib.h>

static int *numbers;

static int descending(const void *left, const void *right) {
    int order = *(const int *)right - *(const int *)left;
#ifndef FIXED
    free(numbers);
#endif
    return order;
}

int main(void) {
    numbers = calloc(2, sizeof *numbers);
    numbers[1] = 1;
    qsort(numbers, 2, sizeof *numbers, descending); // fault: use-after-free
    free(numbers);
    return 0;
}
