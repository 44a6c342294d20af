// strtok remembers a place in a line that has since been freed.
#include <stdlib.h>
#include <string.h>

int main(void) {
    char *line = strdup("go north");
    strtok(line, " ");
#ifndef FIXED
    free(line);
#endif
    int missing = strtok(NULL, " ") == NULL; // fault: use-after-free
    free(line);
    return missing;
}
