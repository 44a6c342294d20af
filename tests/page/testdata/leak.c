#include <stdlib.h>

int main(void) {
  int *p = malloc(sizeof *p);
  int *copy = p;
  p = malloc(sizeof *p);
  copy = NULL;
  free(p);
}
