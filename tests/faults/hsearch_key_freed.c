// hsearch keeps the key that it is given, not a copy.
#include <search.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    hcreate(10);
    char *name = strdup("north");
    hsearch((ENTRY){name, NULL}, ENTER);
#ifndef FIXED
    free(name);
#endif
    int missing = hsearch((ENTRY){"north", NULL}, FIND) == NULL; // fault: use-after-free
    hdestroy();
    free(name);
    return missing;
}
