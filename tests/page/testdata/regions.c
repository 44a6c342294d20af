#include <stdlib.h>

size_t irrun_arena_mark(void);
void irrun_arena_release(size_t mark);

int main(void) {
  void *kept = malloc(16);
  size_t mark = irrun_arena_mark();
  void *first = malloc(32), *second = malloc(32);
  irrun_arena_release(mark);
  free(kept);
}
