// fread comes up short, and its count is ignored.
#include <stdio.h>

int main(void) {
    FILE *in = fmemopen("abc", 3, "r");
    char letters[4]; // origin: here
    size_t count = fread(letters, 1, sizeof letters, in);
    fclose(in);
#ifndef FIXED
    count = sizeof letters;
#endif
    for (size_t i = 0; i < count; i++)
        putchar(letters[i]); // fault: uninitialized
}
