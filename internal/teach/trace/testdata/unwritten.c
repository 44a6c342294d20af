#include <stdlib.h>
#include <string.h>

struct node { int value; struct node *next; };

int main(void) {
    int *numbers = malloc(2 * sizeof *numbers);
    numbers[0] = 0;
    numbers = realloc(numbers, 4 * sizeof *numbers);
    numbers[3] = 4;
    struct node first;
    first.value = 0;
    struct node copy = first;
    copy.next = NULL;
    copy = first;
    struct { unsigned ready : 1, mode : 2; } flags;
    flags.ready = 1;
    char name[8];
    strcpy(name, "hi");
    int most = 2147483647;
    most++;
    free(numbers);
}
