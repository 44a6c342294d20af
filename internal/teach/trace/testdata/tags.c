#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *stale = malloc(sizeof *stale);
    free(stale);
    int *fresh = malloc(sizeof *fresh);
    *fresh = 7;
    int *vector = (int *)malloc(2 * sizeof *vector) - 1;
    vector[1] = 5;
    void *boxed = (void *)((uintptr_t)malloc(8) | 0xfffc000000000001);
    printf("%p %p %p\n", (void *)stale, (void *)fresh, (void *)&fresh);
    return *stale;
}
