// allocations: 61 -> 0
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int odd(const int *p, int n);
static int even(const int *p, int n) { return n == 0 ? *p : odd(p, n - 1); }
static int odd(const int *p, int n) { return n == 0 ? -*p : even(p, n - 1); }
static char *skip(char *s) { return s + 1; }

int main(void) {
  int sum = 0, count = 4;
  for (int i = 0; i < 20; i++) {
    int *zeroes = calloc(count, sizeof *zeroes); // must be cleared each time round
    if (!zeroes) return 1;
    zeroes[2] += i;
    sum += even(zeroes + 2, i);
    free(zeroes);

    char *text = NULL;
    if (i >= 0) text = malloc(8);
    sum += skip(strcpy(text, "abc"))[0];
    free(text);

    long *wide = aligned_alloc(64, 64);
    *wide = i;
    sum += *wide;
    free(wide);
  }
  int *last = malloc(sizeof *last);
  *last = sum;
  printf("%d\n", *last);
  free(last);
}
