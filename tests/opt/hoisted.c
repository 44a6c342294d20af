// allocations: 46 -> 5
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The inner loop's size changes with the outer's, and in the first round it does not run.
static long nested(size_t n) {
  long total = 0;
  for (int round = 0; round < 4; round++) {
    for (int i = 0; i < round * 5; i++) {
      size_t bytes = n * round;
      char *row = malloc(bytes);
      if (row == NULL) exit(1);
      memset(row, i, bytes);
      if (i % 2) {
        free(row);
        continue;
      }
      total += row[bytes - 1];
      free(row);
      if (total > 1000) return -1;
    }
  }
  return total;
}

static long sometimes(size_t n, int every) {
  long total = 0;
  for (int i = 1; i <= 30; i++) {
    if (i % every) continue;
    char *row = malloc(n);
    row[n - 1] = i;
    total += row[n - 1];
    free(row);
  }
  return total;
}

// The block of the last iteration leaves the loop alive.
static char *search(size_t n) {
  for (int i = 1;; i++) {
    char *row = malloc(n);
    snprintf(row, n, "%d", i * i);
    if (strlen(row) == 2 && row[0] == '3') return row;
    free(row);
  }
}

int main(int argc, char **argv) {
  size_t n = 2000 * argc;
  char *found = search(n);
  printf("%ld %ld %ld %s\n", nested(n), sometimes(n, 3), sometimes(n, 99), found);
  free(found);
}
