#include <stdlib.h>

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int busy(void) { int sum = 0; for (int i = 0; i < 2000; i++) sum += i; return sum; }

static int depth(int n) {
    if (n == 0)
        return busy();
    return depth(n - 1) + 1;
}

int main(void) {
    int numbers[] = {3, 1, 2};
    qsort(numbers, 3, sizeof *numbers, compare);
    busy();
    for (int i = 0; i < 2; i++) {
        int inner = depth(i);
        numbers[i] = inner;
    }
    return 0;
}
