#include <stdlib.h>

int main(void) {
  void *a = malloc(64), *b = malloc(64), *large = malloc(640), *last = malloc(16);
  free(a);
  free(b);
  void *small = malloc(32);
  free(large);
  free(last);
  free(small);
  void *merged = malloc(700);
  free(merged);
}
