#include <stdlib.h>

struct node { struct node *next; };

int main(void) {
  struct node *head = NULL;
  for (int i = 0; i < 50000; i++) {
    struct node *node = malloc(sizeof *node);
    node->next = head;
    if (i % 2) head = node;
    else free(node);
  }
}
