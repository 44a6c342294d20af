#include <stdlib.h>

struct node { struct node *next; };

int main(void) {
  struct node *kept = calloc(1, sizeof *kept);
  kept->next = calloc(1, sizeof *kept);
  struct node *cycle = calloc(1, sizeof *cycle);
  cycle->next = calloc(1, sizeof *cycle);
  cycle->next->next = cycle;
  cycle = NULL;
  return !calloc(1, sizeof *kept) || !kept;
}
