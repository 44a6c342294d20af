#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *push(struct node *rest, int value) {
    struct node *first = malloc(sizeof *first);
    first->value = value;
    first->next = rest;
    return first;
}

static void print(const struct node *list) {
    while (list) {
        printf("%d\n", list->value);
        list = list->next;
    }
}

static void destroy(struct node *list) {
    while (list) {
        free(list);
        list = list->next;
    }
}

int main(void) {
    struct node *head = NULL;
    head = push(head, 1);
    head = push(head, 2);
    print(head);
    destroy(head);
    return 0;
}
