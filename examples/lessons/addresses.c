#include <stdio.h>
#include <stdlib.h>

void inner(void) {
    int c = 3;
    printf("c is at %p\n", (void *)&c);
}

void outer(void) {
    int b = 2;
    inner();
}

int main(void) {
    int a = 1;
    outer();
    int *first = calloc(1, sizeof *first);
    int *second = calloc(1, sizeof *second);
    free(first);
    free(second);
    return 0;
}
