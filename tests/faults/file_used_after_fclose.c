// A stream is written to after it was closed.
#include <stdio.h>

int main(void) {
    FILE *log = tmpfile();
    fclose(log);
    fprintf(log, "%d\n", 1); // fault: use-after-free
    return 0;
}
