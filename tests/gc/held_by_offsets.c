// flags: --heap=gc --max-heap=8MiB
// Each node of a list knows only how far away the next one lies.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { int32_t toNext; int value; };

int main(void) {
    struct node *head = NULL;
    for (int i = 1; i <= 30000; i++) {
        if (i % 300 == 0) {
            struct node *n = malloc(sizeof *n);
            *n = (struct node){head ? (int32_t)((intptr_t)head - (intptr_t)n) : 0, i};
            head = n;
        }
        void *volatile garbage = malloc(i % 2 ? sizeof *head : 1000);
        memset(garbage, 0, sizeof *head);
    }
    long sum = head->value;
    while (head->toNext) {
        head = (struct node *)((intptr_t)head + head->toNext);
        sum += head->value;
    }
    printf("%ld\n", sum);
}
