#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *marks = malloc(3 * sizeof *marks);
    marks[0] = 70;
    marks[1] = 40;

    int total;
    total = marks[0] + marks[1];
    total += marks[2];
    if (total >= 150)
        puts("passed");
    free(marks);
    return 0;
}
