// allocations: 24 -> 24
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static int depth(int n) {
  int *box = malloc(sizeof *box);
  *box = n ? depth(n - 1) + 1 : 0;
  int result = *box;
  free(box);
  return result;
}

static int (*again)(int);
static int through_a_pointer(int n) {
  int *box = malloc(sizeof *box);
  *box = n ? again(n - 1) + 1 : 0;
  int result = *box;
  free(box);
  return result;
}

static int two_alive(void) {
  int *previous = NULL, sum = 0;
  for (int i = 0; i < 5; i++) {
    int *current = malloc(sizeof *current);
    *current = i;
    if (previous) sum += *previous * *current;
    free(previous);
    previous = current;
  }
  free(previous);
  return sum;
}

static int either(int which) {
  int *a = malloc(sizeof *a), *b = malloc(sizeof *b);
  *a = 1, *b = 2;
  free(which ? a : b);
  int result = *(which ? b : a);
  free(which ? b : a);
  return result;
}

static int growing(void) {
  int sum = 0;
  for (int n = 1; n <= 5; n++) {
    char *row = malloc(n * 1000);
    row[n * 1000 - 1] = n;
    sum += row[n * 1000 - 1];
    free(row);
  }
  return sum;
}

static jmp_buf retry;
static int jumping(void) {
  int *volatile first = NULL;
  setjmp(retry);
  int *box = malloc(sizeof *box);
  *box = first ? 2 : 1;
  if (!first) first = box, longjmp(retry, 1);
  int result = *first * 10 + *box;
  free(first), free(box);
  return result;
}

static int resized(void) {
  char *small = malloc(1);
  *small = 7;
  char *large = realloc(small, 2);
  int result = *large;
  free(large);
  return result;
}

int main(void) {
  again = through_a_pointer;
  printf("%d %d %d %d %d %d %d\n", depth(3), again(3), two_alive(), either(1), growing(), jumping(), resized());
}
