// Links that are kept as an XOR, or as the distance from one block to another, and pointers that are rebased.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { uintptr_t both; int32_t toOlder; int value; };
static int first[4] = {1}, second[4] = {2};

int main(void) {
    struct node *nodes[20];
    for (int i = 0; i < 20; i++) {
        struct node *older = i ? nodes[i - 1] : NULL, *n = nodes[i] = malloc(sizeof *n);
        *n = (struct node){(uintptr_t)older, older ? (int32_t)((intptr_t)older - (intptr_t)n) : 0, i};
        if (older)
            older->both ^= (uintptr_t)n;
    }
    int sum = 0;
    for (struct node *n = nodes[0], *before = NULL, *next; n; before = n, n = next) {
        sum += n->value;
        next = (struct node *)(n->both ^ (uintptr_t)before);
    }
    for (struct node *n = nodes[19]; n->toOlder; n = (struct node *)((uintptr_t)n + n->toOlder))
        sum += n->value;
    for (int i = 0; i < 20; i++)
        free(nodes[i]);

    volatile intptr_t between = (intptr_t)second - (intptr_t)first;
    sum += *(int *)((uintptr_t)first + between);

    char *text = strdup("cursor"), *cursor = text + 3;
    uintptr_t old = (uintptr_t)text;
    text = realloc(text, 5000);
    cursor = (char *)((uintptr_t)cursor + (uintptr_t)text - old);
    printf("%d %s\n", sum, cursor);
    free(text);
}
