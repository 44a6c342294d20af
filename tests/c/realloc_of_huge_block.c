// realloc needs room only for the new size, as it does natively.
// flags: --heap=freelist --max-heap=16MiB
#include <stdio.h>
#include <stdlib.h>

enum { MIB = 1 << 20 };

int main(void) {
    char *volatile block = malloc(9 * MIB), *volatile neighbour = malloc(16);
    block[9 * MIB - 1] = 'z';
    for (int size = 10; size < 16; size++) {
        block = realloc(block, size * MIB);
        block[size * MIB - 1] = 'z';
    }
    printf("%c %c\n", block[9 * MIB - 1], block[12 * MIB - 1]);
    free(block);
    free(neighbour);
}
