#include <stdio.h>
#include <stdlib.h>

struct node { int value; const char *label; struct node *next; };
int total;

int main(void) {
    scanf("%d", &total);
    printf("read %d\n", total);
    struct node *head = malloc(sizeof *head);
    head->value = total;
    head->label = "hi";
    head->next = malloc(sizeof *head);
    head->next->next = NULL;
    int *gone = malloc(sizeof *gone);
    free(gone);
    long many[100];
    many[1] = 5;
    return *gone;
}
