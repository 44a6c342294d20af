#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *inside = (int *)calloc(3, sizeof(int)) + 1;
    int *nothing = NULL;
    const char *text = "text";
    int (*function)(void) = main;
    printf("%p %p %p %p %p %p\n", inside - 1, &inside, inside, nothing, text, function);
    return 0;
}
