// The result of fopen is used though the file does not exist.
#include <stdio.h>

int main(void) {
    FILE *input = fopen("no-such-file", "r");
    return fgetc(input); // fault: null-dereference
}
