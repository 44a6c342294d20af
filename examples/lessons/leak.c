#include <stdlib.h>

struct node { int value; struct node *next; };

struct node *push(struct node *rest, int value) {
    struct node *first = malloc(sizeof *first);
    first->value = value;
    first->next = rest;
    return first;
}

int main(void) {
    struct node *head = push(NULL, 10);
    head = push(head, 20);
    head = head->next;
    free(head);
    return 0;
}
