// A file's name is passed where its stream belongs.
#include <stdio.h>

int main(void) {
    void *output = "results.txt";
    fputs("done\n", output); // fault: invalid-pointer
    return 0;
}
