// flags: --heap=arena --max-heap=64KiB
// Releasing to a mark gives an arena its memory back, and spares what is older.
#include <stdint.h>
#include <stdlib.h>

size_t irrun_arena_mark(void);
void irrun_arena_release(size_t mark);

static char *volatile last;

int main(void) {
    char *kept = malloc(8);
    kept[0] = 7;
    size_t outer = irrun_arena_mark();
    for (int round = 0; round < 1000; round++) {
        char *volatile first = malloc(1000);
        size_t inner = irrun_arena_mark();
        free(last = malloc(20000));
        last = realloc(last = malloc(100), 20000);
        if (!last) return 1;
        irrun_arena_release(inner);
        first[999] = 1;
        irrun_arena_release(outer);
    }
    int status = kept[0] - 7;
    free(kept);
    return status;
}
