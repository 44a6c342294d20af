// A block is used after its region has been released, and after the address has a new owner.
#include <stdlib.h>

size_t irrun_arena_mark(void);
void irrun_arena_release(size_t mark);

int main(void) {
    size_t mark = irrun_arena_mark();
    int *scratch = malloc(sizeof *scratch);
    irrun_arena_release(mark);
    int *fresh = calloc(1, sizeof *fresh);
    return *scratch + *fresh; // fault: use-after-free
}
