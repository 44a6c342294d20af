// Unlike GC_malloc, GC_malloc_atomic does not clear its block.
#include <stddef.h>

void *GC_malloc(size_t size);
void *GC_malloc_atomic(size_t size);

#ifdef FIXED
#define GC_malloc_atomic GC_malloc
#endif

int *counts;

int main(void) {
    counts = GC_malloc_atomic(4 * sizeof *counts); // origin: here
    counts[2]++;
    if (counts[2] != 1) // fault: uninitialized
        return 1;
}
