// A comparator has no return for equal elements.
#include <stdlib.h>

static int compare(const void *a, const void *b) {
    if (*(const int *)a < *(const int *)b)
        return -1;
    if (*(const int *)a > *(const int *)b)
        return 1;
#ifdef FIXED
    return 0;
#endif
} // fault: uninitialized

int main(void) {
    int marks[] = {3, 1, 3};
    qsort(marks, 3, sizeof *marks, compare);
}
