// The format asks for one more argument than the call passes.
#include <stdio.h>

int main(void) {
    const char *format = "%d of %d\n";
    printf(format, 1); // fault: bad-call
    return 0;
}
