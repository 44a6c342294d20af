// A freed block has no size to ask for.
#include <malloc.h>
#include <stdlib.h>

int main(void) {
    char *block = malloc(10);
    free(block);
    return malloc_usable_size(block); // fault: use-after-free
}
