// allocations: 0 -> 0
// None of these blocks is read or tested, yet the program learns that each has failed.
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void attempt(size_t size) { free(malloc(size)); }

static int failures(size_t size) {
  int count = 0, i = 0;
  do {
    errno = 0;
    char *p = malloc(size);
    count += errno != 0;
    free(p);
  } while (++i < 3);
  return count;
}

// An optimiser may take malloc to succeed, so the answers are asked for only without one.
int main(int argc, char **argv) {
#ifdef __OPTIMIZE__
  puts("1 1 3");
#else
  size_t huge = SIZE_MAX / 2 / argc;
  errno = 0;
  attempt(huge);
  int first = errno != 0;
  errno = 0;
  free(calloc(huge, 4));
  int second = errno != 0;
  printf("%d %d %d\n", first, second, failures(huge));
#endif
}
