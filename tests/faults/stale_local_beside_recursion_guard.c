// Measuring the stack from one local to another does not excuse a pointer to a local that is gone.
#include <stdlib.h>

static char *top, *kept;

static long used(char *here) { return top - here; }

static int visit(void) {
    char buffer[16] = {1};
    if (used(buffer) > 1 << 20)
        abort();
    int last = kept ? *kept : 0; // fault: use-after-return
    kept = buffer;
    return last;
}

int main(void) {
    char start;
    top = &start;
    visit();
    return visit();
}
