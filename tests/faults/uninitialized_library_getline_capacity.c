// The capacity of getline's block is taken for the length of the line.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    FILE *in = fmemopen("a b\n", 4, "r");
    char *line = NULL;
    size_t capacity;
    size_t length = getline(&line, &capacity, in); // origin: here
#ifndef FIXED
    length = capacity;
#endif
    int spaces = 0;
    for (size_t i = 0; i < length; i++)
        if (line[i] == ' ') // fault: uninitialized
            spaces++;
    free(line);
    fclose(in);
    return spaces != 1;
}
