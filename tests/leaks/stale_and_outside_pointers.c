// A stale pointer holds nothing, though a lost block has its address. One just before a block holds that block.
// leaks: lost=2/48 indirect=0/0 reachable=2/48
#include <stdint.h>
#include <stdlib.h>

void *stale;
double *oneBased;
uint64_t boxed, hash;

static void lose(size_t size) { hash = (uintptr_t)malloc(size) >> 4; }

int main(void) {
    stale = malloc(16);
    free(stale);
    lose(16);
    lose(32);
    oneBased = (double *)malloc(32) - 1;
    boxed = 0xfffc000000000000u | (uintptr_t)malloc(16);
}
