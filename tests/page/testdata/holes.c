#include <stdlib.h>

int main(void) {
  void *first = malloc(32), *second = malloc(32);
  free(first);
  void *third = malloc(32);
  free(second);
  free(third);
}
