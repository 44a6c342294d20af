#include <stdio.h>
#include <stdlib.h>

struct node { int value; struct node *next; };

static struct node *push(struct node *next, int value) {
  struct node *node = malloc(sizeof *node);
  node->value = value;
  node->next = next;
  return node;
}

int main(void) {
  struct node *head = NULL;
  for (int i = 1; i <= 3; i++)
    head = push(head, 11 * i);
  puts("built");
  while (head) {
    struct node *next = head->next;
    free(head);
    head = next;
  }
}
