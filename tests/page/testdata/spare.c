#include <stdlib.h>

// In a heap of 24 KiB, both blocks must go above the allocator's span to grow.
int main(void) {
  void *first = malloc(9000), *between = malloc(16), *second = malloc(9000), *last = malloc(16);
  first = realloc(first, 10000);
  second = realloc(second, 10000);
  free(first);
  free(between);
  free(last);
  free(second);
}
