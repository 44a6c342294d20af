// The collector does not scan what malloc returns, so a native run would reuse the block.
#include "boehm.h"

static int **box;

static void fill(void) { *box = GC_malloc(sizeof **box); }

int main(void) {
#ifdef FIXED
    box = GC_malloc_uncollectable(sizeof *box);
#else
    box = malloc(sizeof *box);
#endif
    step(fill);
    return **box; // fault: use-after-free
}
